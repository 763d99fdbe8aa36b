"""A fold of the whole journal from its first row. It trusts no snapshot, and checks the books as it goes."""

from __future__ import annotations

from typing import cast

from genesys_journal.errors import Damaged, StoreError
from genesys_journal.games import DEFAULT_GAME, load_game
from genesys_journal.language import Message
from genesys_journal.model.entries import Entry, View
from genesys_journal.model.events import Event
from genesys_journal.model.names import MESA, is_secret
from genesys_journal.model.state import State, evolve
from genesys_journal.recording.deciding import Ruled
from genesys_journal.safety.survey import Survey
from genesys_journal.store.rows import Row
from genesys_journal.table.ledger import Transfer
from genesys_journal.timeline.outline import Outline

_MISFITS = (LookupError, ValueError, TypeError, AttributeError, AssertionError, StopIteration)
"""What applying an event that no line could have made may raise."""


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
