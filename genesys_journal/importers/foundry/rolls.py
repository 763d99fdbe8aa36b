"""Foundry's rolls, as it stores them and as a card draws them, and what else a card shows or hides."""

import re
import reprlib
from collections.abc import Iterator, Sequence
from copy import deepcopy
from dataclasses import dataclass, field
from typing import Any
from urllib.parse import unquote

from genesys_journal.core import FUDGE
from ..common.log import ChatDice, ChatRoll
from ..common.loose_json import Record, decoded, number, string, within
from ..common.markup import Element, parse
from ..common.rolls import FUDGE_FACES, Fallen, adds_up, roll_of

# Pools and functions have `rolls`, parentheses a `roll`, and Pathfinder's damage the next three.
# From v12 a die's number and faces may be rolled too.
_INNER = ("rolls", "roll", "term", "operands", "die", "number", "faces")
_PARENTHESES = ("ParentheticalTerm", "FunctionTerm", "MathTerm")
_DEEPEST = 40
_LONGEST_UNREAD = 200
_LONE_DIE = re.compile(r"(?<![\d.])1d")


def listed(value: object) -> list[Any]:
    if isinstance(value, list):
        return value
    return [value] if value else []


def fallen_dice(sides: object, results: Sequence[tuple[object, bool]]) -> list[Fallen]:
    """From each face and whether it was dropped. Nothing for a coin, or whatever else is no numbered die."""
    faces = [face for value, _ in results if isinstance(face := number(value), int)]
    if not isinstance(sides, int) or not faces or len(faces) < len(results):
        return []
    if not all(1 <= face <= sides if sides else abs(face) <= 1 for face in faces):
        return []
    dropped = tuple(face for face, (_, is_dropped) in zip(faces, results, strict=True) if is_dropped)
    return [Fallen(ChatDice(sides, tuple(faces)), dropped)]


def spelling(formula: str) -> str:
    """The same for a formula as it was typed and as Foundry writes it."""
    return _LONE_DIE.sub("d", "".join(formula.casefold().split()))


def only_restates(text: str, rolls: Sequence[ChatRoll]) -> bool:
    """Whether the text is only a total or a formula, which is what Foundry gives a roll as its content."""
    if not rolls:
        return False
    if (stated := number(text)) is not None:
        totals = [roll.total for roll in rolls]
        if any(abs(stated - total) < 1e-6 for total in (*totals, sum(totals))):
            return True
    return text == "undefined" or spelling(text) in {spelling(roll.formula) for roll in rolls}


def roll_data(record: Record) -> list[object]:
    return [roll for roll in listed(record.get("rolls") or record.get("roll")) if roll]


def stored_roll(stored: object) -> ChatRoll | str:
    """The roll, whose purpose is still HTML, or else the text that stands for it."""
    data = decoded(stored)
    formula = string(within(data, "formula") or within(data, "_formula"))
    total = number(data.get("total", data.get("_total"))) if isinstance(data, dict) else None
    if total is None or not formula.strip():
        return _as_text(formula, stored)
    return roll_of(formula, total, list(_dice_in(data, 0)), string(data, "options", "flavor"))


def hides_its_working(stored: object) -> bool:
    """Pathfinder then shows players nothing of a roll but its total."""
    return within(decoded(stored), "options", "showBreakdown") is False


def is_of_fate_core(stored: object) -> bool:
    terms = listed(within(decoded(stored), "terms"))
    return any(within(term, "options", "sfx", "id") == "fate4df" for term in terms)


def fatex_roll(data: object, stated: int | float | None) -> ChatRoll | str:
    """FateX keeps the total only in the card's HTML. Without that, it is the sum that the card would show."""
    name = string(data, "name")
    faces = [number(face) for face in listed(within(data, "faces"))]
    rank, bonus = (number(within(data, key) or 0) for key in ("rank", "bonus"))
    whole = [face for face in faces if isinstance(face, int)]
    if not whole or whole != faces or rank is None or bonus is None:
        return _as_text(name, data)
    if within(data, "options", "rollmode") == "1d6-1d6" and len(whole) == 2:
        formula, sides, rolled = "1d6 - 1d6", 6, whole[0] - whole[1]
    else:
        formula, sides, rolled = f"{len(whole)}dF", FUDGE, sum(whole)
    formula += "".join(f" {'-' if part < 0 else '+'} {abs(part)}" for part in (rank, bonus) if part)
    total = rolled + rank + bonus if stated is None else stated
    return roll_of(formula, total, fallen_dice(sides, [(face, False) for face in whole]), name)


