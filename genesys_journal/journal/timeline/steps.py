"""What projections read: entries as one view may see them, each with the state before and after.

A step has no position, hash or aside, so nothing built from the players' steps can betray a secret.
"""

import datetime as dt
from collections import defaultdict
from collections.abc import Callable, Iterator
from dataclasses import field, replace
from functools import partial

from genesys_journal.core import Entry, Event, Frozen, Session, State, Version, View, evolve
from genesys_journal.games.common.cast import PartRenamed, Renamed
from .counterparts import things_in, with_names_of
from .events import EntryInserted, EntryReplaced, PlacedAfterSecret
from .index import Change
from .order import Order
from .timeline import Timeline


class Superseded(Frozen):
    """A version of an entry that a correction struck or replaced."""

    line: str
    events: tuple[Event, ...]
    corrected_by: str | None
    """The correction that made this version, unless it is the first."""
    undone_by: str


class Late(Frozen):
    """Of a line that was recorded after its time."""

    after: str
    happened: dt.datetime
    """The time of the entry that it follows."""


class Step(Frozen):
    number: str
    place: int
    """Among the entries that its view sees, from 1."""
    time: dt.datetime
    author: str
    line: str
    events: tuple[Event, ...]
    """What stands. A struck entry has none."""
    before: State
    after: State
    is_correction: bool = False
    corrected_by: str | None = None
    superseded: tuple[Superseded, ...] = ()
    is_withdrawn: bool = False
    """Undone as part of a whole import. Views show only that import's last entry."""
    late: Late | None = None
    read_as_seen: "Callable[[], Step] | None" = field(default=None, compare=False, repr=False)
    """Set only when a correction makes `as_seen` differ from this step."""

    def as_seen(self) -> "Step":
        """As the table saw it when it was recorded: its first events, and the states of that time."""
        return self.read_as_seen() if self.read_as_seen else self

    @property
    def is_struck(self) -> bool:
        return not self.events

    @property
    def during(self) -> Session | None:
        """None is preparation. The entry that ends a session still belongs to it."""
        return self.after.session or self.before.session

    @property
    def session(self) -> int | None:
        return session.number if (session := self.during) else None


def step_as_recorded(timeline: Timeline, view: View, position: int) -> Step:
    """With no later correction counted. For a correction, `before` is the state without it."""
    step = next(steps(timeline, Order(timeline.index, view, 0), position - 1, position, position))
    return replace(step, before=timeline.state(view, position - 1, position - 1))


def steps(timeline: Timeline, order: Order, after: int, until: int, as_of: int) -> Iterator[Step]:
    """Those at the positions between two, with the corrections made up to `as_of`."""
    index, view = timeline.index, order.view
    state, place = timeline.state(view, after, as_of), order.count(after)
    corrections = defaultdict(list)  # By the first of these positions that they affect.
    for by, scope in index.corrections_between(after, as_of):
        if scope.start.position <= until:
            corrections[max(scope.start.position, after + 1)].append(by)
    corrected_until = renamed_until = 0

    def step_of(entry: Entry, at: int) -> Step:
        nonlocal state
        is_late = at != entry.position
        is_correction, before = entry.position in index.corrections and not is_late, state
        version, corrected_by, superseded = _history(timeline, entry, view, as_of, is_late=is_late)
        events = version.events_for(view) if version else ()
        if version and not is_correction:
            events = with_names_of(state, events) if at < renamed_until else events
            state = evolve(state.fork(), entry.number, events)
        return Step(
            entry.number,
            place + 1,
            entry.time,
            entry.author,
            version.line_for(view) if version else superseded[-1].line,
            events,
            before,
            state,
            is_correction,
            corrected_by,
            superseded,
            version is None and index.withdrawn_by(entry.position, as_of) is not None,
            _late(timeline, entry, view) if entry.position in index.follows else None,
            partial(step_as_recorded, timeline, view, entry.position) if at <= corrected_until else None,
        )

    for entry in timeline.entries(after, until):
        for by in corrections.get(at := entry.position, ()):
            corrected_until = max(corrected_until, by)
            renamed_until = by if by > renamed_until and _changes_a_name(timeline, by) else renamed_until
        if entry.visible_to(view) and not order.is_moved(at):
            yield step_of(entry, at)
            place += 1
        for late in filter(order.sees, index.told_at(at, as_of)[1:]):
            step = step_of(timeline.entry(late), at)  # It counts even if it is told elsewhere.
            if order.is_moved(late):
                yield step
                place += 1


def _late(timeline: Timeline, entry: Entry, view: View) -> Late:
    def after(late: Entry) -> str:
        events = late.version.events_for(view)
        return [it.entry for it in events if isinstance(it, EntryInserted | PlacedAfterSecret)][-1]

    index, followed = timeline.index, entry
    while followed.position in index.follows:
        first = timeline.entry(index.follows[followed.position])
        followed = first if first.visible_to(view) else timeline.entry(index.position(after(followed)))
    return Late(after(entry), followed.time)


def _changes_a_name(timeline: Timeline, by: int) -> bool:
    """Whether the correction at `by` may leave later events with a name that no longer stands."""
    earliest = timeline.index.corrections[by].start.position
    if earliest == by - 1 and earliest not in timeline.index.late:  # Most have no later events.
        return False
    for replaced in timeline.entry(by).version.events:
        if isinstance(replaced, EntryReplaced):
            was = timeline.standing_at(timeline.index.position(replaced.entry), by - 1)
            events = [event for version in (was, replaced.version) if version for event in version.events]
            names = {(thing.id, thing.name) for thing in things_in(events)}
            if len(names) > len(dict(names)) or any(isinstance(e, Renamed | PartRenamed) for e in events):
                return True
    return False


def _history(
    timeline: Timeline, entry: Entry, view: View, as_of: int, *, is_late: bool
) -> tuple[Version | None, str | None, tuple[Superseded, ...]]:
    index = timeline.index
    version: Version | None = entry.version
    corrected_by, superseded = None, []
    changes = [it for it in index.changes.get(entry.position, ()) if it.by <= as_of]
    if withdrawal := index.withdrawn_by(entry.position, as_of):
        changes.append(Change(withdrawal, stands=False))
    if entry.position in index.follows:  # Its changes are the story's, and the first is itself.
        version = timeline.replacement(entry, entry.position, view).version if is_late else version
        changes = changes[1:] if is_late else []
    for change in changes:
        replaced = timeline.replacement(entry, change.by, view) if change.stands else None
        # What a late line has changed is told as if it had always been so.
        if not (replaced and (replaced.reason == "carried" or change.by in index.follows)):
            by = index.number_at(change.by)
            if version:
                line, events = version.line_for(view), version.events_for(view)
                superseded.append(Superseded(line, events, corrected_by, by))
            corrected_by = by
        version = replaced.version if replaced else None
    return version, corrected_by, tuple(superseded)
