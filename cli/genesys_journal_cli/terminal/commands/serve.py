"""`serve`: the live table."""

import io
import re
import webbrowser
from collections.abc import Iterator
from contextlib import suppress
from functools import partial
from pathlib import Path
from threading import Thread

from typer import Option

from genesys_journal import Journal, JournalError, State, StoreError, Voice
from genesys_journal.core.names import exactly, simple
from genesys_journal.guidance.seats import THE_MESA, THE_TV, Seat, seats
from genesys_journal_cli.web import server
from genesys_journal_cli.web.hosting import Beginning, Hosting
from genesys_journal_cli.web.links import Links, links_file
from genesys_journal_cli.web.live import Live
from genesys_journal_cli.web.network import LOOPBACK, Door
from genesys_journal_cli.web.routes import Routes
from genesys_journal_cli.web.table import Table
from genesys_journal_projections.common import Line, Styled
from .. import Invocation, WrongUsage, report, stop_progress
from .completion import seat_names
from .demo import DEMO_JOURNAL, sample_path, save_sample

_BLOCKS = "█▀▄ "
_THERE_IS_NONE = ("store.missing", "postgres.missing", "postgres.missing_among", "cli.error.other_journals")


def serve(
    call: Invocation,
    port: str = Option("8420", "--port", metavar="NUMBER", help="web.help.port"),
    share: bool = Option(False, "--share", help="web.help.share"),
    address: str | None = Option(None, "--address", metavar="NAME", help="web.help.address"),
    revoke: str | None = Option(
        None, "--revoke", metavar="PLAYER|mesa|tv|all", help="web.help.revoke", autocompletion=seat_names
    ),
    no_browser: bool = Option(False, "--no-browser", help="web.help.no_browser"),
) -> None:
    if not re.fullmatch("[0-9]{1,5}", port) or int(port) > 65535:
        raise WrongUsage("web.error.port", typed=port)
    if revoke is not None and not int(port):
        raise WrongUsage("web.error.revoke_needs_port")
    if address is not None and not re.fullmatch(r"[A-Za-z0-9][A-Za-z0-9.-]{0,252}", address):
        raise WrongUsage("web.error.address", typed=address)
    journal, beginning = _journal_or_beginning(call, must_exist=revoke is not None)
    place, door = call.location, Door(int(port), address, share=share)
    links = Links(links_file(str(place.resolve()) if isinstance(place, Path) else place.identity))
    if revoke is not None:
        moment = journal.read("players")
        for seat in _seats_named(revoke, moment.state):
            link = door.link(links.revoke(seat, moment))
            call.out.show([call.say("web.serve.revoked", who=_who(seat, call.voice(moment)))])
            call.out.show_text(f"  {link}")
        return
    with door.listen() as listener, suppress(KeyboardInterrupt):
        table = Table(journal, links, door)
        call.out.show(_welcome(call, table, door.addresses[1:]))
        stop_progress(call)
        if not no_browser and (beginning or call.out.is_screen):
            own = f"http://{LOOPBACK}:{door.port}/t/{table.tokens[THE_MESA]}/"
            Thread(target=webbrowser.open, args=[own], daemon=True).start()
        live = Live(table, partial(report, call))
        routes = Routes(live, Hosting(live, beginning), call.asked_language, call.language)
        server.run(live, routes.app(), listener, call.abandon)


def _journal_or_beginning(call: Invocation, *, must_exist: bool) -> tuple[Journal, Beginning | None]:
    def sample(language: str) -> Journal:
        if not save_sample(sample_path(language)) and not DEMO_JOURNAL.exists():
            raise JournalError("web.error.no_sample", path=DEMO_JOURNAL)
        return call.use(Journal.open(DEMO_JOURNAL))

    try:
        return call.journal(to_write=True), None
    except StoreError as error:
        if must_exist or error.message.key not in _THERE_IS_NONE:
            raise
    place = call.location.resolve() if isinstance(call.location, Path) else call.location
    return Journal.in_memory(), Beginning(str(place), call.start_with, sample)


def _welcome(call: Invocation, table: Table, other_addresses: list[str]) -> Iterator[Line]:
    voice = call.voice(table.moments["players"])
    yield Line(Styled(voice.say("web.serve.shared" if table.door.is_shared else "web.serve.local"), "title"))
    can_draw = call.out.writable(_BLOCKS) == _BLOCKS
    if table.door.is_shared and not can_draw:
        yield Line(voice.say("web.serve.no_codes"))
    # The Mesa's comes last, where the players who are shown their codes see it least.
    for seat, token in sorted(table.tokens.items(), key=lambda link: link[0] == THE_MESA):
        yield Line()
        yield Line(Styled(_who(seat, voice), "bold"))
        yield Line(lead=f"  {table.door.link(token)}")
        if table.door.is_shared and can_draw and seat != THE_MESA:
            yield from (Line(lead=f"  {row}") for row in _qr_rows(table.door.link(token)))
    yield Line()
    if other_addresses:
        yield Line(voice.say("web.serve.other_addresses", addresses=other_addresses))
    yield Line(Styled(voice.say("web.serve.stop"), "dim"))


def _qr_rows(link: str) -> list[str]:
    """With the light modules drawn, as a dark terminal needs them."""
    import segno

    segno.make(link).terminal(drawn := io.StringIO(), border=2, compact=True)
    return drawn.getvalue().splitlines()


def _who(seat: Seat, voice: Voice) -> str:
    assert voice.state
    return voice.state.players[seat.player].name if seat.player else voice.say(f"web.seat.{seat.role}")


def _seats_named(typed: str, state: State) -> list[Seat]:
    found = [Seat("player", player.id)] if (player := exactly(typed, state.players.values())) else []
    others = {"mesa": [THE_MESA], "tv": [THE_TV], "all": seats(state), "todos": seats(state)}
    found += others.get(simple(typed), [])
    if not found:
        names = [*(player.name for player in state.players.values()), "mesa", "tv", "all"]
        raise JournalError("web.error.no_seat", typed=typed, names=names)
    return list(dict.fromkeys(found))
