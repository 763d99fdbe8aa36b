"""Dice: where chance comes from, and what is recorded of it."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass
from random import SystemRandom

from genesys_journal.errors import Refused
from genesys_journal.language import Voice

FUDGE = 0
FUDGE_FACES = {"+": 1, "0": 0, "-": -1}

Dice = Callable[[int], int]
"""Gives a number from 1 to its argument."""


@dataclass(frozen=True, slots=True)
class Throw:
    """Dice of one kind, as they fell. There are no faces when the table gave only their sum."""

    sides: int
    faces: tuple[int, ...]
    total: int
    physical: bool

    @property
    def notation(self) -> str:
        if not self.faces:
            return f"{self.total:+}"
        if self.sides == FUDGE:
            return "".join("0+-"[face] for face in self.faces)
        return " ".join(map(str, self.faces))

    def spoken(self, voice: Voice, style: str) -> str:
        spaced = self.sides == FUDGE and self.faces
        return f"[{' '.join(self.notation) if spaced else self.notation}]"


def system_dice(sides: int) -> int:
    return SystemRandom().randint(1, sides)


def no_dice(sides: int) -> int:
    """For a notation file read as a journal, which must tell the same story each time."""
    raise Refused("refusal.dice_not_given")


def roll_face(dice: Dice, sides: int) -> int:
    return dice(3) - 2 if sides == FUDGE else dice(sides)


class RememberedDice:
    """Gives the same faces after `rewind`, so that losing a race to append is never a second roll."""

    def __init__(self, source: Dice) -> None:
        self._source = source
        self._faces: dict[tuple[int, int], int] = {}
        self._rolled = 0

    def __call__(self, sides: int) -> int:
        self._rolled += 1
        if (self._rolled, sides) not in self._faces:
            self._faces[self._rolled, sides] = self._source(sides)
        return self._faces[self._rolled, sides]

    @property
    def faces(self) -> list[int]:
        return list(self._faces.values())

    def rewind(self) -> None:
        self._rolled = 0
