"""A Roll20 roll: from what was typed and the dice that fell, or as a page draws it."""

import re
from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple

from genesys_journal.core import FUDGE
from ..common.log import ChatDice, ChatRoll
from ..common.loose_json import number
from ..common.markup import Element, parse
from ..common.rolls import FUDGE_FACES, adds_up

_LABEL = re.compile(r"(?<!\dt)\[([^\[\]]*+)\]")
_OPTION = re.compile(r"&\{[^{}]*+\}")
_DIE = re.compile(r"(?<![a-z])d(\d{1,9}|f|%|\()[a-z0-9!<>=]*+", re.I)
_NO_DICE = re.compile(r"(?<![\d.])0d\w++", re.I)
_TABLE = re.compile(r"\dt\[")
_MATHS = re.compile(r"(?>(floor|ceil|round|abs|t\[[^\[\]]*+\]|[-+*/%(){},.!<>=0-9acdfhklmoprst])+)", re.I)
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


TO_THE_GM = re.compile(r"^\(To GM\) ?")
_TOOLTIPS = ("title", "original-title", "data-original-title")
_ROLLING = re.compile(r"^(?:rolling|rolando)\b ?", re.I)
_TOTAL = re.compile(r"(\S+)(?: success(?:es)?| sucessos?| match(?:es)?)?", re.I)
_SIDES = re.compile(r"\bd([1-9][0-9]{0,8})\b")
_TERM = re.compile(r"(?<![a-z0-9])([0-9]{0,6})d([0-9]|f(?![a-z]{3}))", re.I)
_BRACKETED = re.compile(r"\(([^()]*+)\)")
_BARE_FACE = re.compile(r"(-?[0-9]++|[-+])(?:\+|$)")
_BARE_FACES = re.compile(f"(?>(?:{_BARE_FACE.pattern})+)")
_KEPT, _DROPPED, _END = "\x01", "\x02", "\x03"
_MARKED_FACE = re.compile(f"([{_KEPT}{_DROPPED}])([^{_KEPT}-{_END}]*+){_END}?")


def block_roll(message: Element) -> ChatRoll | None:
    formula = next((part for part in message.find_all("formula") if not part.first("didroll")), None)
    typed = _ROLLING.sub("", TO_THE_GM.sub("", formula.line())) if formula else ""
    total = _total(message.first("rolled"))
    if total is None or not typed:
        return None
    falls = []
    for group in (message, *message.descendants()):
        if dice := [die for die in group if "diceroll" in die.classes]:
            faces = [_face((die.first("didroll") or die).line()) for die in dice]
            dropped = [face for face, die in zip(faces, dice, strict=True) if "dropped" in die.classes]
            sides = _SIDES.search(dice[0].get("class", ""))
            falls.append(Fall(faces, dropped, int(sides[1]) if sides else None))
    if not falls:
        falls = [Fall([_face(die.line()) for die in message.find_all("didroll")], [])]
    if len(falls) == 1:
        falls = _by_term(falls[0], typed)
    # The class names the picture, and a die that has none of its own borrows another's.
    written = roll_of(typed, total, [fall._replace(sides=None) for fall in falls])
    roll = written if len(written.dice) == len(falls) else roll_of(typed, total, falls)
    return roll if adds_up(roll) else None


def _by_term(fall: Fall, typed: str) -> list[Fall]:
    """Dice drawn in one row, shared out among the formula's terms if their numbers agree."""
    counts = [int(count or 1) for count, _ in _TERM.findall(typed)]
    if len(counts) < 2 or sum(counts) != len(fall.faces):
        return [fall]
    faces = iter(fall.faces)
    return [Fall(list(islice(faces, count)), [] if at else fall.dropped) for at, count in enumerate(counts)]


def inline_roll(result: Element, name: str) -> ChatRoll | None:
    tooltip = next(filter(None, map(result.get, _TOOLTIPS)), "")
    stated, equals, working = " ".join("".join(_marked(parse(tooltip))).split()).rpartition(" = ")
    typed = _ROLLING.sub("", stated if equals else working)
    total = _total(result)
    if total is None or not typed:
        return None
    falls = []
    for group in _BRACKETED.findall(working):
        if dice := _MARKED_FACE.findall(group):
            dropped = [_face(face) for mark, face in dice if mark == _DROPPED]
            falls.append(Fall([_face(face) for _, face in dice], dropped))
    # Unmarked, a die cannot be told from a number that was typed in brackets.
    if equals and not falls and not _BRACKETED.search(typed):
        falls = _unmarked_falls(working, typed)
    roll = roll_of(typed, total, falls, name)
    return roll if adds_up(roll) else None


def _face(shown: str) -> int | float | None:
    return FUDGE_FACES.get(shown.strip(), number(shown))


def _total(shown: Element | None) -> int | float | None:
    found = _TOTAL.fullmatch(shown.line()) if shown else None
    return number(found[1]) if found else None


def _marked(element: Element) -> Iterator[str]:
    """The text, with marks around each die. Roll20 leaves a group's last die open, over its bracket."""
    yield element.text or ""
    for child in element:
        if "basicdiceroll" in child.classes:
            yield from (_DROPPED if "dropped" in child.classes else _KEPT, *_marked(child), _END)
        else:
            yield from _marked(child)
        yield child.tail or ""


def _unmarked_falls(working: str, typed: str) -> list[Fall]:
    groups = [group.replace(" ", "") for group in _BRACKETED.findall(working)]
    # Fudge faces may have no plus between them, and are then known by there being one sign to a die.
    signs = [group.replace(",", "") for group in groups]
    terms = [(int(count or 1), sides.lower()) for count, sides in _TERM.findall(typed)]
    if not "".join(signs).strip("+-0") and terms == [(len(group), "f") for group in signs]:
        return [Fall(list(map(_face, group)), []) for group in signs]
    if all(map(_BARE_FACES.fullmatch, groups)):
        return [Fall(list(map(_face, _BARE_FACE.findall(group))), []) for group in groups]
    return []
