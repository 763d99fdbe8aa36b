"""How one person's dice compare with fair ones."""

from collections import Counter
from dataclasses import dataclass, field
from math import comb, erfc, exp, sqrt
from typing import Literal

from genesys_journal.core import FUDGE
from genesys_journal.core.dice import CURVE, OUTCOMES
from .deeds import Person

ENOUGH = 30
"""With fewer throws, it is too soon to call dice fair."""
UNUSUAL, SUSPECT = 0.05, 0.01
_MOST_COUNTED_EXACTLY = 400
_FUDGE_FACES = 3

Verdict = Literal["too_few", "ordinary", "unusual", "high", "low", "misshapen"]


@dataclass(slots=True)
class Luck:
    """One person's dice of one kind. Four Fudge dice are taken together, and any others one by one."""

    who: Person
    physical: bool
    sides: int
    is_curve: bool
    throws: int = 0
    total: int = 0
    sums: Counter[int] = field(default_factory=Counter)
    """How often each sum of 4dF came up."""

    @property
    def name(self) -> str:
        return "4dF" if self.is_curve else f"d{self.sides or 'F'}"

    @property
    def average(self) -> float:
        return self.total / self.throws

    @property
    def expected(self) -> float:
        return 0.0 if self.sides == FUDGE else (self.sides + 1) / 2

    @property
    def margin(self) -> float:
        """About how far from `expected` the average of fair dice stays, 19 times in 20."""
        return 1.96 * self._deviation / self.throws

    @property
    def chance(self) -> float:
        """That fair dice would end at least this far from `expected`, on either side."""
        dice, faces = self._dice, self.sides or _FUDGE_FACES
        distance = abs(self.total - self.expected * self.throws)
        if distance == 0:
            return 1.0
        if dice > _MOST_COUNTED_EXACTLY:
            return erfc((distance - 0.5) / self._deviation / sqrt(2))
        # With faces numbered from 0, count the ways to make `low` or less, by inclusion and exclusion.
        low = round(dice * (faces - 1) / 2 - distance)
        ways = sum(
            (-1) ** over * comb(dice, over) * comb(low - over * faces + dice, dice)
            for over in range(low // faces + 1)
        )
        return float(2 * ways / faces**dice)

    def verdict(self, among: int) -> Verdict:
        """Among many sets of dice one is bound to look odd, so the bar rises with their number."""
        chance = self.chance
        if chance * among < SUSPECT:
            return "high" if self.average > self.expected else "low"
        if self.is_curve and self.throws >= ENOUGH and self._chance_of_shape() * among < SUSPECT:
            return "misshapen"
        if chance < UNUSUAL:
            return "unusual"
        return "ordinary" if self.throws >= ENOUGH else "too_few"

    def _chance_of_shape(self) -> float:
        """Pearson's test, with the sums from ±2 outwards pooled so that each of five groups expects five."""
        groups = ((-4, -3, -2), (-1,), (0,), (1,), (2, 3, 4))
        half = 0.0
        for group in groups:
            due = self.throws * sum(CURVE[total] for total in group) / OUTCOMES
            half += (sum(self.sums[total] for total in group) - due) ** 2 / due / 2
        return exp(-half) * (1 + half)

    @property
    def _dice(self) -> int:
        return self.throws * (4 if self.is_curve else 1)

    @property
    def _deviation(self) -> float:
        return sqrt(self._dice * ((self.sides or _FUDGE_FACES) ** 2 - 1) / 12)
