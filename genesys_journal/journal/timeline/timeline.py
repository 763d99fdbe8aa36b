"""The journal as a whole. The present, `--at` and every step of a replay come from `Timeline.state`."""

from collections.abc import Iterator, Mapping
from copy import copy
from dataclasses import field
from typing import Any

from genesys_journal.core import Entry, Frozen, Row, State, StoreError, Version, View, evolve
from genesys_journal.games import Past, new_state
from genesys_journal.store import Store
from .events import EntryReplaced
from .index import LogIndex, Spot, run_around
from .snapshots import INDEX, Key, Snapshots, Spacing

ENTRIES_KEPT = 2500
STATES_KEPT = 100
SHORT_GAP = 20
"""Up to so many entries are read through, since that is quicker than to start reading again after them."""
SPACING = Spacing()


class Timeline:
    def __init__(self, store: Store) -> None:
        self.store = store
        self.spacing = SPACING
        self.snapshots = Snapshots(store, self.spacing)
        self.index = LogIndex()
        self._shares_index = False
        self.unsaved: list[Row] = []
        self._entries: dict[int, Entry] = {}
        self._states: dict[tuple[View, Spot, int], State] = {}
        """By view, spot and last change. A correction makes a new key, so nothing here goes stale."""

    @property
    def end(self) -> Spot:
        """Where the next entry will stand."""
        return Spot(self.index.length + 1)

    def catch_up(self) -> None:
        """Takes in what other writers have appended."""
        if self.index.length == 0:
            self.index = self._stored_index()
        for row in self.store.read(after=self.index.length):
            entry = self._decoded(row)
            if (entry.position, entry.previous) != (row.position, self.index.last_hash):
                raise StoreError("store.broken_chain", position=row.position)
            self._note(entry, row)
            self.store.hold([row])
        self._save_snapshots()

    def draft(self) -> "Timeline":
        """A copy to which entries can be added on trial. It is dropped if they are not all saved."""
        self._shares_index = True
        twin = copy(self)
        twin.unsaved = self.unsaved.copy()
        twin._entries, twin._states = self._entries.copy(), self._states.copy()
        twin.snapshots = copy(self.snapshots)
        return twin

    def add(self, entry: Entry) -> None:
        row = entry.to_row()
        self.unsaved.append(row)
        # Read back from its bytes, so that what is folded now is exactly what will be folded later.
        self._note(self._decoded(row), row)

    def save(self) -> None:
        if self.unsaved:
            self.store.append(self.unsaved)
            self.store.hold(self.unsaved)
            self.unsaved = []
            self._save_snapshots()

    def rows(self, after: int, until: int) -> Iterator[Row]:
        saved = self.index.length - len(self.unsaved)
        yield from self.store.read(after, min(until, saved))
        yield from self.unsaved[max(after - saved, 0) : max(until - saved, 0)]

    def hash_at(self, position: int) -> str:
        return next(self.rows(position - 1, position)).hash

    def entries(self, after: int, until: int) -> Iterator[Entry]:
        while after < until and after + 1 in self._entries:
            after += 1
            yield self._entries[after]
        yield from map(self._decoded, self.rows(after, until))

    def entry(self, position: int) -> Entry:
        return next(self.entries(position - 1, position))

    def story(
        self, first: Spot, end: Spot, as_of: int, whole_until: int
    ) -> Iterator[tuple[int, list[Entry]]]:
        """Each position, with what the story has there. Past `whole_until` it jumps each long silence."""
        entries = self.entries(first.position - 1, end.preceding)
        while entry := next(entries, None):
            position = entry.position
            silence = run_around(self.index.silent, position)
            if position > whole_until and silence.stop - position > SHORT_GAP:
                entries = self.entries(min(silence[-1], end.preceding), end.preceding)
                continue
            told = self.index.told_at(position, as_of)
            told = told[: end.late] if position == end.position else told
            told = told[first.late :] if position == first.position else told
            yield position, [entry if at == position else self.entry(at) for at in told]

    def replacement(self, entry: Entry, by: int, view: View = "mesa") -> EntryReplaced:
        """What the correction at `by` put in an entry's place. If it has an aside, that comes last."""
        events = reversed(self.entry(by).version.events_for(view))
        return next(it for it in events if isinstance(it, EntryReplaced) and it.entry == entry.number)

    def standing_at(self, position: int, as_of: int | None = None) -> Version | None:
        return self.standing(self.entry(position), self.index.length if as_of is None else as_of)

    def standing(self, entry: Entry, as_of: int) -> Version | None:
        """What an entry says once the corrections up to `as_of` are counted."""
        if change := self.index.change_of(entry.position, as_of):
            return self.replacement(entry, change.by).version if change.stands else None
        return None if entry.position in self.index.corrections else entry.version

    def state(self, view: View, position: int | None = None, as_of: int | None = None) -> State:
        """The state just after `position`, counting the corrections up to `as_of`. It must not be changed."""
        return self.state_before(view, self.end if position is None else Spot(position + 1), as_of)

    def state_before(self, view: View, spot: Spot, as_of: int | None = None) -> State:
        now = self.index.length
        as_of = now if as_of is None else as_of
        view = self._telling_apart(view, spot.preceding)
        start, state = self._nearest(view, spot, as_of)
        if start == spot:
            return state
        state = state.fork()
        # What is silent today may have stood at an earlier moment.
        for position, entries in self.story(start, spot, as_of, 0 if as_of == now else now):
            for entry in entries:
                if entry.visible_to(view) and (version := self.standing(entry, as_of)):
                    state = self._evolve(state, entry, version, view)
            if position < spot.position and self.spacing.keeps(position, now):
                self.snapshots.offer(self._snapshot_key(view, position, as_of), state.fork(), now)
            elif position % self.spacing.near == 0 and 0 < spot.position - position < self.spacing.far:
                # The next correction may well go a little further back.
                self._remember(view, Spot(position + 1), as_of, state.fork())
        self._save_snapshots()
        self._remember(view, spot, as_of, state)
        return state

    def _evolve(self, state: State, entry: Entry, version: Version, view: View) -> State:
        return evolve(state, entry.number, version.events_for(view))

    def _snapshot_key(self, view: View, position: int, as_of: int) -> Key:
        chain = self.hash_at(self.index.last_change(Spot(position + 1), as_of))
        return Key(self._telling_apart(view, position), position, chain)

    def _telling_apart(self, view: View, position: int) -> View:
        """Until the first secret, the Mesa's state is the players'."""
        return view if 0 < self.index.first_secret <= position else "players"

    def _state_key(self, view: View, spot: Spot, as_of: int) -> tuple[View, Spot, int]:
        return view, spot, self.index.last_change(spot, as_of)

    def _remember(self, view: View, spot: Spot, as_of: int, state: State) -> None:
        _keep(self._states, self._state_key(view, spot, as_of), state, STATES_KEPT)

    def _nearest(self, view: View, spot: Spot, as_of: int) -> tuple[Spot, State]:
        """The latest state that is at hand, in memory or else in a snapshot, from which to fold on."""
        for usual in (spot, Spot(spot.position, spot.late - 1) if spot.late else Spot(spot.position - 1)):
            if state := self._states.get(self._state_key(view, usual, as_of)):
                return usual, state
        known = sorted((key for key in self._states if key[0] == view and key[1] <= spot), reverse=True)
        key = next((key for key in known if key == self._state_key(view, key[1], as_of)), None)
        place, now = spot.position, self.index.length
        while place := next(self.spacing.back_from(place - 1, now), 0):
            if key and place - key[1].preceding < self.spacing.near:
                break
            if state := self.snapshots.get(self._snapshot_key(view, place, as_of)):
                self._remember(view, Spot(place + 1), as_of, state)
                return Spot(place + 1), state
            if as_of == now:  # The fold jumps a silence, and so leaves no snapshot in it.
                place = run_around(self.index.silent, place).start
        return (key[1], self._states[key]) if key else (Spot(1), new_state())

    def _stored_index(self) -> LogIndex:
        length = self.store.length()
        for place in self.spacing.back_from(length, length):
            row = next(self.store.read(place - 1, place))
            index: LogIndex | None = self.snapshots.get(Key(INDEX, place, row.hash))
            if index and (index.length, index.last_hash) == (place, row.hash):
                self.store.hold_page_until(row)
                return index
        return LogIndex()

    def _note(self, entry: Entry, row: Row) -> None:
        if self._shares_index:  # Most drafts are only read, and never need one of their own.
            self.index, self._shares_index = self.index.copy(), False
        self.index.add(entry, row.hash)
        if row.position % self.spacing.near == 0:
            self.snapshots.offer(Key(INDEX, row.position, row.hash), self.index.copy(), row.position)

    def _save_snapshots(self) -> None:
        if not self.unsaved:
            self.snapshots.save(self.index.length)

    def _decoded(self, row: Row) -> Entry:
        if row.position not in self._entries:
            _keep(self._entries, row.position, Entry.from_row(row), ENTRIES_KEPT)
        return self._entries[row.position]


