"""What happens in a scene, as values: uses and their shifts, rolls, hits and creations."""

from __future__ import annotations

from collections.abc import Callable, Collection, Sequence
from dataclasses import replace
from typing import Literal

from genesys_journal.core import Frozen, Handle, Part, Throw
from genesys_journal.core.dice import CURVE, FUDGE
from genesys_journal.core.indexed import IndexedDict
from genesys_journal.games.common import ContestStatus
from .levels import INSIGNIFICANT, LEGENDARY, Level


class Shift(Frozen):
    """What one use, or one Consequence's Predicate, does to its target."""

    id: str
    source: Part
    amount: int
    """0 for a source in another Scale."""
    source_level: Level | None = None
    """Its sheet level at that moment. A Predicate has none."""
    reach: int | None = None
    """The rank that a ruling let it reach, beyond the source's own."""


class Working(Frozen):
    """A descriptor's level, with how it came about."""

    sheet: Level
    shifts: tuple[Shift, ...]
    pick: Level | None
    level: Level

    @classmethod
    def of(cls, sheet: Level, shifts: Sequence[Shift], pick: Level | None) -> Working:
        if not shifts:
            return cls(sheet, (), pick, sheet)
        predicates = sum(shift.amount for shift in shifts if shift.source_level is None)
        below, above = _extremes(sheet, shifts)
        if below and above:
            level = max(below, min(above, pick or sheet))
        else:
            level = below or above or _within_scale(sheet, shifts)
        return cls(sheet, tuple(shifts), pick, level.shifted(predicates))

    def plus(self, shift: Shift, pick: Level | None = None) -> Working:
        return Working.of(self.sheet, (*self.shifts, shift), pick or self.pick)

    def without(self, uses: Collection[str]) -> Working:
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


def _within_scale(sheet: Level, shifts: Sequence[Shift]) -> Level:
    total, bounds = sheet.rank, [sheet.rank]
    for shift in shifts:
        if shift.source_level:
            total += shift.amount
            bounds.append(shift.source_level.rank if shift.reach is None else shift.reach)
    return Level(sheet.scale, max(min(bounds), min(max(bounds), total)))


class Payment(Frozen):
    payer: Handle
    payee: Handle


class Use(Frozen):
    """An evocation or a compulsion that is in force."""

    entry: str
    target: Part
    shift: Shift
    compelled: bool
    payment: Payment | None
    used_by: tuple[str, ...] = ()
    """The entries whose rolls counted it."""
    locked_by: str = ""
    """The entry that answered or reworked the roll on its own line."""
    in_one_hand: bool = False
    """Whether one character had both the source and the target. It then holds only while one does."""


class Effort(Frozen):
    """One side of a roll."""

    descriptor: Part
    working: Working
    throw: Throw | None
    attempt: Level


class Blow(Frozen):
    """What an attack does if it gets through."""

    track: Part
    damage: Level
    direct: bool
    bypass: bool
    dealt_by: Part | None = None
    """The descriptor that gave the damage its level, unless a level was typed."""


THROWS = {Throw(FUDGE, (), total, physical=False): ways for total, ways in CURVE.items()}
"""Each sum of the four dice, with the ways in which it comes up."""
RollKind = Literal["test", "opposed", "attack", "defence", "auto", "impossible"]
Rework = Callable[[Working], Working]


