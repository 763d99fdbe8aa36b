"""Pontos Lúdicos: the one event by which they move, and what the audit says of it."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from genesys_journal.games.ludosystem.state import LudoState, LudoTurn
from genesys_journal.language import Message
from genesys_journal.model.events import Event
from genesys_journal.model.names import MESA, Handle, Part
from genesys_journal.rules.accounting import Accounting, Effect, Rule
from genesys_journal.table.ledger import Transfer
from genesys_journal.timeline.steps import Step

PL = "PL"
_SPENDS = frozenset({"d20", "feat", "aspect", "riddle", "death_test"})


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


def _words(transfer: Transfer, events: Sequence[Event]) -> Message:
    assert isinstance(transfer, PointsTransferred)
    return Message(f"ludosystem.books.words.{transfer.cause}", on=transfer.on)


def _rules(transfer: Transfer, events: Sequence[Event]) -> Iterator[Rule]:
    is_house = transfer.cause in ("start", "grant", "charge", "d20", "feat", "aspect")
    yield Rule(Message(f"ludosystem.books.rule.{transfer.cause}", amount=transfer.amount), is_house)


def _effects(step: Step, later: Iterator[Step]) -> Iterator[Effect]:
    if any(isinstance(event, Transfer) and event.cause in _SPENDS for event in step.events):
        bought = (e for e in step.events if e.topic.startswith("ludosystem.") and not isinstance(e, Transfer))
        yield from (Effect(step.number, event.sentence()) for event in bought)


ACCOUNTING = Accounting(words=_words, rules=_rules, effects=_effects)
