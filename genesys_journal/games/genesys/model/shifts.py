"""The arithmetic of uses: from a sheet level and its shifts to the level that is tested."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass

from genesys_journal.games.genesys.model.levels import INSIGNIFICANT, LEGENDARY, Level
from genesys_journal.model.names import Part


@dataclass(frozen=True, slots=True)
class Shift:
    """What one use, or one Consequence's Predicate, does to its target."""

    id: str
    source: Part
    amount: int
    """0 for a source in another Scale."""
    source_level: Level | None = None
    """Its sheet level at that moment. A Predicate has none."""
    reach: int | None = None
    """The rank that a ruling let it reach, beyond the source's own."""


@dataclass(frozen=True, slots=True)
class Working:
    """A descriptor's level, with how it came about."""

    sheet: Level
    shifts: tuple[Shift, ...]
    pick: Level | None
    level: Level

    @classmethod
    def of(cls, sheet: Level, shifts: Sequence[Shift], pick: Level | None) -> Working:
        predicates = sum(shift.amount for shift in shifts if shift.source_level is None)
        level = _across_scales(sheet, shifts, pick) or _within_scale(sheet, shifts)
        return cls(sheet, tuple(shifts), pick, level.shifted(predicates))

    def without(self, *uses: str) -> Working:
        return Working.of(self.sheet, [shift for shift in self.shifts if shift.id not in uses], self.pick)

    @property
    def choice(self) -> tuple[Level, Level] | None:
        """The two levels between which the Mesa picks, when sources pull from Scales on both sides."""
        below, above = _extremes(self.sheet, self.shifts)
        return (below, above) if below and above else None


def _extremes(sheet: Level, shifts: Sequence[Shift]) -> tuple[Level | None, Level | None]:
    scales = [sheet.scale, *(shift.source_level.scale for shift in shifts if shift.source_level)]
    below = Level(min(scales), LEGENDARY) if min(scales) < sheet.scale else None
    above = Level(max(scales), INSIGNIFICANT) if max(scales) > sheet.scale else None
    return below, above


def _across_scales(sheet: Level, shifts: Sequence[Shift], pick: Level | None) -> Level | None:
    below, above = _extremes(sheet, shifts)
    return max(below, min(above, pick or sheet)) if below and above else below or above


def _within_scale(sheet: Level, shifts: Sequence[Shift]) -> Level:
    total, bounds = sheet.rank, [sheet.rank]
    for shift in shifts:
        if shift.source_level:
            total += shift.amount
            bounds.append(shift.source_level.rank if shift.reach is None else shift.reach)
    return Level(sheet.scale, max(min(bounds), min(max(bounds), total)))
