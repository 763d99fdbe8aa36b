"""`verify`: a fold from the first row, which checks the chain, the books, every snapshot and a seal."""

from collections import Counter
from collections.abc import Callable, Iterable
from contextlib import closing, suppress
from functools import partial
from typing import cast

from genesys_journal.core import MESA, Damaged, Frozen, Message, State, StoreError, is_secret
from genesys_journal.core.entries import Entry, Row, Version, View
from genesys_journal.games.common import Transfer
from genesys_journal.journal.journal import Journal, check_view
from genesys_journal.journal.recording.grammar import Ruled
from genesys_journal.journal.timeline import Correction, EntryReplaced, Timeline, seal_of
from genesys_journal.journal.timeline.events import EntryInserted, PlacedAfterSecret
from genesys_journal.journal.timeline.index import LogIndex
from genesys_journal.journal.timeline.seals import Seal, read_seal
from genesys_journal.journal.timeline.snapshots import INDEX, Key, Snapshots, is_snapshot_of
from genesys_journal.store import SQLiteStore, Store
from genesys_journal.store.locations import Where
from .chain import sound_rows, store_of, until_damage

_MISFITS = (LookupError, ValueError, TypeError, AttributeError, AssertionError, StopIteration)
"""What applying an event that no line could have made may raise."""
_MISFIT = Message("safety.fault.misfit")
_SHAPES_THE_STORY = (b"core.entry_replaced", b"import_ended", b'"number":"s')
_VIEWS: tuple[View, ...] = ("players", "mesa")
_FILE_FAULTS = ("store.damaged_file", "store.not_a_journal")


class CheckedTimeline(Timeline):
    """It takes nothing on trust: it starts from no stored snapshot, and checks each entry that it folds."""

    def __init__(self, store: Store) -> None:
        super().__init__(store)
        self.snapshots = Snapshots(None, self.spacing)
        self.events = Counter[View]()
        self.matches: dict[Key, bool] = {}
        """For each stored snapshot that a reader could be given: whether the entries fold into it."""
        self._accounts = {MESA.id}

    def check(self, rows: Iterable[Row]) -> None:
        """Given the store's rows. The damage that it raises may not be the first."""
        # A fold needs only these in its index, so no other entry is decoded twice.
        for row in rows:
            if any(sign in row.data for sign in _SHAPES_THE_STORY):
                _note(self.index, Entry.from_row(row), row.hash)
            self.index.length = row.position
        whole = LogIndex()
        for row in self.rows(0, self.index.length):
            entry = self._decoded(row)
            _note(whole, entry, row.hash)
            for view in filter(entry.visible_to, _VIEWS):
                self.events[view] += len(entry.version.events_for(view))
            if self.spacing.keeps(row.position, self.index.length):
                self._compare(Key(INDEX, row.position, row.hash), lambda: whole)
                self._fold_until(row.position)
        for view in _VIEWS:
            self.state(view)

    def _fold_until(self, place: int) -> None:
        # `--at` still reads the game as it stood before each correction.
        past = [by - 1 for by, scope in self.index.corrections.items() if scope.start.position <= place < by]
        for view in _VIEWS:
            self.state(view, place)
            for as_of in (self.index.length, *past):
                self._compare(self._snapshot_key(view, place, as_of), partial(self.state, view, place, as_of))

    def _compare(self, key: Key, folded: Callable[[], State | LogIndex]) -> None:
        stored = None if key in self.matches else self.store.read_snapshot(key.name, key.position)
        if stored is not None:
            self.matches[key] = is_snapshot_of(stored, folded())

    def _evolve(self, state: State, entry: Entry, version: Version, view: View) -> State:
        secret = is_secret(entry.number)
        try:
            state = super()._evolve(state, entry, version, view)
            fault = self._fault_in_the_books(state, version, secret) if secret or view == "players" else None
        except _MISFITS:
            fault = _MISFIT
        if fault:
            raise Damaged(entry.position, [entry.number], fault)
        return state

    def _fault_in_the_books(self, state: State, version: Version, secret: bool) -> Message | None:
        hidden = version.events if secret else version.aside.events if version.aside else ()
        if any(isinstance(event, Transfer) and not (secret and event.keeps_secret()) for event in hidden):
            return Message("safety.fault.secret_move")
        # Far quicker than `isinstance`, which pydantic's metaclass slows down.
        moves = [cast(Transfer, event) for event in version.events if Transfer in type(event).__mro__]
        for move in moves:
            self._accounts.update(state.players)
            strangers = {move.payer.id, move.payee.id} - self._accounts
            if state.characters_hold_accounts:
                strangers = {key for key in strangers if key not in state.owners}
            if move.amount < 0 or strangers:
                return Message("safety.fault.move")
            if move.payer.id != MESA.id and (left := state.balance(move.payer, move.currency)) < 0:
                mine = (other for other in moves if other.currency == move.currency)
                change = sum(m.amount * ((m.payee == move.payer) - (m.payer == move.payer)) for m in mine)
                if change < 0 and not any(isinstance(event, Ruled) for event in version.events):
                    return Message("safety.fault.overdrawn", player=move.payer.name, balance=left)
        return None


