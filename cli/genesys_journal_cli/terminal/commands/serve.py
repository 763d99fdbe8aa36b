"""`serve`: the live table."""

import re
from collections.abc import Iterator
from contextlib import suppress
from functools import partial
from pathlib import Path

from typer import Option

from genesys_journal import JournalError, State, Voice
from genesys_journal.core.names import exactly, simple
from genesys_journal.guidance.taps import THE_MESA, THE_TV, Seat, seats
from genesys_journal_cli.web import server
from genesys_journal_cli.web.links import Links, links_file
from genesys_journal_cli.web.table import Table
from genesys_journal_projections.common import Line, Styled
from .. import Invocation, WrongUsage, report, stop_progress
from .completion import seat_names

_BLOCKS = "█▀▄ "


def serve(
    call: Invocation,
    port: str = Option("8420", "--port", metavar="NUMBER", help="web.help.port"),
    share: bool = Option(False, "--share", help="web.help.share"),
    address: str | None = Option(None, "--address", metavar="NAME", help="web.help.address"),
    revoke: str | None = Option(
        None, "--revoke", metavar="PLAYER|mesa|tv|all", help="web.help.revoke", autocompletion=seat_names
    ),
) -> None:
    if not re.fullmatch("[0-9]{1,5}", port) or int(port) > 65535:
        raise WrongUsage("web.error.port", typed=port)
    if revoke is not None and not int(port):
        raise WrongUsage("web.error.revoke_needs_port")
    if address is not None and not re.fullmatch(r"[A-Za-z0-9][A-Za-z0-9.-]{0,252}", address):
        raise WrongUsage("web.error.address", typed=address)
    journal = call.journal(to_write=True)
    place = call.location
    links = Links(links_file(str(place.resolve()) if isinstance(place, Path) else place.identity))
    own = server.own_addresses() if share else []
    if share and not (own or address):
        raise JournalError("web.error.no_network")
    host = address or (own[0] if share else server.LOOPBACK)
    if revoke is not None:
        moment = journal.read("players")
        for seat in _seats_named(revoke, moment.state):
            link = f"http://{host}:{int(port)}/t/{links.revoke(seat, moment)}/"
            call.out.show([call.say("web.serve.revoked", who=_who(seat, call.voice(moment)))])
            call.out.show_text(f"  {link}")
        return
    with server.listen(int(port), share=share) as listener, suppress(KeyboardInterrupt):
        table = Table(journal, links, f"http://{host}:{listener.getsockname()[1]}", shared=share)
        call.out.show(_welcome(call, table, [other for other in own if other != host]))
        stop_progress(call)
        names = {"localhost", server.LOOPBACK, host, *own}
        languages = call.asked_language, call.language
        server.run(table, listener, names, *languages, partial(report, call), call.abandon)


def _welcome(call: Invocation, table: Table, other_addresses: list[str]) -> Iterator[Line]:
    voice = call.voice(table.moments["players"])
    yield Line(Styled(voice.say("web.serve.shared" if table.shared else "web.serve.local"), "title"))
    can_draw = call.out.writable(_BLOCKS) == _BLOCKS
    if table.shared and not can_draw:
        yield Line(voice.say("web.serve.no_codes"))
    # The Mesa's comes last, where the players who are shown their codes see it least.
    for seat, token in sorted(table.tokens.items(), key=lambda link: link[0] == THE_MESA):
        yield Line()
        yield Line(Styled(_who(seat, voice), "bold"))
        yield Line(lead=f"  {table.link(token)}")
        if table.shared and can_draw and seat != THE_MESA:
            yield from (Line(lead=row) for row in _qr_rows(table.link(token)))
    yield Line()
    if other_addresses:
        yield Line(voice.say("web.serve.other_addresses", addresses=other_addresses))
    yield Line(Styled(voice.say("web.serve.stop"), "dim"))


def _qr_rows(link: str) -> Iterator[str]:
    """Two rows of modules to a line, with the light ones drawn, as a dark terminal needs them."""
    import segno

    rows = [list(row) for row in segno.make(link).matrix_iter(border=2)]
    for top, bottom in zip(rows[::2], [*rows[1::2], [1] * len(rows)], strict=False):
        pairs = zip(top, bottom, strict=True)
        yield "  " + "".join(_BLOCKS[2 * bool(above) + bool(below)] for above, below in pairs)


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
