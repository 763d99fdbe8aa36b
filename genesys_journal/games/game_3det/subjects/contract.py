"""What the group agrees on: the budget of the players' characters."""

from __future__ import annotations

from genesys_journal.games.game_3det.model.sheet import DISADVANTAGES
from genesys_journal.games.game_3det.model.state import VictoryState, VictoryTurn
from genesys_journal.games.game_3det.model.words import POINTS
from genesys_journal.games.game_3det.subjects.budget import NOVICE_DISADVANTAGES
from genesys_journal.model.events import Event
from genesys_journal.notation.command import Command
from genesys_journal.notation.reader import Reader


class BudgetAgreed(Event):
    topic = "3det.budget_agreed.v1"
    points: int
    disadvantages: int

    def apply(self, state: VictoryState) -> None:
        state.set_contract("points", str(self.points))
        state.set_contract("disadvantages", str(self.disadvantages))


class AgreeBudget(Command):
    verb = POINTS

    def __init__(self, line: Reader) -> None:
        self.points = line.number()
        self.disadvantages = line.number() if line.accept(DISADVANTAGES.verb) else NOVICE_DISADVANTAGES

    def decide(self, turn: VictoryTurn) -> None:
        turn.emit(BudgetAgreed(points=self.points, disadvantages=self.disadvantages))


SETTINGS = (AgreeBudget,)
