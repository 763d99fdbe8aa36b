"""The game now, or at an entry: `status`, `sheet`, and the reports that only some games have."""

from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Annotated

from typer import Option

from genesys_journal import Handle, LineError, Voice
from genesys_journal.core import Json, Player, State
from genesys_journal.games import game_of
from genesys_journal_projections.common import Line, Piece, Styled, entry_marks, gutter, if_any, picked
from genesys_journal_projections.common.view import report_on
from genesys_journal_projections.sheets import sheets_of
from genesys_journal_projections.status import Status, status_of
from genesys_journal_projections.telling import balances
from .. import Invocation, WrongUsage, aligned, section, with_quotes_back
from ..render.sheets import reading_json, sheet_json, sheet_lines
from ..render.telling import balances_json, whereabouts
from .completion import a_line, a_name

Owner = Annotated[str | None, a_name("NAME", "cli.argument.owner")]
Character = Annotated[str | None, a_name("NAME", "cli.argument.character")]
Test = Annotated[list[str], a_line("TEST", "cli.argument.test")]


def status(call: Invocation) -> None:
    found, voice = status_of(call.read()), call.voice()
    call.answer(status_json(found, voice), status_lines(found, voice))


def sheet(
    call: Invocation,
    name: Owner = None,
    output: str | None = Option(None, "-o", "--output", metavar="FILE", help="about.help.sheet_output"),
    force: bool = Option(False, "--force", help="export.help.force"),
    csv: bool = Option(False, "--csv", help="import.help.csv"),
) -> None:
    if csv or Path(output or "").suffix.lower() == ".csv":
        _spreadsheet(call, name, output, force)
        return
    if output and Path(output).suffix.lower() not in (".html", ".htm"):
        raise WrongUsage("about.not_html", path=output)
    view = call.view or ("players" if output else "mesa")  # What is printed is handed round.
    found, voice = sheets_of(call.read(view).state, name), call.voice()
    if output and found:
        from genesys_journal_cli.html.page import printed_sheets

        call.save(Path(output), [printed_sheets(found, voice).encode()], view, force=force)
        return
    if call.json or not found:
        call.answer([sheet_json(one, voice) for one in found], [voice.say("sheet.none")])
        return
    for index, one in enumerate(found):
        rule = ["", "─" * min(call.out.width, 80)] if index else []
        call.out.show([*rule, *sheet_lines(one, voice)], always_wrap=True)


def _spreadsheet(call: Invocation, name: str | None, output: str | None, force: bool) -> None:
    from genesys_journal_projections.spreadsheet import sheets_as_csv

    moment = call.read()
    data = sheets_as_csv(moment.state, name, call.voice())
    if output:
        call.save(Path(output), [data], moment.view, force=force)
    else:
        call.out.show_bytes(data)


def experience(call: Invocation, name: Owner = None) -> None:
    _report(call, "experience", name or "")


def validate(call: Invocation, name: Character = None) -> None:
    _report(call, "validate", name or "")


def odds(call: Invocation, words: Test) -> None:
    try:
        with_quotes_back(["odds", *words], lambda line: _report(call, "odds", line.removeprefix("odds ")))
    except LineError:
        from genesys_journal.guidance.questions import as_a_test

        if (strict := as_a_test(typed := " ".join(words), call.read().state)) == typed:
            raise
        _report(call, "odds", strict)


def _report(call: Invocation, name: str, typed: str) -> None:
    call.answer(*report_on(name, call.read(), typed, call.voice()))


def status_lines(status: Status, voice: Voice) -> Iterator[Line]:
    state, game = status.state, game_of(status.state)
    title = Styled(state.title or voice.say("sheet.status.untitled"), "title")
    yield Line(title, Styled(" · " + voice.say("sheet.status.entries", count=status.entries), "dim"))
    yield Line(whereabouts(state, voice))
    if not state.players:
        yield Line(voice.say("sheet.status.no_players"))
    characters = state.account_holders() if state.characters_hold_accounts else []
    order = enumerate(game.turn_order(state), 1)
    sections: dict[str, Iterable[Line]] = {
        "players": aligned([_seat(player, state, voice) for player in state.players.values()], most=24),
        "accounts": aligned([_about(it, _held(it, state, voice), voice) for it in characters], most=24),
        "standings": _standings(status, voice),
        "turn_order": [Line(voice.text(it), lead=f"{n:>4}. ") for n, it in order],
        "awaiting": [Line(Styled(voice.text(it), "notice"), lead="  ") for it in game.awaiting(state)],
        "disputes": [
            Line(voice.say("sheet.status.dispute", player=d.player, about=d.about), lead=gutter(d.entry))
            for d in state.disputes
        ],
        "threads": [
            Line(t.name, *entry_marks(t.id, None, voice), lead=gutter(t.id)) for t in state.threads.values()
        ],
    }
    for heading, lines in sections.items():
        yield from section(voice.say(f"sheet.status.{heading}"), lines)


def status_json(status: Status, voice: Voice) -> Json:
    state, game = status.state, game_of(status.state)
    marks = ((owner, reading) for owner, readings in status.standings.items() for reading in readings)
    return {
        "campaign": state.title,
        "game": state.game_name,
        "entries": status.entries,
        "sessions": state.sessions,
        "session": state.session and picked(state.session, "number", "title", "date"),
        "scene": state.scene,
        **balances_json(balances(state, state.account_holders()), state.currencies),
        "players": [_seat_json(player, state) for player in state.players.values()],
        "marks": [{"owner": owner, **reading_json(reading, voice)} for owner, reading in marks],
        "out_of_play": status.out_of_play,
        **if_any(order=game.turn_order(state)),
        "awaiting": game.awaiting(state),
        "disputes": [picked(dispute, "entry", "player") for dispute in state.disputes],
        "threads": [{"entry": thread.id, "text": thread.name} for thread in state.threads.values()],
    }


def _seat_json(player: Player, state: State) -> Json:
    characters = [owner.handle for owner in state.owners.kept_by(player.id)]
    stand_in = state.players.get(state.absent.get(player.id) or "")
    absence = {"absent": player.id in state.absent, "stand_in": stand_in and stand_in.handle}
    return {"name": player.handle, "characters": characters, **absence}


def _seat(player: Player, state: State, voice: Voice) -> tuple[str, Styled, str, Styled]:
    seat = _seat_json(player, state)
    held = Styled("") if state.characters_hold_accounts else _held(player.handle, state, voice)
    characters = ("  " if held.text else "") + voice.text(seat["characters"], ",")
    absent = " " + voice.say("sheet.status.absent", **seat) if seat["absent"] else ""
    return voice.text(player.handle), held, characters, Styled(absent, "dim")


def _held(holder: Handle, state: State, voice: Voice) -> Styled:
    held = (f"{it.amount:>2} {voice.unit(it.currency)}" for it in balances(state, [holder]))
    return Styled(" ".join(held), "bold")


def _standings(status: Status, voice: Voice) -> Iterator[Line]:
    rows = []
    for owner, readings in status.standings.items():
        said = [f"{voice.text(r.part)} {voice.text(r.value)}".strip() for r in readings]
        rows.append(_about(owner, " · ".join(said), voice))
    yield from aligned(rows, most=24)
    if status.out_of_play:
        yield Line(Styled(voice.say("sheet.status.out_of_play", count=status.out_of_play), "dim"), lead="  ")


def _about(owner: Handle, said: Piece, voice: Voice) -> tuple[str, Piece, Piece]:
    return voice.text(owner), said, next(entry_marks(owner.id, None, voice), "")