def _as_text(name: str, stored: object) -> str:
    if name.strip():
        return name
    return (stored if isinstance(stored, str) else reprlib.repr(stored))[:_LONGEST_UNREAD]


def _dice_in(node: object, depth: int) -> Iterator[Fallen]:
    if isinstance(node, str) and node.startswith('{"'):
        node = decoded(node)
    if not isinstance(node, dict) or depth > _DEEPEST:
        return
    terms = [(term, list(_dice_in(term, depth + 1))) for term in listed(node.get("terms"))]
    # Up to v11 the dice of a parenthesis move to `dice`. Those that a term has kept must not count twice.
    kept = {each for term, dice in terms if within(term, "class") in _PARENTHESES for each in dice}
    yield from (each for each in _dice_under(node, "dice", depth + 1) if each not in kept)
    yield from (each for _, dice in terms for each in dice)
    yield from (each for key in _INNER if key in node for each in _dice_under(node, key, depth + 1))
    if "faces" in node or node.get("class") == "FateDie":
        yield from _die(node)


def _dice_under(node: Record, key: str, depth: int) -> Iterator[Fallen]:
    verdicts = listed(node.get("results")) if key == "rolls" else []
    for index, child in enumerate(listed(node.get(key))):
        lost_in_a_pool = index < len(verdicts) and _is_dropped(verdicts[index])
        for each in _dice_in(child, depth):
            yield Fallen(each.dice, each.dice.faces) if lost_in_a_pool else each


def _die(term: Record) -> list[Fallen]:
    kind, faces = string(term.get("class")), term.get("faces")
    if kind == "Coin":
        return []
    sides = number(faces) or number(within(decoded(faces), "total")) or None
    # Before v0.7, whose worlds still hold such rolls, a die had `rolls[].roll`.
    key, results = ("result", term["results"]) if "results" in term else ("roll", term.get("rolls"))
    return fallen_dice(
        FUDGE if "Fate" in kind or faces in ("f", "F") else sides,
        [(within(result, key), _is_dropped(result)) for result in listed(results)],
    )


def _is_dropped(result: object) -> bool:
    return within(result, "active") is False or any(within(result, key) for key in ("discarded", "rerolled"))


# The classes with which systems and modules hide a part of a public card, always or by a setting.
_NOT_FOR_PLAYERS = re.compile(
    r"""(?:^|[-_])(?:gm|GM)(?![a-z])
      | (?i:(?:^|[-_])(?:[gd]m|owner|keeper)[-_]?(?:only|secret|notes?|info|visible)(?![a-z]))
      | (?i:only[-_]?[gd]m|-gm$)
      | ^midi-qol-(?:npc-ac|npc-save-|saveDC|save-tooltip)
      | ^polyglot-journal""",
    re.VERBOSE,
)
_LABELLED_LINK = re.compile(r"@\w+\[[^\[\]]*\]\{([^{}]*)\}")
_OLD_ESCAPE = re.compile(r"%u([0-9A-Fa-f]{4})")
_LAYOUT = frozenset({"div", "table", "header", "footer", "section", "article", "h1", "h2", "h3", "h4"})
_DIE_CLASS = re.compile(r"d(\d{1,9})")
_DICE = re.compile(r"(?<![a-z])d(?:\d|[a-z%](?![a-z]{3})|\()", re.I)
_OUTCOME = re.compile(r"(?:dice|roll)[-_]*(?:total|result)|^dice-rolls?$", re.I)
_WORKING = ("dice", "dice-rolls", "part-header", "part-formula", "part-total")


def shown_and_hidden(html: str) -> tuple[Element, Element]:
    """What every player sees of it, and what Foundry hides from some of them."""
    shown = parse(html)
    hidden = shown.take_if(_is_secret)
    # midi-qol gives each target two names, which differ only for one in disguise.
    if len(hidden):
        known = {name.line() for name in shown.find_all("midi-qol-playerTokenName")}
        hidden.take_if(lambda part: part.has("midi-qol-gmTokenName") and part.line() in known)
    return shown, hidden


def _is_secret(element: Element) -> bool:
    if not element.attrib:
        return False
    classes = element.classes
    return (
        ("secret" in classes and "revealed" not in classes)
        or element.get("data-visibility", "all") not in ("all", "")
        or (element.is_concealed and "dice-tooltip" not in classes)  # That one is only folded.
        or any(_NOT_FOR_PLAYERS.search(name) for name in classes)
    )


def words(element: Element) -> str:
    return with_link_labels(element.lines())


def with_link_labels(text: str) -> str:
    """`@UUID[Actor.x]{Iara}` as Foundry shows it: Iara."""
    return _LABELLED_LINK.sub(lambda link: link[1], text)