def _note(index: LogIndex, entry: Entry, row_hash: str) -> None:
    with suppress(*_MISFITS):
        if _could_be_made(entry, index):
            return index.add(entry, row_hash)
    raise Damaged(entry.position, [entry.number], _MISFIT)


def _could_be_made(entry: Entry, index: LogIndex) -> bool:
    """Only a correction replaces entries, and only earlier ones. A late line also replaces itself."""
    asked, *effects = entry.version.events_for("mesa") or (None,)
    if not isinstance(asked, Correction):
        return EntryReplaced not in map(type, (asked, *effects))
    named = {it.entry for it in effects if isinstance(it, Correction | EntryReplaced | PlacedAfterSecret)}
    if isinstance(asked, EntryInserted):
        named.discard(entry.number)
    named.add(asked.entry)
    return named == {index.number_at(at) for at in map(index.position_of, named) if at}


def checked_rows(rows: Iterable[Row]) -> tuple[list[Row], Damaged | None]:
    """Those that `verify` would pass, and the damage after them. Each pass may find an earlier one."""
    sound, damage = until_damage(rows)
    while True:
        try:
            with closing(SQLiteStore.in_memory(sound)) as store:
                CheckedTimeline(store).check(sound)
            return sound, damage
        except Damaged as earlier:
            sound, damage = sound[: earlier.sound], earlier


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
        damage = error if isinstance(error, Damaged) else None
        if damage or error.message.key in _FILE_FAULTS:
            # There may be an earlier one, or sound entries past the point at which SQLite gave up.
            damage = checked_rows(sound_rows(source))[1] or damage
        if view == "players" and (damage or error.message.key == "safety.bad_snapshots"):
            raise StoreError("safety.verify.ask_the_mesa") from None
        raise damage or error from None


def _verify(store: Store, sealed: Seal | None, view: View) -> Verified:
    timeline = CheckedTimeline(store)
    timeline.check(sound_rows(Journal(store)))
    index = timeline.index
    public = index.public_count(index.length)
    if sealed and (found := seal_of(timeline, sealed.entry)) != str(sealed):
        key = "safety.seal.rewritten" if found else "safety.seal.cut"
        raise StoreError(key, entry=sealed.entry, count=public, seal=str(sealed))
    if bad := [snapshot.position for snapshot, matches in timeline.matches.items() if not matches]:
        raise StoreError("safety.bad_snapshots", count=len(bad), entry=index.number_at(min(bad)))
    if view == "players":
        return Verified(public, timeline.events[view], 0, seal_of(timeline))
    return Verified(index.length, timeline.events[view], len(timeline.matches), seal_of(timeline))
