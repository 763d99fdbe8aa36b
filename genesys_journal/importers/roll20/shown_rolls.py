"""Rolls as a Roll20 page draws them: a block of dice, or a total with its dice in a tooltip."""

import re
from collections.abc import Iterator
from itertools import islice

from genesys_journal.importers.common import markup
from genesys_journal.importers.common.log import ChatRoll
from genesys_journal.importers.common.markup import Element
from genesys_journal.importers.common.totals import adds_up

from .rolls import Fall, face_shown, number, roll_of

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
    formula = next((part for part in message.find_all("formula") if not part.find("didroll")), None)
    typed = _ROLLING.sub("", TO_THE_GM.sub("", formula.text())) if formula else ""
    total = _total(message.find("rolled"))
    if total is None or not typed:
        return None
    falls = []
    for group in (message, *message.descendants()):
        dice = [die for die in group.children if isinstance(die, Element) and "diceroll" in die.classes]
        if dice:
            faces = [face_shown((die.find("didroll") or die).text()) for die in dice]
            dropped = [face for face, die in zip(faces, dice, strict=True) if "dropped" in die.classes]
            sides = _SIDES.search(dice[0].attributes["class"])
            falls.append(Fall(faces, dropped, int(sides[1]) if sides else None))
    if not falls:
        falls = [Fall([face_shown(die.text()) for die in message.find_all("didroll")], [])]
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
    tooltip = next(filter(None, map(result.attributes.get, _TOOLTIPS)), "")
    stated, equals, working = " ".join("".join(_marked(markup.parse(tooltip))).split()).rpartition(" = ")
    typed = _ROLLING.sub("", stated if equals else working)
    total = _total(result)
    if total is None or not typed:
        return None
    falls = _marked_falls(working)
    # Unmarked, a die cannot be told from a number that was typed in brackets.
    if equals and not falls and not _BRACKETED.search(typed):
        falls = _fudge_signs(working, typed) or _bare_falls(working)
    roll = roll_of(typed, total, falls, name)
    return roll if adds_up(roll) else None


def _total(shown: Element | None) -> int | float | None:
    found = _TOTAL.fullmatch(shown.text()) if shown else None
    return number(found[1]) if found else None


def _marked(element: Element) -> Iterator[str]:
    """The text, with marks around each die. Roll20 leaves a group's last die open, over its bracket."""
    for child in element.children:
        if isinstance(child, str):
            yield child
        elif "basicdiceroll" in child.classes:
            yield from (_DROPPED if "dropped" in child.classes else _KEPT, *_marked(child), _END)
        else:
            yield from _marked(child)


def _marked_falls(working: str) -> list[Fall]:
    falls = []
    for group in _BRACKETED.findall(working):
        if dice := _MARKED_FACE.findall(group):
            dropped = [face_shown(face) for mark, face in dice if mark == _DROPPED]
            falls.append(Fall([face_shown(face) for _, face in dice], dropped))
    return falls


def _fudge_signs(working: str, typed: str) -> list[Fall]:
    """Fudge faces with no plus between them, known by there being one sign to a die."""
    groups = [re.sub("[ ,]", "", group) for group in _BRACKETED.findall(working)]
    is_signs = not "".join(groups).strip("+-0")
    terms = [(int(count or 1), sides.lower()) for count, sides in _TERM.findall(typed)]
    if is_signs and terms == [(len(group), "f") for group in groups]:
        return [Fall(list(map(face_shown, group)), []) for group in groups]
    return []


def _bare_falls(working: str) -> list[Fall]:
    groups = [group.replace(" ", "") for group in _BRACKETED.findall(working)]
    if all(map(_BARE_FACES.fullmatch, groups)):
        return [Fall(list(map(face_shown, _BARE_FACE.findall(group))), []) for group in groups]
    return []
