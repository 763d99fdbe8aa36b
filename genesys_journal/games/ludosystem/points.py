"""Pontos Lúdicos: the one event by which they move."""

from genesys_journal.core import MESA, Handle, Part
from genesys_journal.games.common import Transfer

from .sheet import PL
from .state import LudoState, LudoTurn

ASPECT_COST = 1


class PointsTransferred(Transfer):
    topic = "ludosystem.points_transferred.v1"
    on: Part | None
    """The die, Façanha or Aspecto that they were spent on."""


def pay(
    turn: LudoTurn, payer: Handle, payee: Handle, amount: int, cause: str, on: Part | None = None
) -> None:
    if amount and payer != payee:
        turn.emit(
            PointsTransferred(
                currency=PL, payer=payer, payee=payee, amount=amount, cause=cause, about=None, on=on
            )
        )


def spend(turn: LudoTurn, player: Handle | None, amount: int, cause: str, on: Part | None = None) -> None:
    """The Narrador's characters have no player, and what they spend moves nothing."""
    pay(turn, player or MESA, MESA, amount, cause, on)


def starting_balance(state: LudoState) -> int:
    return int(state.contract.get("starting-points", 0))
