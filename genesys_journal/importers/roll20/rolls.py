"""A Roll20 roll, from what was typed and the dice that fell."""

import re
from typing import NamedTuple

from genesys_journal.core import FUDGE
from genesys_journal.importers.common.log import ChatDice, ChatRoll

_LABEL = re.compile(r"(?<!\dt)\[([^\[\]]*+)\]")
_OPTION = re.compile(r"&\{[^{}]*+\}")
_DIE = re.compile(r"(?<![a-z])d(\d{1,9}|f|%|\()[a-z0-9!<>=]*+", re.I)
_NO_DICE = re.compile(r"(?<![\d.])0d\w++", re.I)
_TABLE = re.compile(r"\dt\[")
_MATHS = re.compile(r"(?:floor|ceil|round|abs|t\[[^\[\]]*+\]|[-+*/%(){},.!<>=0-9acdfhklmoprst])++", re.I)
_NOT_A_WORD = re.compile(r"[-+*/%(){}<>=0-9]|^(?:df|,)$", re.I)
_OPERATORS = "+-*/%,<>="
_PLACE = re.compile(r"\s*+\$\[\[([0-9]{1,6})\]\]\s*+")
_CRITICAL_FROM = re.compile(r"cs>([0-9]{1,2})")


class Fall(NamedTuple):
    """Dice thrown together. What the log says of their sides gives way to the formula's `dF`."""

    faces: list[int | float | None]
    dropped: list[int | float | None]
    sides: int | None = None


def has_dice(roll: ChatRoll) -> bool:
    """Sheets also use inline rolls for plain arithmetic, and 0d20 for a die that is not thrown."""
    return bool(roll.dice or _DIE.search(_NO_DICE.sub("", roll.formula)) or _TABLE.search(roll.formula))


def roll_of(typed: str, total: int | float, falls: list[Fall], name: str = "") -> ChatRoll:
    typed = _OPTION.sub("", typed)
    words = _LABEL.sub(" ", typed).split()
    length = depth = 0
    for index, word in enumerate(words):
        joins = not index or depth > 0 or words[index - 1][-1] in _OPERATORS or word[0] in _OPERATORS
        if index and not (joins and _MATHS.fullmatch(word) and (depth > 0 or _NOT_A_WORD.search(word))):
            break
        depth += sum(map(word.count, "({")) - sum(map(word.count, ")}"))
        if not index or word.strip(_OPERATORS):
            length = index + 1
    formula, comment = " ".join(words[:length]).rstrip(",:"), " ".join(words[length:]).lstrip("-–—:#\\, ")
    purposes = (" ".join(part.split()) for part in (name, comment, *_LABEL.findall(typed)))
    dice, dropped = [], list[int]()
    for fall, written in zip(falls, _sides_written(formula, len(falls)), strict=True):
        sides = written if written == FUDGE or fall.sides is None else fall.sides
        faces = tuple(face for face in fall.faces if isinstance(face, int))
        is_whole = faces and len(faces) == len(fall.faces)
        if sides is not None and is_whole and (sides != FUDGE or set(faces) <= {-1, 0, 1}):
            dice.append(ChatDice(sides, faces))
            dropped += [face for face in fall.dropped if isinstance(face, int)]
    purpose = ", ".join(dict.fromkeys(filter(None, purposes)))
    return ChatRoll(formula, total, tuple(dice), tuple(dropped), purpose)


def _sides_written(formula: str, count: int) -> list[int | None]:
    """The sides of each of `count` throws, where the formula leaves no doubt."""
    named: dict[str, int | None] = {"f": FUDGE, "%": 100, "(": None}
    sides = [named[word] if word in named else int(word) or None for word in _DIE.findall(formula.lower())]
    if len(sides) == count:
        return sides
    return [sides[0] if len(set(sides)) == 1 else None] * count


def settle(fields: dict[str, str], thrown: dict[int, ChatRoll]) -> None:
    """Takes out the throw that an advantage sets aside, and the critical damage of an ordinary hit."""
    places = {key: int(place[1]) for key, value in fields.items() if (place := _PLACE.fullmatch(value))}
    places = {key: index for key, index in places.items() if index in thrown}
    checks = [key for key in ("r1", "r2") if key in places]
    if len({places[key] for key in checks}) == 2 and ("advantage" in fields) != ("disadvantage" in fields):
        checks.sort(key=lambda key: thrown[places[key]].total, reverse="advantage" in fields)
        del fields[lost := checks.pop()]
        kept = places[checks[0]]
        thrown[kept] = thrown[kept].discarding(thrown.pop(places[lost]).dice[:1])
    if checks and not any(_may_be_critical(thrown[places[key]]) for key in checks):
        for key in places.keys() & {"crit1", "crit2"}:
            del fields[key]
            thrown.pop(places[key], None)


def _may_be_critical(roll: ChatRoll) -> bool:
    least = _CRITICAL_FROM.search(roll.formula)
    return not roll.dice or max(roll.dice[0].faces) >= (int(least[1]) if least else 20)
