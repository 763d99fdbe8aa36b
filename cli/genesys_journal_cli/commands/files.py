"""Starting a journal, and whole files of notation: `init`, `load` and `check`."""

from __future__ import annotations

import shlex
from collections.abc import Iterator
from contextlib import suppress
from typing import Annotated

from typer import Argument, Option

from genesys_journal import Journal, JournalError, LinesRejected, Moment, StoreError, Voice
from genesys_journal.games import GAMES
from genesys_journal.model.events import Json
from genesys_journal.notation.keywords import verbatim
from genesys_journal.table.contract import Campaign, ChooseGame, ChooseLanguage, Contract, game_named
from genesys_journal.table.story import SessionStarted
from genesys_journal_cli.invocation import Invocation, WrongUsage
from genesys_journal_cli.lines import Line, Styled
from genesys_journal_cli.problems import report, report_lines

Files = Annotated[list[str], Argument(metavar="FILE", help="cli.argument.files")]


def init(
    call: Invocation,
    title: Annotated[list[str] | None, Argument(metavar="TITLE", help="cli.argument.title")] = None,
    game: Annotated[str | None, Option("--game", metavar="GAME", help="cli.init.game")] = None,
) -> None:
    if game is not None and game_named(game) not in GAMES:
        raise WrongUsage("notation.unknown_game", typed=game, games=list(GAMES))
    voice, lines = call.voice(), first_lines(call, " ".join(title or ()), game)
    with Journal.create(call.location) as journal:
        journal.record_all(lines)
    option = f" -j {shlex.quote(str(call.location))}" if call.named_journal else ""
    call.out.show([voice.say("cli.init.done", path=call.location), voice.say("cli.init.next", option=option)])


def first_lines(call: Invocation, title: str, game: str | None = None) -> str:
    voice, lines = call.voice(), []
    if game:
        lines.append(f"{voice.text(Contract.verb)} {voice.text(ChooseGame.verb)} {game_named(game)}")
    if name := title.strip():
        lines.append(f"{voice.text(Campaign.verb)} {verbatim(name)}")
    if call.asked_language:
        lines.append(f"{voice.text(Contract.verb)} {voice.text(ChooseLanguage.verb)} {call.asked_language}")
    # Tried in memory first, so that a title that is refused leaves no journal behind.
    with Journal.in_memory() as trial:
        for line in lines:
            trial.record(line)
    return "\n".join(lines)


def load(
    call: Invocation,
    files: Files,
    again: Annotated[bool, Option("--again", help="cli.load.again")] = False,
    new: Annotated[bool, Option("--new", help="cli.load.new")] = False,
) -> None:
    if again and new:
        raise WrongUsage("cli.load.either")
    journal, dated = call.journal(to_write=True), []
    count = journal.load(*files, repeats="record" if again else "skip" if new else "refuse")
    with suppress(StoreError):  # The files are in, and no error may now say otherwise.
        call.follow_contract()
        dated = list(_dated_sessions(journal.read(), count, call.voice()))
    if call.json:
        call.out.show_json({"recorded": count})
    elif new and not count:
        call.out.show([call.voice().say("cli.load.nothing_new")])
    else:
        call.out.show([*dated, call.voice().say("cli.load.done", count=count, path=call.location)])


def _dated_sessions(moment: Moment, latest: int, voice: Voice) -> Iterator[Line]:
    """Each date in words, so that a day and a month that were swapped show at once."""
    for place in moment.session_places():
        for event in moment.events_at(place) if place > moment.length - latest else ():
            if isinstance(event, SessionStarted) and event.date:
                number = Styled(f"{moment.number_at(place):>4}  ", "dim")
                yield Line(voice.text(event.sentence()), lead=number)


def check(call: Invocation, files: Files) -> None:
    results = [{"file": file, "errors": _errors_in(file, call)} for file in files]
    if call.json:
        call.out.show_json(results)
    if faulty := [result["file"] for result in results if result["errors"]]:
        raise JournalError("cli.check.failed", files=faulty)


def _errors_in(file: str, call: Invocation) -> list[Json]:
    try:
        with Journal.in_memory() as journal:
            journal.load(file)
    except LinesRejected as rejected:
        report_lines(call, rejected)
        return [
            {"line": error.line_number, "column": error.column, "text": error.explain(call.language)}
            for error in rejected.errors
        ]
    except JournalError as error:
        report(call, error)
        return [{"line": None, "column": None, "text": error.explain(call.language)}]
    return []
