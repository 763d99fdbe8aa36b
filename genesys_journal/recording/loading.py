"""Recording many lines at once, and reporting all their errors together."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from typing import Literal

from genesys_journal import limits
from genesys_journal.errors import JournalError, LineError, LinesRejected
from genesys_journal.notation.files import SourceLine
from genesys_journal.progress import tracked
from genesys_journal.recording.grammar import parse
from genesys_journal.recording.handler import Sender, handle
from genesys_journal.recording.repeats import FileOfLines, RecordedLines
from genesys_journal.timeline.timeline import Timeline

Repeats = Literal["refuse", "record", "skip"]
"""What to do with a file that the journal already holds, whole or in part."""


def record_lines(lines: Iterable[SourceLine], draft: Timeline, sender: Sender) -> None:
    _record(((line, sender) for line in _in_their_places(lines, draft, 0)), draft)


def record_files(
    files: Sequence[Sequence[SourceLine]], draft: Timeline, sender: Sender, repeats: Repeats
) -> None:
    recorded = RecordedLines(draft)

    def lines_to_record() -> Iterator[tuple[SourceLine, Sender]]:
        for lines in files:
            file = FileOfLines(lines)
            held = 0 if repeats == "record" else recorded.start_of(file, may_skip=repeats == "skip")
            # The key on a file's last entry tells a short file that was loaded from lines that were typed.
            last, keyed = file.entries[-1:], replace(sender, key=file.keys[-1])
            for line in _in_their_places(tracked("progress.recording", file.after(held)), draft, held):
                yield line, keyed if line in last else sender

    _record(lines_to_record(), draft)


def _in_their_places(lines: Iterable[SourceLine], draft: Timeline, held: int) -> Iterator[SourceLine]:
    """After even one entry of the journal's own, an export's `undo 6` would take back another line."""
    extra = draft.outline.length - held
    for line in lines:
        if extra and line.is_exported:
            with suppress(LineError):  # Recording it will say what is wrong.
                if parse(line.text, draft.state("players")).names_an_entry:
                    raise JournalError("file.export_out_of_place", path=line.source, line=line.number)
        yield line


def _record(lines: Iterable[tuple[SourceLine, Sender]], draft: Timeline) -> None:
    errors = []
    for line, sender in lines:
        try:
            handle(line, draft, sender)
        except LineError as error:
            errors.append(error)
            if len(errors) == limits.ERRORS:
                raise LinesRejected(errors, stopped=True) from None
    if errors:
        raise LinesRejected(errors)
