"""A roll from the dice that fell, and whether a total that was only shown can be theirs."""

import ast
import operator
import re
from collections.abc import Iterator, Sequence
from itertools import product
from typing import NamedTuple

from genesys_journal.core import FUDGE
from .log import ChatDice, ChatRoll

FUDGE_FACES = {"+": 1, "-": -1, "−": -1, "": 0}
LABEL = re.compile(r"\[[^\[\]]*+\]")
_TERM = re.compile(r"(?<![\w.])([0-9]{0,6})d([1-9][0-9]{0,8}|f)((?:[kd][hl]?[0-9]*+)?)(?![\w.])", re.I)
_OPERATIONS = {ast.Add: operator.add, ast.Sub: operator.sub, ast.Mult: operator.mul}
# In Rollem, ++ and -- change each die.
_ARITHMETIC = re.compile(r"(?!.*(?:\+\+|--))[-+*() 0-9X]{1,200}")
_MOST_UNKNOWN = 8


class Fallen(NamedTuple):
    dice: ChatDice
    dropped: tuple[int, ...]


def roll_of(formula: str, total: int | float, fallen: Sequence[Fallen], purpose: str = "") -> ChatRoll:
    dropped = tuple(face for each in fallen for face in each.dropped)
    return ChatRoll(" ".join(formula.split()), total, tuple(each.dice for each in fallen), dropped, purpose)


def adds_up(roll: ChatRoll) -> bool:
    """True as well for a formula that goes beyond sums and products of dice, kept or dropped."""
    formula = LABEL.sub("", roll.formula).strip()
    terms, arithmetic = _TERM.findall(formula), _TERM.sub("X", formula)
    if not _ARITHMETIC.fullmatch(arithmetic) or arithmetic.count("X") != len(terms):
        return True
    if sum(len(dice.faces) for dice in roll.dice) > sum(int(count or 1) for count, _, _ in terms):
        return False
    fallen = roll.dice if len(roll.dice) == len(terms) else [None] * len(terms)
    extremes = [_extremes(term, dice) for term, dice in zip(terms, fallen, strict=True)]
    if sum(len(values) > 1 for values in extremes) > _MOST_UNKNOWN:
        return True
    try:
        tree = ast.parse(arithmetic, mode="eval").body
        totals = [_value(tree, iter(values)) for values in product(*extremes)]
    except SyntaxError:
        return True
    return min(totals) <= roll.total <= max(totals)


def _extremes(term: tuple[str, str, str], dice: ChatDice | None) -> set[int]:
    """The least and the most that a term can be worth."""
    count, sides, keeps = term
    size, number = FUDGE if sides in "fF" else int(sides), int(count or 1)
    if dice and dice.sides == size and len(dice.faces) == number:
        if not keeps:
            return {sum(dice.faces)}
        return {sum(min(face, 0) for face in dice.faces), sum(max(face, 0) for face in dice.faces)}
    return {-number, number} if size == FUDGE else {0 if keeps else number, number * size}


def _value(node: ast.expr, terms: Iterator[int]) -> int:
    match node:
        case ast.Name(id="X"):
            return next(terms)
        case ast.Constant(value=int(number)):
            return number
        case ast.UnaryOp(op=sign, operand=operand):
            return _value(operand, terms) * (-1 if isinstance(sign, ast.USub) else 1)
        case ast.BinOp(left=left, op=sign, right=right) if type(sign) in _OPERATIONS:
            return int(_OPERATIONS[type(sign)](_value(left, terms), _value(right, terms)))
    raise SyntaxError
