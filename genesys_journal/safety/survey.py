"""A first pass over the rows, since a correction changes entries that a fold has already gone by."""

from __future__ import annotations

from contextlib import suppress
from dataclasses import dataclass, field

from genesys_journal.errors import Damaged
from genesys_journal.language import Message
from genesys_journal.model.entries import Entry, Version
from genesys_journal.model.names import is_secret
from genesys_journal.safety.chain import Rows
from genesys_journal.store.rows import Row
from genesys_journal.timeline.revisions import EntryReplaced, ImportUndone, UndoReverted
from genesys_journal.timeline.withdrawals import Withdrawal

_REPLACES = EntryReplaced.topic.rpartition(".")[0].encode()


@dataclass
class Survey:
    """What must be known before folding: how far the rows are sound, and what the corrections did."""

    length: int = 0
    damage: Damaged | None = None
    replacements: dict[str, list[tuple[int, Version | None]]] = field(default_factory=dict)
    """By an entry's number: each correction's position, and what it put in the entry's place."""
    corrections: dict[int, str] = field(default_factory=dict)
    """Their hashes, by position."""
    reaches: dict[int, int] = field(default_factory=dict)
    """The position of the earliest entry that each touches."""
    withdrawals: dict[int, Withdrawal] = field(default_factory=dict)

    @classmethod
    def of(cls, rows: Rows) -> Survey:
        survey = cls()
        # Public and secret entries are numbered apart, so an entry's number does not tell its position.
        positions: tuple[list[int], list[int]] = ([], [])
        try:
            for row in rows():
                if _REPLACES in row.data:
                    survey._note(row, positions)
                positions[b'"number":"s' in row.data[:150]].append(row.position)
                survey.length = row.position
        except Damaged as damage:
            survey.damage = damage
        return survey

    def standing(self, entry: Entry, as_of: int) -> Version | None:
        for withdrawal in self.withdrawals.values():
            if withdrawal.holds_at(as_of) and withdrawal.takes(
                entry.position, is_secret=is_secret(entry.number)
            ):
                return None
        for by, version in reversed(self.replacements.get(entry.number, ())):
            if by <= as_of:
                return version
        return None if entry.position in self.corrections else entry.version

    def _note(self, row: Row, positions: tuple[list[int], list[int]]) -> None:
        entry = Entry.from_row(row)

        def position_of(number: str) -> int:
            with suppress(IndexError, ValueError):
                return positions[is_secret(number)][int(number.removeprefix("s")) - 1]
            raise Damaged(row.position, [entry.number], Message("safety.fault.misfit"))

        for event in entry.version.events_for("mesa"):
            earliest = None
            if isinstance(event, EntryReplaced):
                earliest = position_of(event.entry)
                self.replacements.setdefault(event.entry, []).append((row.position, event.version))
            elif isinstance(event, ImportUndone):
                earliest, last = position_of(event.since), position_of(event.entry)
                self.withdrawals[row.position] = Withdrawal(
                    earliest, last, is_secret(event.entry), row.position
                )
            elif isinstance(event, UndoReverted) and (
                undone := self.withdrawals.get(position_of(event.entry))
            ):
                earliest, self.withdrawals[undone.by] = (
                    undone.first,
                    undone._replace(reverted_by=row.position),
                )
            if earliest:
                self.corrections[row.position] = row.hash
                self.reaches[row.position] = min(earliest, self.reaches.get(row.position, earliest))
