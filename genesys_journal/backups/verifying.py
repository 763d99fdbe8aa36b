"""`verify`: the chain, the numbering, the ledger, every snapshot, and an earlier seal."""

from collections.abc import Callable
from functools import partial

from genesys_journal.core import Damaged, Entry, Frozen, State, StoreError, View, evolve
from genesys_journal.games import new_state
from genesys_journal.journal.journal import Journal, check_view
from genesys_journal.journal.timeline.index import LogIndex
from genesys_journal.journal.timeline.seals import Seal, read_seal, seal_of
from genesys_journal.journal.timeline.snapshots import INDEX, Key, Spacing, is_snapshot_of
from genesys_journal.store import Store
from genesys_journal.store.locations import Where
from .chain import sound_rows, store_of
from .fold import FirstPass, Fold, checked_rows, fold_through

_VIEWS: tuple[View, ...] = ("players", "mesa")
_FILE_FAULTS = ("safety.fault.file", "store.damaged_file", "store.not_a_journal")


class Verified(Frozen):
    """What was found sound. The players' view counts nothing secret."""

    entries: int
    events: int
    snapshots: int
    seal: str | None


def verify(
    source: Journal | Where, seal: str | None = None, *, view: View = "mesa", drop_snapshots: bool = False
) -> Verified:
    """Raises `Damaged` at the first bad entry, or else a `StoreError` for a seal or a snapshot that fails.

    The players' view is not told where a fault is, since that may tell of a secret.
    """
    check_view(view)
    sealed = None if seal is None else read_seal(seal)
    try:
        with store_of(source) as store:
            if drop_snapshots:
                store.drop_snapshots()
            return _verify(store, sealed, view)
    except StoreError as error:
        key = (error.fault if isinstance(error, Damaged) else error.message).key
        # The file's pages may hold sound entries past the point at which SQLite gave up.
        damage = checked_rows(sound_rows(source))[1] if key in _FILE_FAULTS else None
        if view == "players" and (damage or isinstance(error, Damaged) or key == "safety.bad_snapshots"):
            raise StoreError("safety.verify.ask_the_mesa") from None
        if damage:
            raise damage from error
        raise


def _verify(store: Store, sealed: Seal | None, view: View) -> Verified:
    journal = Journal(store)
    first = FirstPass(sound_rows(journal))
    if first.damage:
        fold_through(first, store.read(0, first.length))
    snapshots = SnapshotCheck(store, journal._timeline.snapshots.spacing, first)
    fold, events = Fold(first), 0
    for row in store.read(0, first.length):
        entry = fold.add(row)
        snapshots.after(row.position, fold)
        if entry.visible_to(view):
            events += len(entry.version.events_for(view))

    index = fold.index
    public = index.public_count(index.length)
    if sealed and (found := seal_of(index, store.read, sealed.entry)) != str(sealed):
        key = "safety.seal.rewritten" if found else "safety.seal.cut"
        raise StoreError(key, entry=sealed.entry, count=public, seal=str(sealed))
    if snapshots.bad:
        earliest = index.number_at(min(snapshots.bad))
        raise StoreError("safety.bad_snapshots", count=len(snapshots.bad), entry=earliest)
    seal = seal_of(index, store.read)
    if view == "players":
        return Verified(public, events, 0, seal)
    return Verified(index.length, events, snapshots.checked, seal)


class SnapshotCheck:
    """Compares each snapshot that a reader could be given with what the entries fold into."""

    def __init__(self, store: Store, spacing: Spacing, first: FirstPass) -> None:
        self.checked = 0
        self.bad: list[int] = []
        self._store, self._first = store, first
        self._places = set(spacing.back_from(first.length, first.length))
        self._states: dict[Key, State] = {}

    def after(self, place: int, fold: Fold) -> None:
        if place not in self._places:
            return
        self._compare(Key(INDEX, place, self._first.hashes[place]), lambda: fold.index)
        reaching = [by for by, scope in self._first.index.corrections.items() if scope.earliest <= place < by]
        for view in _VIEWS:
            self._states[self._key(view, place, self._first.length)] = fold.state(view).fork()
            # `--at` still reads the game as it stood before each correction.
            for as_of in (*(by - 1 for by in reaching), self._first.length):
                self._compare(self._key(view, place, as_of), partial(self._folded, view, place, as_of))

    def _key(self, view: View, place: int, as_of: int) -> Key:
        return Key(view, place, self._first.hashes[self._first.index.last_change(place, as_of)])

    def _folded(self, view: View, place: int, as_of: int) -> State:
        known = (at for at in self._places if at <= place and self._key(view, at, as_of) in self._states)
        start = max(known, default=0)
        state = self._states[self._key(view, start, as_of)].fork() if start else new_state()
        for entry in map(Entry.from_row, self._store.read(start, place)):
            if entry.visible_to(view) and (version := self._first.standing(entry, as_of)):
                state = evolve(state, entry.number, version.events_for(view))
        return self._states.setdefault(self._key(view, place, as_of), state)

    def _compare(self, key: Key, folded: Callable[[], State | LogIndex]) -> None:
        if (stored := self._store.read_snapshot(key.name, key.position)) is not None:
            self.checked += 1
            if not is_snapshot_of(stored, folded()):
                self.bad.append(key.position)
