"""The books. Every movement goes from one account to another, so all accounts always sum to zero."""

from __future__ import annotations

from collections import Counter
from typing import Literal

from genesys_journal.errors import Refused
from genesys_journal.events import Event
from genesys_journal.language import Message
from genesys_journal.names import MESA, Handle
from genesys_journal.notation.command import Command
from genesys_journal.notation.keywords import ALL, THE_MESA, TO, Keyword
from genesys_journal.notation.reader import Reader
from genesys_journal.state import State
from genesys_journal.turn import Turn


class Transfer(Event):
    """The base of each game's own transfers, and all that the ledger's arithmetic reads."""

    currency: str
    payer: Handle
    payee: Handle
    amount: int
    cause: str
    about: str | None
    """The earlier entry that it answers, such as the creation that a payment defends."""

    def apply(self, state: State) -> None:
        for account, change in ((self.payer, -self.amount), (self.payee, self.amount)):
            state.balances[f"{self.currency}/{account.id}"] = state.balance(account, self.currency) + change

    def sentence(self) -> Message:
        direction = "gain" if self.payer == MESA else "payment" if self.payee == MESA else "between"
        return self._says(direction, reason=self.reason())

    def reason(self) -> Message:
        """The cause, in words."""
        return Message(f"{self.topic.partition('.')[0]}.event.cause.{self.cause}", about=self.about)


ContestStatus = Literal["standing", "contested", "withdrawn", "upheld", "overruled", "vetoed"]
FALLEN: tuple[ContestStatus, ...] = ("withdrawn", "overruled", "vetoed")


class ContestStep(Event):
    """The base of the events by which something that a player paid for is made, and then fought over."""

    creation: str
    """The number of the entry that made it."""
    status: ContestStatus
    players: tuple[Handle, ...]
    """Who took this step. Nobody means the Mesa."""
    subject: str
    """What was made, in the table's words."""

    def recalls(self) -> tuple[str, ...]:
        return (self.creation,)


def check_balances(turn: Turn[State]) -> None:
    """No line may leave a balance that it lowered below zero, judged once, after all of its movements."""
    changes: Counter[tuple[Handle, str]] = Counter()
    for event in turn.events:
        if isinstance(event, Transfer):
            changes[event.payer, event.currency] -= event.amount
            changes[event.payee, event.currency] += event.amount
    for (account, currency), change in changes.items():
        left = turn.state.balance(account, currency)
        if account != MESA and change < 0 and left < 0:
            turn.soft(
                "refusal.overdrawn", account=account, cost=-change, has=left - change, currency=currency
            )


class _WithTheMesa(Command):
    def __init__(self, line: Reader) -> None:
        self.player = None if line.accept(ALL) else line.name("player")
        self.amount = line.number(least=1)

    def players(self, turn: Turn[State]) -> list[Handle]:
        if self.player:
            return [turn.player(self.player)]
        state = turn.state
        present = [player.handle for player in state.players.values() if player.id not in state.absent]
        if not present:
            raise Refused("refusal.nobody_present")
        return present


class Grant(_WithTheMesa):
    verb = Keyword("grant", "conceder")

    def decide(self, turn: Turn[State]) -> None:
        for player in self.players(turn):
            turn.state.game.pay(turn, MESA, player, self.amount, "grant")


class Charge(_WithTheMesa):
    verb = Keyword("charge", "cobrar")

    def decide(self, turn: Turn[State]) -> None:
        for player in self.players(turn):
            turn.state.game.pay(turn, player, MESA, self.amount, "charge")


class TransferBetween(Command):
    verb = Keyword("transfer", "transferir")

    def __init__(self, line: Reader) -> None:
        self.payer = line.name("player")
        self.amount = line.number(least=1)
        line.require(TO)
        self.payee = None if line.accept(THE_MESA) else line.name("player")

    def decide(self, turn: Turn[State]) -> None:
        payer, payee = turn.player(self.payer), turn.player(self.payee) if self.payee else MESA
        if payer == payee:
            raise Refused("refusal.pays_self", self.payer.span, player=payer)
        turn.state.game.pay(turn, payer, payee, self.amount, "transfer")