def _keep(cache: dict[Any, Any], key: object, value: object, size: int) -> None:
    cache[key] = value
    if len(cache) > size:
        for oldest in list(cache)[: size // 10]:
            del cache[oldest]


class EntriesBefore(Frozen, Past):
    timeline: Timeline
    spot: Spot
    supposed: Mapping[str, Version | None] = field(default_factory=dict)
    """What a correction on trial would put in some entries' places."""

    def has(self, number: str) -> bool:
        position = self.timeline.index.position_of(number)
        return position is not None and self.timeline.index.spot(position) < self.spot

    def standing(self, number: str) -> Version | None:
        if number in self.supposed:
            return self.supposed[number]
        return self.timeline.standing_at(self.timeline.index.position(number))

    def recalling(self, number: str) -> list[Version]:
        index = self.timeline.index
        earlier = [at for at in index.recalled.get(number, ()) if index.spot(at) < self.spot]
        numbers = map(index.number_at, sorted(earlier, key=index.spot))
        return list(filter(None, map(self.standing, numbers)))

    def backwards(self) -> Iterator[str]:
        index = self.timeline.index
        for position in range(min(self.spot.position, index.length), 0, -1):
            told = index.told_at(position, index.length)
            told = told[: self.spot.late] if position == self.spot.position else told
            yield from map(index.number_at, reversed(told))


def at_the_end(timeline: Timeline) -> EntriesBefore:
    return EntriesBefore(timeline, timeline.end)
