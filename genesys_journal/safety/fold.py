"""A fold of the whole journal from its first row. It trusts no snapshot, and checks the books as it goes."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from typing import cast

from genesys_journal.errors import StoreError
from genesys_journal.games import DEFAULT_GAME, load_game
from genesys_journal.language import Message
from genesys_journal.model.entries import Entry, Version, View
from genesys_journal.model.events import Event
from genesys_journal.model.names import MESA, is_secret
from genesys_journal.model.state import State, evolve
from genesys_journal.recording.deciding import Ruled
from genesys_journal.safety.chain import Damaged
from genesys_journal.store.rows import Row
from genesys_journal.table.ledger import Transfer
from genesys_journal.timeline.outline import Outline
from genesys_journal.timeline.revisions import EntryReplaced, ImportUndone, UndoReverted
from genesys_journal.timeline.withdrawals import Withdrawal

Rows = Callable[[], Iterator[Row]]
"""Reads the sound rows afresh each time."""

_REPLACES = EntryReplaced.topic.rpartition(".")[0].encode()
_MISFITS = (LookupError, ValueError, TypeError, AttributeError, AssertionError, StopIteration)
"""What applying an event that no line could have made may raise."""


@dataclass
class Survey:
    """What must be known before folding: how far the rows are sound, and what the corrections did."""

    length: int = 0
    damage: Damaged | None = None
    replacements: dict[str, list[tuple[int, Version | None]]] = field(default_factory=dict)
    """By an entry's number: each correction's position, and what it put in the entry's place."""
    corrections: dict[int, str] = field(default_factory=dict)
    """Their hashes, by position."""
    reaches: dict[int, int] = field(default_factory=dict)
    """The position of the earliest entry that each touches."""
    withdrawals: dict[int, Withdrawal] = field(default_factory=dict)

    @classmethod
    def of(cls, rows: Rows) -> Survey:
        survey = cls()
        # Public and secret entries are numbered apart, so an entry's number does not tell its position.
        positions: tuple[list[int], list[int]] = ([], [])
        try:
            for row in rows():
                if _REPLACES in row.data:
                    survey._note(row, positions)
                positions[b'"number":"s' in row.data[:150]].append(row.position)
                survey.length = row.position
        except Damaged as damage:
            survey.damage = damage
        return survey

    def standing(self, entry: Entry, as_of: int) -> Version | None:
        for withdrawal in self.withdrawals.values():
            if withdrawal.holds_at(as_of) and withdrawal.takes(
                entry.position, is_secret=is_secret(entry.number)
            ):
                return None
        for by, version in reversed(self.replacements.get(entry.number, ())):
            if by <= as_of:
                return version
        return None if entry.position in self.corrections else entry.version

    def _note(self, row: Row, positions: tuple[list[int], list[int]]) -> None:
        entry = Entry.from_row(row)

        def position_of(number: str) -> int:
            with suppress(IndexError, ValueError):
                return positions[is_secret(number)][int(number.removeprefix("s")) - 1]
            raise Damaged(row.position, [entry.number], Message("safety.fault.misfit"))

        for event in entry.version.events_for("mesa"):
            earliest = None
            if isinstance(event, EntryReplaced):
                earliest = position_of(event.entry)
                self.replacements.setdefault(event.entry, []).append((row.position, event.version))
            elif isinstance(event, ImportUndone):
                earliest, last = position_of(event.since), position_of(event.entry)
                self.withdrawals[row.position] = Withdrawal(
                    earliest, last, is_secret(event.entry), row.position
                )
            elif isinstance(event, UndoReverted) and (
                undone := self.withdrawals.get(position_of(event.entry))
            ):
                earliest, self.withdrawals[undone.by] = (
                    undone.first,
                    undone._replace(reverted_by=row.position),
                )
            if earliest:
                self.corrections[row.position] = row.hash
                self.reaches[row.position] = min(earliest, self.reaches.get(row.position, earliest))


class Fold:
    def __init__(self, survey: Survey) -> None:
        self.outline = Outline()
        self._survey = survey
        self._players = self._mesa = load_game(DEFAULT_GAME).state()
        self._accounts = {MESA.id}

    def state(self, view: View) -> State:
        """It changes with the next entry."""
        return self._mesa if view == "mesa" else self._players

    def add(self, row: Row) -> Entry:
        entry = Entry.from_row(row)
        try:
            self.outline.add(entry, row.hash)
            fits = (row.position in self.outline.corrections) == (row.position in self._survey.corrections)
            fault = self._evolve(entry) if fits else Message("safety.fault.misfit")
        except (*_MISFITS, StoreError):
            fault = Message("safety.fault.misfit")
        if fault:
            raise Damaged(row.position, [entry.number], fault)
        return entry

    def _evolve(self, entry: Entry) -> Message | None:
        number, secret = entry.number, is_secret(entry.number)
        version = self._survey.standing(entry, self._survey.length)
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
            if state.game.characters_hold_accounts:
                strangers = {key for key in strangers if key not in state.owners}
            if move.amount < 0 or strangers:
                return Message("safety.fault.move")
            if move.payer.id != MESA.id and (left := state.balance(move.payer, move.currency)) < 0:
                mine = (other for other in moves if other.currency == move.currency)
                change = sum(m.amount * ((m.payee == move.payer) - (m.payer == move.payer)) for m in mine)
                if change < 0 and not any(isinstance(event, Ruled) for event in events):
                    return Message("safety.fault.overdrawn", player=move.payer.name, balance=left)
        return None