class Roll(Frozen):
    entry: str
    kind: RollKind
    effort: Effort
    difficulty: Level
    success: bool
    intent: str = ""
    rival: Effort | None = None
    """The other side of an opposed test, or the descriptor that stood for the Difficulty."""
    diceless: bool = False
    track: Part | None = None
    """Where a success marks a Step."""
    blow: Blow | None = None
    """An attack's own, or the one that a defence answers."""

    @property
    def target(self) -> Handle:
        """Of an attack, or of the one that a defence answers."""
        assert self.blow
        return self.blow.track.owner

    @property
    def efforts(self) -> tuple[Effort, ...]:
        return (self.effort, self.rival) if self.rival else (self.effort,)

    @property
    def counts_dice(self) -> bool:
        """Dice never cross from one Scale to the next."""
        bar = self.rival.working.level if self.rival else self.difficulty
        is_rolled = self.kind not in ("auto", "impossible") and not self.diceless
        return is_rolled and self.effort.working.level.scale == bar.scale

    @property
    def rolling(self) -> tuple[Effort, ...]:
        """A descriptor that only stands for the Difficulty throws no dice."""
        return self.efforts if self.kind == "opposed" else (self.effort,)

    @property
    def lacks_dice(self) -> bool:
        return self.counts_dice and any(effort.throw is None for effort in self.rolling)

    def thrown(self, own: Throw | None, rivals: Throw | None = None) -> Roll:
        """With these dice, and not yet judged."""
        rival = self.rival and replace(self.rival, throw=rivals)
        return replace(self, effort=replace(self.effort, throw=own), rival=rival)

    def judged(self) -> Roll:
        """The roll with its Tentativas and its verdict worked out from its levels and its dice."""

        def attempted(effort: Effort) -> Effort:
            dice = effort.throw.total if effort.throw and self.counts_dice else 0
            return Effort(effort.descriptor, effort.working, effort.throw, effort.working.level.shifted(dice))

        effort, rival = attempted(self.effort), self.rival and attempted(self.rival)
        difficulty = rival.attempt if rival else self.difficulty
        success = {"auto": True, "impossible": False}.get(self.kind, effort.attempt >= difficulty)
        return replace(self, effort=effort, rival=rival, difficulty=difficulty, success=success)

    def reworked(self, rework: Rework, of: Part | None = None) -> Roll:
        """The roll, not yet judged again, with other levels for both sides, or for one descriptor."""

        def side(effort: Effort) -> Effort:
            is_meant = of in (None, effort.descriptor)
            return replace(effort, working=rework(effort.working)) if is_meant else effort

        return replace(self, effort=side(self.effort), rival=self.rival and side(self.rival))

    def without(self, use: str) -> Roll:
        return self.reworked(lambda working: working.without([use]))

    def outcome_as(self, other: Roll) -> Roll | None:
        """How it would have come out, with the same dice, had its levels been those of a reworking of it.

        None if it would then have needed dice that were never rolled.
        """
        if other.lacks_dice:
            return None
        # What a Consequence added to the Tentativa, it would have added anyway.
        raised = self.effort.attempt.rank - self.judged().effort.attempt.rank
        return other.judged().raised(raised) if raised else other.judged()

    def raised(self, levels: int) -> Roll:
        """With its Tentativa raised by a Consequence."""
        attempt = self.effort.attempt.shifted(levels)
        return replace(self, effort=replace(self.effort, attempt=attempt), success=attempt >= self.difficulty)


HitOutcome = Literal["marked", "harmless", "defeat", "broken", "exhausted", "overflow"]


class Hit(Frozen):
    entry: str
    aimed_at: Part
    track: Part
    """The one that took it, which may be armour."""
    level: Level
    outcome: HitOutcome
    """`overflow` finds no room on an owner who is defeated already."""
    stage: int | None = None
    dealt_by: Part | None = None


class Made(Frozen):
    """What a creation made."""

    kind: Literal["event", "element", "predicate", "modification"]
    text: str = ""
    scale_class: int | None = None
    element: Handle | None = None
    part: Part | None = None
    level: Level | None = None


class Creation(Frozen):
    entry: str
    creator: Handle
    made: Made
    subject: str
    scene: int
    status: ContestStatus = "standing"
    contesters: tuple[Handle, ...] = ()


class Creations(IndexedDict[Creation]):
    """By entry."""


class Action(Frozen):
    """What a character has announced, and has not yet rolled for."""

    owner: Handle
    text: str
