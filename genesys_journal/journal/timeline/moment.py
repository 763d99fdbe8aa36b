"""A journal as one view saw it at one moment: the only thing that a projection is given."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import replace
from functools import cached_property
from itertools import dropwhile, islice

from genesys_journal.core import Entry, Event, Frozen, JournalError, State, View, is_secret
from genesys_journal.store import Store
from .index import LogIndex
from .order import Order
from .steps import Step, steps
from .taken_back import players_state, players_steps, told_as_of
from .timeline import SHORT_GAP, Timeline
from .undoable import last_done


class Moment(Frozen):
    _timeline: Timeline
    view: View
    _position: int
    _is_as_recorded: bool = False

    @classmethod
    def of(cls, timeline: Timeline, view: View, at: str | None = None) -> "Moment":
        now = cls(timeline, view, timeline.index.length)
        return now if at is None else cls(timeline, view, now._position_of(at))

    def as_recorded(self, is_so: bool = True) -> "Moment":
        """The same, but with each late line as a correction, at the place at which it was recorded."""
        return replace(self, _is_as_recorded=is_so)

    @property
    def state(self) -> State:
        """Shared with other readers: do not change it."""
        if self.view == "players":
            return players_state(self._timeline, self._position)
        return self._timeline.state(self.view, self._position, self._position)

    @property
    def entries(self) -> int:
        """How many public entries are recorded, corrections and what they struck included."""
        return self._index.public_count(self._position)

    def steps(self, session: int | None = None) -> Iterator[Step]:
        """Every entry up to this moment, or those of one session, with the corrections made by then."""
        if session is None:
            return self.steps_after(0)
        places = self.places_in(session)
        found = islice(self.steps_after(places[0] - 1), len(places)) if places else ()
        return (step for step in found if step.session == session)

    def steps_from(self, entry: str) -> Iterator[Step]:
        return self.steps_after(self.place_of(entry) - 1)

    @property
    def length(self) -> int:
        """How many entries this view sees. A place counts those entries, from 1."""
        return self._order.count(self._position)

    def place_of(self, entry: str) -> int:
        return self._order.place(self._position_of(entry))

    def session_places(self) -> list[int]:
        index, order = self._index, self._order
        starts = (at for at in index.session_starts(self._told_as_of) if at <= self._position)
        # As recorded, a late session has no step where it starts.
        late = index.follows if self._is_as_recorded else {}
        return [order.count(late[at]) + 1 if at in late else order.place(at) for at in starts]

    def steps_after(self, place: int) -> Iterator[Step]:
        timeline, order, until = self._timeline, self._order, self._position
        after = order.holding(place + 1) - 1 if place < self.length else until
        if self.view == "players":
            found = players_steps(timeline, order, after, until)
        else:
            found = steps(timeline, order, after, until, until)
        return dropwhile(lambda step: step.place <= place, found)

    def steps_at(self, places: Iterable[int]) -> Iterator[Step]:
        """In rising order. It reads on through a short gap, and jumps a long one."""
        steps, reached = iter(list[Step]()), -SHORT_GAP
        for place in places:
            if not 0 < place - reached <= SHORT_GAP:
                steps = self.steps_after(place - 1)
            yield next(step for step in steps if step.place == place)
            reached = place

    def last_done(self, author: str, *, among: int) -> Step | None:
        """For the Mesa's present: what a bare `undo` would take back, if it is among the last entries."""
        position = last_done(self._timeline, author, among=among)
        return next(self.as_recorded().steps_from(self._index.number_at(position))) if position else None

    def places_by(self, author: str, *, after: int) -> list[int]:
        places = range(after + 1, self.length + 1)
        return [it for it in places if self._entry_at(it).author == author]

    def places_in(self, session: int) -> range:
        """From the start of a session to that of the next."""
        bounds = [*self.session_places(), self.length + 1]
        return range(bounds[session - 1], bounds[session]) if 1 <= session < len(bounds) else range(0)

    def withdrawn_places(self) -> list[range]:
        """Those of the imports that were taken back, unless a late line stands among their entries."""
        index, order = self._index, self._order
        ends = (last for by, last in index.withdrawals.items() if index.is_in_force(by, self._told_as_of))
        stretches = (range(index.imports[last], last) for last in ends)
        whole = (it for it in stretches if self._is_as_recorded or not any(at in it for at in index.late))
        return [range(order.count(it.start - 1) + 1, order.count(it.stop - 1) + 1) for it in whole]

    def struck_entries(self) -> list[str]:
        """The numbers of those that were undone one by one."""
        index = self._index
        seen = (at for at in index.changes if at <= self._position and self._order.sees(at))
        return [index.number_at(at) for at in seen if not index.stands(at, self._told_as_of)]

    def places_recalling(self, matter: str) -> list[int]:
        """In order, the entries that may come back to an entry or a matter, as `Event.recalls` says."""
        found = (at for at in self._index.recalled.get(matter, ()) if at <= self._position)
        return sorted(map(self._order.place, filter(self._order.sees, found)))

    def number_at(self, place: int) -> str:
        return self._index.number_at(self._order.position(place))

    def events_at(self, place: int) -> tuple[Event, ...]:
        """Those of its step, mostly without the cost of its states."""
        index, entry = self._index, self._entry_at(place)
        change = index.change_of(entry.position, self._told_as_of)
        is_correction = entry.position in index.corrections and not self._order.is_moved(entry.position)
        if self.view == "players" and (is_correction or (change and change.by > self._position)):
            return next(self.steps_after(place - 1)).events
        version = entry.version if is_correction else self._timeline.standing(entry, self._position)
        return version.events_for(self.view) if version else ()

    @property
    def has_late_lines(self) -> bool:
        return bool(self._index.late)

    @property
    def is_present(self) -> bool:
        return self._position == self._index.length

    def for_a_trial(self, until: int | None) -> tuple[Timeline, int]:
        """For the journal's own trials: a draft of the timeline, and the position that holds a place."""
        if not self.is_present:
            raise JournalError("whatif.only_the_present")
        return self._timeline.draft(), self._position if until is None else self._order.holding(until)

    # The rest is what a stored projection asks, to tell which of its rows still hold.

    @property
    def store(self) -> Store | None:
        """None for a moment of the past, or of a journal in memory: those are always folded."""
        timeline = self._timeline
        is_in_order = not (self._is_as_recorded and timeline.index.late)
        is_stored = timeline.store.location and self.is_present and is_in_order
        return timeline.store if is_stored and not timeline.unsaved else None

    def is_outrun(self) -> bool:
        """Whether entries were recorded since it was read."""
        return self._timeline.store.length() > self._position

    def hash_at(self, length: int) -> str:
        """Of the last entry, when the view had this many."""
        return self._timeline.hash_at(self._position_at(length))

    def state_when(self, length: int) -> State:
        """What `state` was when the view had this many entries."""
        position = self._position_at(length)
        return self._timeline.state(self.view, position, position)

    def uncorrected_since(self, length: int) -> int:
        """How many of the first entries lie before all that was corrected since there were this many."""
        since = self._index.corrections_between(self._position_at(length), self._position)
        counts = (self._order.count(scope.start.position - 1) for by, scope in since if self._order.sees(by))
        return min(counts, default=length)

    @property
    def _index(self) -> LogIndex:
        return self._timeline.index

    @cached_property
    def _told_as_of(self) -> int:
        """Players are never told what was taken back, even if that came after this moment."""
        return told_as_of(self._timeline, self._position) if self.view == "players" else self._position

    @cached_property
    def _order(self) -> Order:
        return Order(self._index, self.view, 0 if self._is_as_recorded else self._position)

    def _entry_at(self, place: int) -> Entry:
        return self._timeline.entry(self._order.position(place))

    def _position_at(self, length: int) -> int:
        return self._position_of(str(length)) if length and self.view == "players" else length

    def _position_of(self, typed: str) -> int:
        number = typed.strip().lower().removeprefix("#")
        well_formed = re.fullmatch("s?[0-9]{1,9}", number)
        hidden = is_secret(number) and self.view == "players"
        position = self._index.position_of(number) if well_formed and not hidden else None
        if position is None or position > self._position:
            raise JournalError("refusal.no_entry_to_show", entry=typed, count=self.entries)
        return position
