"""An index of where the log's corrections, secrets and sessions are."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from itertools import takewhile
from typing import NamedTuple

from genesys_journal.core import NO_HASH, Entry, Event, Version, is_secret
from genesys_journal.games.common import SessionStarted
from genesys_journal.games.common.chat import ImportedSessionStarted, ImportEnded
from .events import (
    AmendmentReverted,
    Correction,
    EntryAmended,
    EntryInserted,
    EntryReplaced,
    ImportUndone,
    PlacedAfterSecret,
)


class Change(NamedTuple):
    """What one correction did to one entry. `by` is the correction's position."""

    by: int
    stands: bool


class Spot(NamedTuple):
    """Where an entry stands in the story: at a position, or among the late lines that follow it, from 1."""

    position: int
    late: int = 0

    @property
    def preceding(self) -> int:
        """The last position of which anything comes before it."""
        return self.position if self.late else self.position - 1


class Scope(NamedTuple):
    """A correction: its kind, the entry that it names, and where the story first changes."""

    topic: str
    target: int
    start: Spot


@dataclass
class LogIndex:
    """All numbers here are positions in the store."""

    length: int = 0
    last_hash: str = NO_HASH
    secrets: list[int] = field(default_factory=list)
    corrections: dict[int, Scope] = field(default_factory=dict)
    changes: dict[int, tuple[Change, ...]] = field(default_factory=dict)
    openings: dict[int, tuple[int, ...]] = field(default_factory=dict)
    """Entries that have ever started a session, with the positions that hold those versions of them."""
    recalled: dict[str, tuple[int, ...]] = field(default_factory=dict)
    """For each entry number or subject, the later entries that refer to it. See `Event.recalls`."""
    imports: dict[int, int] = field(default_factory=dict)
    """Where each began, by where it ended."""
    withdrawals: dict[int, int] = field(default_factory=dict)
    """For each correction that took a whole import back, where that ended. Only its end is struck by name."""
    first_secret: int = 0
    """The earliest position at which the story has one. A late line may have been recorded long after."""
    late: dict[int, tuple[int, ...]] = field(default_factory=dict)
    """The late lines that follow a position, in the story's order."""
    follows: dict[int, int] = field(default_factory=dict)
    """The position that each late line follows."""

    # The rest could be found by searching the corrections, but then each would cost more than the last.
    reaching: list[int] = field(default_factory=list)
    """The corrections that reach further back than every later one."""
    named_by: dict[int, int] = field(default_factory=dict)
    """The last correction that names an entry."""
    amendments: dict[int, tuple[int, ...]] = field(default_factory=dict)
    """Those of an entry that were not undone."""
    dice_from: dict[int, int] = field(default_factory=dict)
    """The last correction that left an entry with dice."""
    silent: list[int] = field(default_factory=list)
    """Where today's story has nothing: corrections and what they struck, unless late lines follow."""
    spent: list[int] = field(default_factory=list)
    """What a bare `undo` passes over: what is undone, what undid an undo, and other bare ones."""

    def copy(self) -> "LogIndex":
        containers = {name: value.copy() for name, value in vars(self).items() if hasattr(value, "copy")}
        return replace(self, **containers)

    def add(self, entry: Entry, row_hash: str) -> None:
        self.length, self.last_hash = entry.position, row_hash
        if is_secret(entry.number):
            self.secrets.append(entry.position)
        self._note_version(entry.position, entry.version, entry.position)
        first, *rest = entry.version.events_for("mesa") or (None,)
        if isinstance(first, ImportEnded):
            self.imports[entry.position] = self.position(first.since)
        elif isinstance(first, Correction):
            self._note_correction(entry, first, rest)
        if is_secret(entry.number):
            at = self.spot(entry.position).position
            self.first_secret = min(self.first_secret or at, at)

    def spot(self, position: int) -> Spot:
        if followed := self.follows.get(position):
            return Spot(followed, self.late[followed].index(position) + 1)
        return Spot(position)

    def spot_after(self, position: int) -> Spot:
        """The one that a new late line would take."""
        spot = self.spot(position)
        return Spot(spot.position, spot.late + 1)

    def told_at(self, position: int, as_of: int) -> tuple[int, ...]:
        """What the story has at a position: its entry, unless that is late, and then the late lines."""
        if late := self.late.get(position):
            if as_of < self.length:
                late = tuple(it for it in late if it <= as_of)
            return (position, *late)
        return () if position in self.follows else (position,)

    def is_a_correction(self, position: int) -> bool:
        """A late line is one too, but it can be undone and amended as any line of the story can."""
        return position in self.corrections and position not in self.follows

    def public_count(self, until: int) -> int:
        return until - bisect_right(self.secrets, until)

    def next_number(self, *, secret: bool) -> str:
        return f"s{len(self.secrets) + 1}" if secret else str(self.public_count(self.length) + 1)

    def position_of(self, number: str) -> int | None:
        count = int(number.removeprefix("s"))
        recorded = len(self.secrets) if is_secret(number) else self.public_count(self.length)
        return self.position(number) if 1 <= count <= recorded else None

    def position(self, number: str) -> int:
        """Of an entry that is known to exist."""
        if is_secret(number):
            return self.secrets[int(number[1:]) - 1]
        secrets = self.secrets
        # A secret entry has as many public ones before it as its position exceeds its own count.
        return int(number) + bisect_left(range(len(secrets)), int(number), key=lambda i: secrets[i] - i - 1)

    def number_at(self, position: int) -> str:
        secrets = bisect_right(self.secrets, position)
        return f"s{secrets}" if secrets and self.secrets[secrets - 1] == position else str(position - secrets)

    def change_of(self, position: int, as_of: int) -> Change | None:
        """The last that was made to an entry, if any was."""
        if by := self.withdrawn_by(position, as_of):
            return Change(by, stands=False)
        changes = self.changes.get(position, ())
        count = bisect_right(changes, as_of, key=lambda change: change.by)
        return changes[count - 1] if count else None

    def withdrawn_by(self, position: int, as_of: int) -> int | None:
        """The correction that struck an entry along with its import, if any did."""
        for by, last in self.withdrawals.items():
            if self.is_of_import(position, last) and self.is_in_force(by, as_of):
                return by
        return None

    def is_of_import(self, position: int, last: int) -> bool:
        """A secret import has public entries amid its own only if they were put there by hand."""
        if position in self.corrections or not self.imports[last] <= position < last:
            return False
        return is_secret(self.number_at(position)) or not is_secret(self.number_at(last))

    def import_ending_at(self, last: int) -> Iterator[int]:
        return (at for at in range(self.imports[last], last) if self.is_of_import(at, last))

    def is_in_force(self, correction: int, as_of: int) -> bool:
        return correction <= as_of < self.named_by.get(correction, as_of + 1)

    def stands(self, position: int, as_of: int | None = None) -> bool:
        change = self.change_of(position, self.length if as_of is None else as_of)
        return change is None or change.stands

    def corrections_between(self, after: int, until: int) -> list[tuple[int, Scope]]:
        latest = takewhile(lambda item: item[0] > after, reversed(self.corrections.items()))
        return [(by, scope) for by, scope in latest if by <= until][::-1]

    def last_change(self, spot: Spot, as_of: int) -> int:
        """The last entry that affects the state before a spot: the one before it, or a later correction."""
        if as_of <= spot.preceding:
            return spot.preceding
        count = bisect_left(self.reaching, spot, key=lambda by: self.corrections[by].start)
        last = self.reaching[count - 1] if count else 0
        if last > as_of:  # Only for a moment of the past.
            earlier = reversed(self.corrections_between(spot.preceding, as_of))
            last = next((by for by, scope in earlier if scope.start < spot), 0)
        return max(last, spot.preceding)

    def session_starts(self, as_of: int) -> list[int]:
        def opens(position: int) -> bool:
            change = self.change_of(position, as_of)
            return (change.by if change else position) in self.openings[position]

        return sorted((it for it in self.openings if it <= as_of and opens(it)), key=self.spot)

    def _note_correction(self, entry: Entry, asked: Correction, effects: list[Event]) -> None:
        by, target = entry.position, self.position(asked.entry)
        if isinstance(asked, EntryInserted):
            secret = [self.position(it.entry) for it in effects if isinstance(it, PlacedAfterSecret)]
            self._note_late_line(by, secret[0] if secret else target)
            target = by
        else:
            self._note_target(entry, asked, target)
        _mark(self.silent, by, True)
        replaced = {self.position(it.entry): it.version for it in effects if isinstance(it, EntryReplaced)}
        for position, version in replaced.items():
            self._note_change(position, version, by)
        if isinstance(asked, ImportUndone):
            self.withdrawals[by] = target
        last = self.withdrawals.get(by) or self.withdrawals.get(target)  # An import that goes, or comes back.
        start = min(*map(self.spot, replaced), Spot(self.imports[last] if last else by))
        self.corrections[by] = Scope(asked.topic, target, start)
        while self.reaching and self.corrections[self.reaching[-1]].start >= start:
            self.reaching.pop()
        self.reaching.append(by)

    def _note_target(self, entry: Entry, asked: Correction, target: int) -> None:
        self.named_by[target] = entry.position
        if isinstance(asked, EntryAmended):
            self.amendments[target] = (*self.amendments.get(target, ()), entry.position)
        elif self.is_a_correction(target):
            self.spent.append(entry.position)
            _mark(self.spent, target, True)
            if isinstance(asked, AmendmentReverted):
                amended = self.corrections[target].target
                self.amendments[amended] = self.amendments[amended][:-1]
        elif entry.version.line != entry.version.canonical:  # A bare one's canonical line gains the number.
            self.spent.append(entry.position)

    def _note_change(self, position: int, version: Version | None, by: int) -> None:
        self.changes[position] = (*self.changes.get(position, ()), Change(by, version is not None))
        if version:
            self._note_version(position, version, by)
            if any(event.holds_chance() for event in version.events):
                self.dice_from[position] = by
        _mark(self.spent, position, version is None)
        if position not in self.follows:
            _mark(self.silent, position, version is None and position not in self.late)

    def _note_late_line(self, position: int, after: int) -> None:
        followed, before = self.spot(after)
        others = self.late.get(followed, ())
        self.late[followed], self.follows[position] = (*others[:before], position, *others[before:]), followed
        _mark(self.silent, followed, False)

    def _note_version(self, position: int, version: Version, by: int) -> None:
        if version.events and type(version.events[0]) in (SessionStarted, ImportedSessionStarted):
            self.openings[position] = (*self.openings.get(position, ()), by)
        for event in version.events_for("mesa"):
            for matter in event.recalls():
                if position not in (known := self.recalled.get(matter, ())):
                    self.recalled[matter] = tuple(sorted((*known, position)))


def run_around(positions: list[int], position: int) -> range:
    """Of positions in order, the unbroken run that has this one. It is empty if none has."""
    at = bisect_left(positions, position)
    if at == len(positions) or positions[at] != position:
        return range(position, position)

    def lead(index: int) -> int:
        """It is the same all along a run, and rises from one run to the next."""
        return positions[index] - index

    first = bisect_left(range(len(positions)), lead(at), key=lead)
    end = bisect_right(range(len(positions)), lead(at), key=lead)
    return range(positions[first], positions[end - 1] + 1)


def _mark(positions: list[int], position: int, is_among_them: bool) -> None:
    found = slice(bisect_left(positions, position), bisect_right(positions, position))
    positions[found] = [position] if is_among_them else []
