"""`verify`: the chain, the numbering, the ledger, every snapshot, and an earlier seal."""

from collections import defaultdict
from dataclasses import dataclass, field

from genesys_journal.core import Damaged, Entry, Frozen, Row, State, StoreError, View, evolve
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
        snapshots.before(row, fold)
        entry = fold.add(row)
        snapshots.after(entry, fold)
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


@dataclass
class _Branch:
    """The game as it stood before a correction. `--at` may still read its snapshots."""

    view: View
    as_of: int
    keys: dict[int, Key] = field(default_factory=dict)
    """The snapshots that it has yet to check, by position."""


class SnapshotCheck:
    def __init__(self, store: Store, spacing: Spacing, first: FirstPass) -> None:
        self.checked = 0
        self.bad: list[int] = []
        self._store, self._first = store, first
        self._due: dict[int, list[Key]] = defaultdict(list)
        self._waiting: dict[int, list[_Branch]] = defaultdict(list)
        self._running: list[tuple[_Branch, State]] = []
        branches: dict[tuple[View, int], _Branch] = {}
        corrections = first.index.corrections
        for place in spacing.back_from(first.length, first.length):
            reaching = [by for by, scope in corrections.items() if scope.earliest <= place < by]
            chains = [first.hashes[position] for position in (place, *reaching)]
            self._due[place] = [Key(INDEX, place, chains[0])]
            self._due[place] += (Key(view, place, chains[-1]) for view in _VIEWS)
            for chain, superseded_by in zip(chains, reaching, strict=False):
                for view in _VIEWS:
                    if store.read_snapshot((key := Key(view, place, chain)).name, place) is not None:
                        as_of = superseded_by - 1
                        branches.setdefault((view, as_of), _Branch(view, as_of)).keys[place] = key
        for branch in branches.values():
            parting = min(scope.earliest for by, scope in corrections.items() if by > branch.as_of)
            self._waiting[parting].append(branch)

    def before(self, row: Row, fold: Fold) -> None:
        for branch in self._waiting.pop(row.position, ()):
            self._running.append((branch, fold.state(branch.view).fork()))

    def after(self, entry: Entry, fold: Fold) -> None:
        for key in self._due.pop(entry.position, ()):
            state = fold.state("mesa" if key.subject == "mesa" else "players")
            self._compare(key, fold.index if key.subject == INDEX else state)
        if self._running:
            folded = [(branch, self._follow(branch, state, entry)) for branch, state in self._running]
            self._running = [(branch, state) for branch, state in folded if branch.keys]

    def _follow(self, branch: _Branch, state: State, entry: Entry) -> State:
        if entry.visible_to(branch.view) and (version := self._first.standing(entry, branch.as_of)):
            state = evolve(state, entry.number, version.events_for(branch.view))
        if key := branch.keys.pop(entry.position, None):
            self._compare(key, state)
        return state

    def _compare(self, key: Key, own: State | LogIndex) -> None:
        stored = self._store.read_snapshot(key.name, key.position)
        if stored is not None:
            self.checked += 1
            if not is_snapshot_of(stored, own):
                self.bad.append(key.position)
