"""Pontos de Personagem: what a character may spend on a sheet, and what it has spent."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass

from genesys_journal.games.game_3det.model.sheet import DISADVANTAGES
from genesys_journal.games.game_3det.model.state import VictoryState, VictoryTurn
from genesys_journal.games.game_3det.model.words import POINTS
from genesys_journal.model.names import is_secret
from genesys_journal.model.state import Owner
from genesys_journal.notation.command import Command
from genesys_journal.notation.reader import Reader
from genesys_journal.sheetkit import COUNTERS, Stat
from genesys_journal.table.cast import OwnerEvent

NOVICE_POINTS, NOVICE_DISADVANTAGES = 10, 2


@dataclass(frozen=True, slots=True)
class Spending:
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


VERBS = (Points,)
