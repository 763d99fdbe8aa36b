"""A fold of the whole journal from its first row. It trusts no snapshot, and checks the books as it goes."""

from __future__ import annotations

from contextlib import suppress
from dataclasses import dataclass, field
from typing import cast

from genesys_journal.core import MESA, Damaged, Event, Message, Row, State, StoreError, evolve, is_secret
from genesys_journal.core.entries import Entry, Version, View
from genesys_journal.core.registry import DEFAULT_GAME
from genesys_journal.games import load_game
from genesys_journal.games.common import Transfer
from genesys_journal.journal.recording.deciding import Ruled
from genesys_journal.journal.timeline.corrections import EntryReplaced, ImportUndone, UndoReverted
from genesys_journal.journal.timeline.index import LogIndex, UndoneImport

from .chain import Rows

_MISFITS = (LookupError, ValueError, TypeError, AttributeError, AssertionError, StopIteration)
"""What applying an event that no line could have made may raise."""


class Fold:
    def __init__(self, survey: FirstPass) -> None:
        self.index = LogIndex()
        self._survey = survey
        self._players = self._mesa = load_game(DEFAULT_GAME).state()
        self._accounts = {MESA.id}

    def state(self, view: View) -> State:
        """It changes with the next entry."""
        return self._mesa if view == "mesa" else self._players

    def add(self, row: Row) -> Entry:
        entry = Entry.from_row(row)
        try:
            self.index.add(entry, row.hash)
            fits = (row.position in self.index.corrections) == (row.position in self._survey.corrections)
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


_REPLACES = EntryReplaced.topic.rpartition(".")[0].encode()


@dataclass
class FirstPass:
    """What must be known before folding: how far the rows are sound, and what the corrections did."""

    length: int = 0
    damage: Damaged | None = None
    replacements: dict[str, list[tuple[int, Version | None]]] = field(default_factory=dict)
    """By an entry's number: each correction's position, and what it put in the entry's place."""
    corrections: dict[int, str] = field(default_factory=dict)
    """Their hashes, by position."""
    reaches: dict[int, int] = field(default_factory=dict)
    """The position of the earliest entry that each touches."""
    withdrawals: dict[int, UndoneImport] = field(default_factory=dict)

    @classmethod
    def of(cls, rows: Rows) -> FirstPass:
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
                self.withdrawals[row.position] = UndoneImport(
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
