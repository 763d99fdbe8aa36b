"""The journal as a whole. The present, `--at` and every step of a replay come from `Timeline.state`."""

from collections.abc import Iterator, Mapping
from copy import copy
from dataclasses import field
from typing import Any

from genesys_journal.core import Entry, Frozen, Row, State, StoreError, Version, View, evolve
from genesys_journal.games import Past, new_state
from genesys_journal.store import Store
from .index import EntryReplaced, LogIndex, Spot
from .snapshots import INDEX, Key, Snapshots, Spacing

ENTRIES_KEPT = 2500
STATES_KEPT = 100
SPACING = Spacing()


class Timeline:
    def __init__(self, store: Store) -> None:
        self.store = store
        self.snapshots = Snapshots(store, SPACING)
        self.index = LogIndex()
        self._shares_index = False
        self.unsaved: list[Row] = []
        self._entries: dict[int, Entry] = {}
        self._states: dict[tuple[View, int, int], State] = {}
        """By view, position and last change. A correction makes a new key, so nothing here goes stale."""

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
        twin.snapshots = self.snapshots.copy()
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

    def entries(self, after: int, until: int) -> Iterator[Entry]:
        while after < until and after + 1 in self._entries:
            after += 1
            yield self._entries[after]
        yield from map(self._decoded, self.rows(after, until))

    def entry(self, position: int) -> Entry:
        return next(self.entries(position - 1, position))

    def story(self, after: int, until: int, as_of: int) -> Iterator[Entry]:
        """The entries at these positions in the order in which they happened."""
        for entry in self.entries(after, until):
            for position in self.index.told_at(entry.position, as_of):
                yield entry if position == entry.position else self.entry(position)

    def replacement(self, entry: Entry, by: int, view: View = "mesa") -> EntryReplaced:
        """What the correction at `by` put in an entry's place. If it has an aside, that comes last."""
        events = reversed(self.entry(by).version.events_for(view))
        return next(it for it in events if isinstance(it, EntryReplaced) and it.entry == entry.number)

    def standing_at(self, position: int, as_of: int | None = None) -> Version | None:
        return self.standing(self.entry(position), self.index.length if as_of is None else as_of)

    def standing(self, entry: Entry, as_of: int) -> Version | None:
        """What an entry says once the corrections up to `as_of` are counted."""
        may_be_changed = entry.position in self.index.changes or self.index.withdrawals
        if may_be_changed and (changes := self.index.changes_of(entry.position, as_of)):
            return self.replacement(entry, changes[-1].by).version if changes[-1].stands else None
        return None if entry.position in self.index.corrections else entry.version

    def state(self, view: View, position: int | None = None, as_of: int | None = None) -> State:
        """The state just after `position`, counting the corrections up to `as_of`. It must not be changed."""
        position = self.index.length if position is None else position
        as_of = self.index.length if as_of is None else as_of
        view = self._telling_apart(view, position)
        start, state = self._nearest(view, position, as_of)
        if start < position:
            state = state.fork()
            for entry in self.entries(start, position):
                for at in self.index.told_at(entry.position, as_of):
                    state = self._evolved(
                        state, entry if at == entry.position else self.entry(at), view, as_of
                    )
                if self.snapshots.spacing.keeps(entry.position, self.index.length):
                    key = self.snapshot_key(view, entry.position, as_of)
                    self.snapshots.offer(key, state.fork(), self.index.length)
            self._save_snapshots()
            self._remember(view, position, as_of, state)
        return state

    def state_before(self, view: View, spot: Spot) -> State:
        """With all of today's corrections."""
        state, now = self.state(view, spot.position - 1), self.index.length
        if spot.late:
            state = state.fork()
            for position in self.index.told_at(spot.position, now)[: spot.late]:
                state = self._evolved(state, self.entry(position), view, now)
        return state

    def _evolved(self, state: State, entry: Entry, view: View, as_of: int) -> State:
        version = self.standing(entry, as_of) if entry.visible_to(view) else None
        return evolve(state, entry.number, version.events_for(view)) if version else state

    def snapshot_key(self, view: View, position: int, as_of: int) -> Key:
        last = self.index.last_change(position, as_of)
        return Key(self._telling_apart(view, position), position, next(self.rows(last - 1, last)).hash)

    def _telling_apart(self, view: View, position: int) -> View:
        """Until the first secret, the Mesa's state is the players'."""
        return view if 0 < self.index.first_secret <= position else "players"

    def _nearest(self, view: View, position: int, as_of: int) -> tuple[int, State]:
        """The latest state that is at hand, in memory or else in a snapshot, from which to fold on."""
        known = (key for key in self._states if key[0] == view and key[1] <= position)
        recent = [(view, at, self.index.last_change(at, as_of)) for at in (position, position - 1)]
        if usual := next(filter(self._states.__contains__, recent), None):
            return usual[1], self._states[usual]
        key = max((key for key in known if key[2] == self.index.last_change(key[1], as_of)), default=None)
        for place in self.snapshots.spacing.back_from(position, self.index.length):
            if key and place - key[1] < self.snapshots.spacing.near:
                break
            if state := self.snapshots.get(self.snapshot_key(view, place, as_of)):
                self._remember(view, place, as_of, state)
                return place, state
        return (key[1], self._states[key]) if key else (0, new_state())

    def _remember(self, view: View, position: int, as_of: int, state: State) -> None:
        _keep(self._states, (view, position, self.index.last_change(position, as_of)), state, STATES_KEPT)

    def _stored_index(self) -> LogIndex:
        length = self.store.length()
        for place in self.snapshots.spacing.back_from(length, length):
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
        if row.position % self.snapshots.spacing.near == 0:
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
    for oldest in list(cache)[: size // 10] if len(cache) > size else ():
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
        earlier = sorted(
            (at for at in index.recalled.get(number, ()) if index.spot(at) < self.spot), key=index.spot
        )
        return [version for position in earlier if (version := self.standing(index.number_at(position)))]

    def backwards(self) -> Iterator[str]:
        index = self.timeline.index
        for position in range(min(self.spot.position, index.length), 0, -1):
            told = index.told_at(position, index.length)
            yield from map(
                index.number_at, reversed(told[: self.spot.late] if position == self.spot.position else told)
            )


def at_the_end(timeline: Timeline) -> EntriesBefore:
    return EntriesBefore(timeline, Spot(timeline.index.length + 1))
