"""Rolls as a Roll20 page draws them: a block of dice, or a total with its dice in a tooltip."""

import re
from collections.abc import Iterator
from itertools import islice

from genesys_journal.importers.common.log import ChatRoll
from genesys_journal.importers.common.loose_json import number
from genesys_journal.importers.common.markup import Element, parse
from genesys_journal.importers.common.rolls import FUDGE_FACES, adds_up
from .rolls import Fall, roll_of

TO_THE_GM = re.compile(r"^\(To GM\) ?")
_TOOLTIPS = ("title", "original-title", "data-original-title")
_ROLLING = re.compile(r"^(?:rolling|rolando)\b ?", re.I)
_TOTAL = re.compile(r"(\S+)(?: success(?:es)?| sucessos?| match(?:es)?)?", re.I)
_SIDES = re.compile(r"\bd([1-9][0-9]{0,8})\b")
_TERM = re.compile(r"(?<![a-z0-9])([0-9]{0,6})d([0-9]|f(?![a-z]{3}))", re.I)
_BRACKETED = re.compile(r"\(([^()]*+)\)")
_BARE_FACE = re.compile(r"(-?[0-9]++|[-+])(?:\+|$)")
_BARE_FACES = re.compile(f"(?:{_BARE_FACE.pattern})++")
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
