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
from .index import EntryReplaced
from .timeline import Timeline


class Superseded(Frozen):
    """A version of an entry that a correction struck or replaced."""

    line: str
    events: tuple[Event, ...]
    corrected_by: str | None
    """The correction that made this version, unless it is the first."""
    undone_by: str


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
    step = next(steps(timeline, view, position - 1, position, position))
    return replace(step, before=timeline.state(view, position - 1, position - 1))


def steps(
    timeline: Timeline,
    view: View,
    after: int,
    until: int,
    as_of: int,
    as_seen: Callable[[Timeline, View, int], Step] = step_as_recorded,
) -> Iterator[Step]:
    state = timeline.state(view, after, as_of)
    corrections = defaultdict(list)  # By the first of these entries that they affect.
    for by, scope in timeline.index.corrections.items():
        if after < by <= as_of and scope.earliest <= until:
            corrections[max(scope.earliest, after + 1)].append(by)
    corrected_until = renamed_until = 0
    for entry in timeline.entries(after, until):
        for by in corrections.get(entry.position, ()):
            corrected_until = max(corrected_until, by)
            renamed_until = by if by > renamed_until and _changes_a_name(timeline, by) else renamed_until
        if not entry.visible_to(view):
            continue
        version, corrected_by, superseded = _history(timeline, entry, view, as_of)
        events = version.events_for(view) if version else ()
        line = version.line_for(view) if version else superseded[-1].line
        is_correction, before = entry.position in timeline.index.corrections, state
        if version and not is_correction:
            events = with_names_of(state, events) if entry.position < renamed_until else events
            state = evolve(state.fork(), entry.number, events)
        seen = partial(as_seen, timeline, view, entry.position)
        yield Step(
            entry.number,
            entry.position if view == "mesa" else int(entry.number),
            entry.time,
            entry.author,
            line,
            events,
            before,
            state,
            is_correction,
            corrected_by,
            superseded,
            version is None and timeline.index.withdrawn_by(entry.position, as_of) is not None,
            seen if entry.position <= corrected_until else None,
        )


def _changes_a_name(timeline: Timeline, by: int) -> bool:
    """Whether the correction at `by` may leave later events with a name that no longer stands."""
    if timeline.index.corrections[by].earliest == by - 1:  # Most have no later events.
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
    timeline: Timeline, entry: Entry, view: View, as_of: int
) -> tuple[Version | None, str | None, tuple[Superseded, ...]]:
    version: Version | None = entry.version
    corrected_by, superseded = None, []
    for change in timeline.index.changes_of(entry.position, as_of):
        replaced = timeline.replacement(entry, change.by, view) if change.stands else None
        if not (replaced and replaced.reason == "carried"):
            by = timeline.index.number_at(change.by)
            if version:
                line, events = version.line_for(view), version.events_for(view)
                superseded.append(Superseded(line, events, corrected_by, by))
            corrected_by = by
        version = replaced.version if replaced else None
    return version, corrected_by, tuple(superseded)
