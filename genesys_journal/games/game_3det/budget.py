"""Pontos de Personagem: the budget that the group agrees on, and what a character has spent of it."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager

from genesys_journal.core import Event, Frozen, Owner, is_secret
from genesys_journal.games import Command
from genesys_journal.games.common import OwnerEvent
from genesys_journal.games.sheetkit import COUNTERS, Stat
from genesys_journal.notation import Reader
from .sheet import DISADVANTAGES, POINTS
from .state import VictoryState, VictoryTurn

NOVICE_POINTS = 10
NOVICE_DISADVANTAGES = 2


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


class Spending(Frozen):
    spent: int
    budget: int | None
    """The Mesa's characters have none, unless they are given one."""
    disadvantages: int
    most_disadvantages: int

    @property
    def allowance(self) -> int:
        return (self.budget or 0) + min(self.disadvantages, self.most_disadvantages)

    @property
    def overspent(self) -> int:
        return 0 if self.budget is None else max(0, self.spent - self.allowance)

    @property
    def excess_disadvantages(self) -> int:
        return 0 if self.budget is None else max(0, self.disadvantages - self.most_disadvantages)


def spending(state: VictoryState, owner: Owner, stats: Iterable[Stat] | None = None) -> Spending:
    """On these parts of the sheet, or else on those that are as public as the character."""
    if stats is None:
        stats = (stat for stat in state.stats(owner.handle) if is_secret(stat.id) == is_secret(owner.id))
    priced = [stat for stat in stats if stat.section != COUNTERS.key]
    archetype = state.archetypes.get(owner.id)
    agreed = int(state.contract.get("points", NOVICE_POINTS)) if owner.keeper else None
    return Spending(
        sum(s.number for s in priced if s.section != DISADVANTAGES.key)
        + (archetype.cost if archetype else 0),
        state.budgets.get(owner.id, agreed),
        sum(abs(stat.number) for stat in priced if stat.section == DISADVANTAGES.key),
        int(state.contract.get("disadvantages", NOVICE_DISADVANTAGES)),
    )


@contextmanager
def within_budget(turn: VictoryTurn, owner: Owner) -> Iterator[None]:
    """Only what makes matters worse is refused, so that one ruling does not call for another."""
    before = spending(turn.state, owner, turn.state.stats(owner.handle))
    yield
    after = spending(turn.state, owner, turn.state.stats(owner.handle))
    if after.overspent > before.overspent:
        turn.soft("3det.refusal.over_budget", who=owner.handle, it=after)
    if after.excess_disadvantages > before.excess_disadvantages:
        turn.soft("3det.refusal.disadvantages", who=owner.handle, it=after)


class BudgetGiven(OwnerEvent):
    topic = "3det.budget_given.v1"
    points: int

    def apply(self, state: VictoryState) -> None:
        state.budgets[self.owner.id] = self.points


class Points(Command):
    verb = POINTS

    def __init__(self, line: Reader) -> None:
        self.who = line.owner()
        self.points = line.number()

    def decide(self, turn: VictoryTurn) -> None:
        turn.emit(BudgetGiven(owner=turn.character(self.who).handle, points=self.points))
