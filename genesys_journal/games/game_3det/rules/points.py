"""Pontos de Ação and Pontos de Mana: the one event by which they move."""

from __future__ import annotations

from genesys_journal.games.game_3det.model.state import VictoryTurn
from genesys_journal.model.names import MESA, Handle
from genesys_journal.table.ledger import Transfer


class PointsMoved(Transfer):
    topic = "3det.points_moved.v1"


def pay(currency: str, turn: VictoryTurn, payer: Handle, payee: Handle, amount: int, cause: str) -> None:
    if amount:
        turn.emit(
            PointsMoved(currency=currency, payer=payer, payee=payee, amount=amount, cause=cause, about=None)
        )


def adjust(currency: str, turn: VictoryTurn, who: Handle, change: int, cause: str) -> None:
    """Against the Mesa's account, either way."""
    pay(currency, turn, *((MESA, who) if change > 0 else (who, MESA)), abs(change), cause)
