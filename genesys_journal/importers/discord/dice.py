"""What the answers of Discord's dice bots have in common."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field

from genesys_journal.core import FUDGE
from ..common.log import ChatDice, ChatRoll
from ..common.rolls import FUDGE_FACES, Fallen, roll_of

DICE = r"(?<![\w.])(?P<count>[0-9]{0,6})[dD](?P<sides>[0-9]{1,9}+|[fF](?![a-zA-Z])|%)"
TERM = re.compile(DICE)
_NUMBER = re.compile(r"[+-]?[0-9]{1,15}(\.[0-9]{1,20})?")
_FACE = re.compile(r"(-?[0-9]{1,9})(?:->[0-9>-]++)?")
_DECORATION = re.compile(r"[\s*_~`!\\]")
_FUDGE_FACES = FUDGE_FACES | {"+1": 1, "1": 1, "0": 0, "-1": -1}


class NotUnderstood(Exception):
    """A line has the shape of a roll, but its total or its faces cannot be read."""


@dataclass
class Answer:
    """A bot's text, parted into rolls and the lines of Markdown that they do not tell."""

    rolls: list[ChatRoll] = field(default_factory=list)
    lines: list[str] = field(default_factory=list)
    unread: int = 0
    roller: str = ""

    @property
    def is_roll(self) -> bool:
        return bool(self.rolls or self.unread)

    @contextmanager
    def reading(self, line: str) -> Iterator[None]:
        """Keeps the line as text if it is not understood."""
        try:
            yield
        except NotUnderstood:
            self.lines.append(line)
            self.unread += 1


def stated_roll(formula: str, total: str, dice: list[Fallen], purpose: str) -> ChatRoll:
    return roll_of(tidy(formula), total_of(total), dice, purpose)


def total_of(text: str) -> int | float:
    number = _NUMBER.fullmatch(text.replace("`", "").replace("*", "").strip())
    if not number:
        raise NotUnderstood
    value = float(number[0])
    return int(value) if value.is_integer() else value


def sides_of(term: re.Match[str]) -> int:
    """The sides of a match of DICE."""
    sides = term["sides"].lower().replace("%", "100")
    if not sides.strip("0"):
        raise NotUnderstood
    return FUDGE if sides == "f" else int(sides)


def fallen(listed: str, sides: int, *, struck: bool = False) -> Fallen:
    """The dice of a list such as `**6**, 4, ~~2~~`, and those of its faces that are struck out."""
    faces, dropped = [], []
    for item in listed.split(",") if listed or not sides else ():
        faces.append(_face(_DECORATION.sub("", item), sides))
        strikes = item.count("~~")
        if struck or strikes:
            dropped.append(faces[-1])
        struck ^= strikes % 2 == 1
    return Fallen(ChatDice(sides, tuple(faces)), tuple(dropped))


def _face(shown: str, sides: int) -> int:
    if not sides and shown in _FUDGE_FACES:
        return _FUDGE_FACES[shown]
    if sides and (face := _FACE.fullmatch(shown)):
        return int(face[1])
    raise NotUnderstood


def tidy(formula: str) -> str:
    return " ".join(formula.replace("\\", "").replace("~~", "").replace("`", "").split())
