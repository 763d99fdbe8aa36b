"""Starting a journal, and whole files of notation: `init`, `load` and `check`."""

from collections.abc import Iterator
from contextlib import suppress
from typing import Annotated

from typer import Argument, Option

from genesys_journal import Journal, JournalError, LinesRejected, Moment, StoreError, Voice
from genesys_journal.core import Json
from genesys_journal.games.common import SessionStarted
from genesys_journal_cli.terminal.invocation import Invocation, WrongUsage
from genesys_journal_cli.terminal.problems import report, report_lines
from genesys_journal_projections.common import Line, Styled

Files = Annotated[list[str], Argument(metavar="FILE", help="cli.argument.files")]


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