def is_laid_out(element: Element) -> bool:
    """Whether it has the styled blocks of a template, which nobody types into the chat."""
    blocks = (part for part in element.descendants() if part.name in _LAYOUT)
    return any(block.classes and not block.has("secret") for block in blocks)


def inline_rolls(element: Element) -> Iterator[ChatRoll | str]:
    """One without `data-roll` is only a button that offers a roll."""
    for link in element.find_all("inline-roll"):
        if escaped := link.get("data-roll"):
            yield stored_roll(_unescaped(escaped))


def _unescaped(escaped: str) -> str:
    # Older versions use JavaScript's `escape`, which writes Latin-1 and %uXXXX.
    escaped = _OLD_ESCAPE.sub(r"\\u\1", escaped)
    try:
        return unquote(escaped, errors="strict")
    except UnicodeDecodeError:
        return unquote(escaped, encoding="latin-1")


@dataclass
class DrawnRolls:
    """What has been taken out of a card's words."""

    stored: list[ChatRoll]
    rolls: list[ChatRoll] = field(default_factory=list)
    discarded: list[ChatDice] = field(default_factory=list)
    """The dice of throws that a reroll or an advantage set aside."""
    unread: int = 0

    def take_from(self, card: Element) -> None:
        card.take("die-icon")  # Better Rolls repeats the face beside the total.
        discarded = card.take_if(lambda part: any(name.endswith("reroll-discard") for name in part.classes))
        self.discarded += (each.dice for each in _fallen(discarded))
        for save in card.find_all("midi-qol-save-tooltip"):  # A target's roll, and not the speaker's.
            save.rewrite(save.line())
        seen = set()
        for block in card.find_all("dice-roll"):
            # Lancer draws its one throw of damage again for each target. Attacks are thrown one by one.
            if "lancer-dice-roll" in block.classes and not block.first("d20"):
                look = (block.line(), *(name for part in block.descendants() for name in part.classes))
                if look in seen:
                    block.rewrite("")
                seen.add(look)
            self._take(block)
            if not block.line():
                block.attrib.clear()

    def _take(self, block: Element) -> None:
        # Better Rolls draws a critical hit's damage in two parts, with its kind beside them.
        damage = block.find_all("red-base-damage") + block.find_all("red-crit-damage")
        totals = damage or block.find_all("dice-total")
        formula = ""
        if drawn_formula := block.first("dice-formula"):
            bare = deepcopy(drawn_formula)
            bare.take("dice-total")
            formula = bare.line()
        if totals and formula and not _DICE.search(formula):
            if formula == totals[0].line():  # A flat number is no roll, and is said once.
                totals[0].rewrite("")
            for part in (block, *block.descendants()):
                part.attrib.clear()
            return
        unread = 0
        for stated, fallen in zip(totals, _shared_out(block, len(totals)), strict=True):
            total = number(stated.line())
            roll = roll_of(formula, total, fallen) if total is not None else None
            if "ignored" in stated.classes:
                self.discarded += (each.dice for each in fallen[:1])
            elif roll and formula and adds_up(roll):
                self.rolls.append(roll)
            elif all(total != each.total for each in self.stored):
                unread += 1
                continue
            stated.rewrite("")
        self.unread += unread
        if totals and not unread:
            block.take_if(lambda part: part is drawn_formula or part.has(*_WORKING))


def looks_like_a_roll(card: Element) -> bool:
    outcomes = (part for part in card.descendants() if any(map(_OUTCOME.search, part.classes)))
    return any(re.search(r"\d", part.line()) for part in outcomes)


def _shared_out(block: Element, totals: int) -> list[list[Fallen]]:
    """The dice of each total. Each of several has a tooltip, and any further ones are a bonus to all."""
    if totals == 1:
        return [list(_fallen(block))]
    tooltips = [dice for part in block.find_all("dice-tooltip") if (dice := list(_fallen(part)))]
    bonus = [each for dice in tooltips[totals:] for each in dice]
    return [tooltips[at] + bonus if len(tooltips) >= totals else [] for at in range(totals)]


def _fallen(element: Element) -> Iterator[Fallen]:
    for dice in element.find_all("dice-rolls"):
        faces = dice.find_all("roll")
        classes = faces[0].classes if faces else []
        sides = next((int(match[1]) for name in classes if (match := _DIE_CLASS.fullmatch(name))), None)
        results = [(face.line(), face.has("discarded", "rerolled")) for face in faces]
        if "fatedie" in classes:
            yield from fallen_dice(FUDGE, [(FUDGE_FACES.get(text, text), lost) for text, lost in results])
        else:
            yield from fallen_dice(sides or None, results)
