"""A fold of the whole journal from its first row. It trusts no snapshot, and checks the books as it goes."""

from collections.abc import Iterable
from contextlib import suppress
from itertools import islice
from typing import cast

from genesys_journal.core import Damaged, Entry, Event, Message, Row, State, StoreError, Version, View, evolve
from genesys_journal.core.names import MESA, is_secret
from genesys_journal.games import new_state
from genesys_journal.games.common import Transfer
from genesys_journal.journal.recording.deciding import Ruled
from genesys_journal.journal.timeline.index import Correction, EntryReplaced, LogIndex
from .chain import until_damage

_MISFITS = (LookupError, ValueError, TypeError, AttributeError, AssertionError, StopIteration)
"""What applying an event that no line could have made may raise."""
_MISFIT = Message("safety.fault.misfit")
_REPLACES = EntryReplaced.topic.rpartition(".")[0].encode()


class FirstPass:
    """What must be known before folding: how far the rows are sound, and what the corrections did."""

    def __init__(self, rows: Iterable[Row]) -> None:
        self.index = LogIndex()
        """Of the corrections and the secrets alone, so that no other entry has to be decoded twice."""
        self.hashes: dict[int, str] = {}
        self.damage: Damaged | None = None
        self._replacements: dict[tuple[int, str], Version | None] = {}
        try:
            for row in rows:
                if _REPLACES in row.data:
                    self._note(Entry.from_row(row), row.hash)
                elif b'"number":"s' in row.data[:150]:
                    self.index.secrets.append(row.position)
                self.hashes[row.position] = row.hash
        except Damaged as damage:
            self.damage = damage
        self.length = len(self.hashes)

    def standing(self, entry: Entry, as_of: int) -> Version | None:
        may_be_changed = entry.position in self.index.changes or self.index.withdrawals
        if may_be_changed and (changes := self.index.changes_of(entry.position, as_of)):
            return self._replacements[changes[-1].by, entry.number] if changes[-1].stands else None
        return None if entry.position in self.index.corrections else entry.version

    def _note(self, entry: Entry, row_hash: str) -> None:
        events = entry.version.events_for("mesa")
        replaced = [event for event in events if isinstance(event, EntryReplaced)]
        self.index.length = entry.position - 1
        with suppress(*_MISFITS):
            named = (event.entry for event in events if isinstance(event, Correction | EntryReplaced))
            are_earlier = all(map(self.index.position_of, named))
            if are_earlier and (isinstance(events[0], Correction) or not replaced):
                self.index.add(entry, row_hash)
                for event in replaced:
                    self._replacements[entry.position, event.entry] = event.version
                return
        raise Damaged(entry.position, [entry.number], _MISFIT)


class Fold:
    def __init__(self, first: FirstPass) -> None:
        self.index = LogIndex()
        self._first = first
        self._players = self._mesa = new_state()
        self._accounts = {MESA.id}

    def state(self, view: View) -> State:
        """It changes with the next entry."""
        return self._mesa if view == "mesa" else self._players

    def add(self, row: Row) -> Entry:
        entry = Entry.from_row(row)
        try:
            self.index.add(entry, row.hash)
            fault = self._evolve(entry)
        except (*_MISFITS, StoreError):
            fault = _MISFIT
        if fault:
            raise Damaged(row.position, [entry.number], fault)
        return entry

    def _evolve(self, entry: Entry) -> Message | None:
        number, secret = entry.number, is_secret(entry.number)
        version = self._first.standing(entry, self._first.length)
        if self._mesa is self._players and (secret or (version and version.aside)):
            self._mesa = self._players.fork()
        if version is None:
            return None
        if self._mesa is self._players:
            self._mesa = self._players = evolve(self._players, number, version.events)
        else:
            self._mesa = evolve(self._mesa, number, version.events_for("mesa"))
            if not secret:
                self._players = evolve(self._players, number, version.events)
        hidden = version.events if secret else version.aside.events if version.aside else ()
        if any(isinstance(event, Transfer) and not (secret and event.keeps_secret()) for event in hidden):
            return Message("safety.fault.secret_move")
        # Far quicker than `isinstance`, which pydantic's metaclass slows down.
        moves = [cast(Transfer, event) for event in version.events if Transfer in type(event).__mro__]
        state = self._mesa if secret else self._players
        return self._fault_in_the_books(state, moves, version.events) if moves else None

    def _fault_in_the_books(
        self, state: State, moves: list[Transfer], events: tuple[Event, ...]
    ) -> Message | None:
        self._accounts.update(state.players)
        for move in moves:
            strangers = {move.payer.id, move.payee.id} - self._accounts
            if state.characters_hold_accounts:
                strangers = {key for key in strangers if key not in state.owners}
            if move.amount < 0 or strangers:
                return Message("safety.fault.move")
            if move.payer.id != MESA.id and (left := state.balance(move.payer, move.currency)) < 0:
                mine = (other for other in moves if other.currency == move.currency)
                change = sum(m.amount * ((m.payee == move.payer) - (m.payer == move.payer)) for m in mine)
                if change < 0 and not any(isinstance(event, Ruled) for event in events):
                    return Message("safety.fault.overdrawn", player=move.payer.name, balance=left)
        return None


def fold_through(first: FirstPass, rows: Iterable[Row]) -> None:
    """Raises `Damaged` at the first bad entry, which may come before the one that the first pass found."""
    fold = Fold(first)
    for row in islice(rows, first.length):
        fold.add(row)
    if first.damage:
        raise first.damage


def checked_rows(rows: Iterable[Row]) -> tuple[list[Row], Damaged | None]:
    """Those that `verify` would pass, and the damage after them if there is any."""
    sound, damage = until_damage(rows)
    try:
        fold_through(FirstPass(sound), sound)
    except Damaged as earlier:
        return sound[: earlier.sound], earlier
    return sound, damage
