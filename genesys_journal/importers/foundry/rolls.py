"""A roll as Foundry stores it, in any of its versions."""

import re
import reprlib
from collections.abc import Iterator, Sequence
from typing import Any

from genesys_journal.core import FUDGE
from ..common.log import ChatDice, ChatRoll
from ..common.loose_json import Record, decoded, number, string, within
from ..common.rolls import Fallen, roll_of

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
    dice = ChatDice(sides, tuple(faces))
    dropped = tuple(face for face, (_, is_dropped) in zip(faces, results, strict=True) if is_dropped)
    return [Fallen(dice, dropped)] if dice.could_fall else []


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
    written = stored if isinstance(stored, str) else reprlib.repr(stored)
    return name if name.strip() else written[:_LONGEST_UNREAD]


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
