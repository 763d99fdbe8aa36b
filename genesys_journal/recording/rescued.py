"""A file of rescued entries, and recording them again after those of another copy of the journal.

[40-5be1c0de]                          the row that they followed
[41-9f3a07c1 Ana] grant Ana 1          an entry's number, hash, author and line
"""

from __future__ import annotations

import re
from collections.abc import Callable, Sequence
from dataclasses import replace

from genesys_journal.errors import JournalError, LineError, LinesRejected
from genesys_journal.model.entries import Entry
from genesys_journal.model.state import State
from genesys_journal.notation.files import SourceLine
from genesys_journal.notation.reader import EntryClause, Reader
from genesys_journal.notation.tokens import tidy
from genesys_journal.recording.grammar import parse, read_line
from genesys_journal.recording.handler import Sender, handle
from genesys_journal.store.rows import Row
from genesys_journal.timeline.timeline import Timeline

DIGITS = 8

_ANCHOR = re.compile(r"\s*\[([0-9]{1,9})-([0-9a-f]+)\]\s*")
_ENTRY = re.compile(r"\s*\[(?P<key>(?P<number>s?[0-9]{1,9})-[0-9a-f]+) (?P<author>[^\]]*)\] (?P<line>.*)")


def anchor_line(first: Entry) -> str:
    return f"[{first.position - 1}-{first.previous[:DIGITS]}]"


def rescued_line(row: Row) -> str:
    entry = Entry.from_row(row)
    author = " ".join(entry.author.replace("]", ")").split())
    return f"[{_key(entry, row)} {author}] {entry.version.canonical_for_the_mesa}"


def is_rescued(lines: Sequence[SourceLine]) -> bool:
    return bool(lines and _ANCHOR.fullmatch(lines[0].text))


def record_rescued(lines: Sequence[SourceLine], draft: Timeline, sender: Sender) -> None:
    """Skips those that the journal has, and gives each entry that a line names the number that it now has."""
    position, digits = _ANCHOR.findall(lines[0].text)[0]
    shared = int(position) if _has_row(draft, int(position), digits) else 0
    present: dict[str | None, str] = {}
    for row in draft.rows(shared, draft.outline.length):
        entry = Entry.from_row(row)
        present[_key(entry, row)] = present[entry.key] = entry.number
    numbers: dict[str, str] = {}

    def number_now(old: str) -> str | None:
        return old if (draft.outline.position_of(old) or shared + 1) <= shared else numbers.get(old)

    for line in lines[1:]:
        if not (found := _ENTRY.fullmatch(line.text)):
            raise JournalError("rescue.not_an_entry", path=line.source, line=line.number)
        if (key := found["key"]) not in present:
            try:
                typed = _renumbered(line._replace(text=found["line"]), draft.state("players"), number_now)
                handle(typed, draft, replace(sender, author=found["author"], key=key))
            except LineError as error:
                error.line = error.line or found["line"]
                error.source, error.line_number = line.source, line.number
                raise LinesRejected([error]) from None
            present[key] = draft.outline.number_at(draft.outline.length)
        numbers[found["number"]] = present[key]


def _key(entry: Entry, row: Row) -> str:
    return f"{entry.number}-{row.hash[:DIGITS]}"


def _has_row(timeline: Timeline, position: int, digits: str) -> bool:
    rows = timeline.rows(position - 1, position) if 0 < position <= timeline.outline.length else ()
    return any(row.hash.startswith(digits) for row in rows)


class _EntryFinder(Reader):
    named: tuple[EntryClause, ...] = ()

    def accept_entry(self) -> EntryClause:
        clause = super().accept_entry()
        self.named += (clause,)
        return clause


def _renumbered(line: SourceLine, state: State, number_now: Callable[[str], str | None]) -> SourceLine:
    parsed, edits = parse(line.text, state), {}
    read_line(reader := _EntryFinder(tidy(line.text), state.game, state.contract))
    for old, span in reader.named:
        if old:
            if (new := number_now(old)) is None:
                raise LineError("rescue.names_a_lost_entry", span, entry=old)
            edits[span] = new
    return line._replace(text=parsed.canonical(edits), is_exported=True)
