"""What projections read: entries as one view may see them, each with the state before and after.

A step has no position, hash or aside, so nothing built from the players' steps can betray a secret.
"""

from __future__ import annotations

import datetime as dt
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field, replace
from functools import partial

from genesys_journal.core import Entry, Event, Session, State, Version, View, evolve

from .counterparts import with_names_of
from .timeline import Timeline


@dataclass(frozen=True, slots=True)
class Superseded:
    """A version of an entry that a correction struck or replaced."""

    line: str
    events: tuple[Event, ...]
    corrected_by: str | None
    """The correction that made this version, unless it is the first."""
    undone_by: str


@dataclass(frozen=True, slots=True)
class Step:
    number: str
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
    """Struck along with a whole import. The import's last entry is not, and stands for them all."""
    read_as_seen: Callable[[], Step] | None = field(default=None, compare=False, repr=False)
    """Only for a correction, and for an entry that a later one reaches back over."""

    def as_seen(self) -> Step:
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


def steps(timeline: Timeline, view: View, after: int, until: int, as_of: int) -> Iterator[Step]:
    state = timeline.state(view, after, as_of)
    corrections = timeline.index.corrections.items()
    reaches = {max(reach.earliest, after + 1): by for by, reach in corrections if after < by <= as_of}
    reached = 0
    for entry in timeline.entries(after, until):
        reached = max(reached, reaches.get(entry.position, 0))
        if not entry.visible_to(view):
            continue
        version, corrected_by, superseded = _history(timeline, entry, view, as_of)
        events = version.events_for(view) if version else ()
        line = version.line_for(view) if version else superseded[-1].line
        is_correction, before = entry.position in timeline.index.corrections, state
        if version and not is_correction:
            events = with_names_of(state, events) if entry.position < reached else events
            state = evolve(state.fork(), entry.number, events)
        yield Step(
            entry.number,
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
            partial(_as_seen, timeline, view, entry.position) if entry.position <= reached else None,
        )


def _as_seen(timeline: Timeline, view: View, position: int) -> Step:
    step = next(steps(timeline, view, position - 1, position, position))
    return replace(step, before=timeline.state(view, position - 1, position - 1))


def _history(
    timeline: Timeline, entry: Entry, view: View, as_of: int
) -> tuple[Version | None, str | None, tuple[Superseded, ...]]:
    version: Version | None = entry.version
    corrected_by, superseded = None, []
    for touch in timeline.index.touches_of(entry.position, as_of):
        replaced = timeline.replacement(entry, touch.by, view) if touch.stands else None
        if not (replaced and replaced.reason == "carried"):
            by = timeline.index.number_at(touch.by)
            if version:
                superseded.append(
                    Superseded(version.line_for(view), version.events_for(view), corrected_by, by)
                )
            corrected_by = by
        version = replaced.version if replaced else None
    return version, corrected_by, tuple(superseded)
