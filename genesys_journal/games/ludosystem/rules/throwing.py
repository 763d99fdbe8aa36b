"""Throwing a pool of exploding dice: the line's own faces, else the amended entry's, else fresh ones."""

from __future__ import annotations

from collections.abc import Sequence

from genesys_journal.errors import Refused
from genesys_journal.games.ludosystem.model.state import LudoTurn
from genesys_journal.games.ludosystem.notation.clauses import Asked
from genesys_journal.model.dice import Throw
from genesys_journal.model.pools import MIXED, Expression, Pool
from genesys_journal.notation.keywords import DICE, ROLLED


def throw(turn: LudoTurn, asked: Asked, sizes: Sequence[int]) -> tuple[Throw, ...]:
    """One throw to a die, or a single one if the table gave only the sum."""
    pool = Expression(tuple(Pool(1, sides, explodes=True) for sides in sizes))
    if asked.faces:
        throws = _given(asked, pool)
        _earlier(turn, pool)  # They were this roll's, so the next roll of the line must not take them.
        return throws
    had_dice, kept = bool(turn.occasion.earlier_throws), _earlier(turn, pool)
    if had_dice and None in kept:
        turn.notice("dice.rolled_afresh")
    throws = tuple(old or die.roll(turn.occasion.dice) for old, die in zip(kept, pool.pools, strict=False))
    for index, thrown in enumerate(throws):
        if index == 0 or thrown.physical != throws[index - 1].physical:
            turn.pin(asked.end, DICE if thrown.physical else ROLLED)
        turn.pin(asked.end, thrown.notation if thrown.faces else str(thrown.total))
    return throws


def _earlier(turn: LudoTurn, pool: Expression) -> list[Throw | None]:
    """A die that changed size keeps its face, if it has that face and would not explode on it."""
    earlier = turn.occasion.earlier_throws
    if earlier and not earlier[0].faces:
        lump = _as_a_sum(pool, (old := earlier.pop(0)).total, old.physical)
        return [lump] if lump else [None] * len(pool.pools)
    kept: list[Throw | None] = []
    for die in pool.pools:
        same = earlier.pop(0) if earlier and earlier[0].faces else None
        resized = same and Throw(die.sides, same.faces, same.total, same.physical)
        kept.append(resized if resized and die.fits(resized) else None)
    return kept


def _given(asked: Asked, pool: Expression) -> tuple[Throw, ...]:
    faces, throws = list(asked.faces), []
    for die in pool.pools:
        chain = tuple(next(die.chains([face.value for face in faces]), ()))
        if chain and all(map(die.has_face, chain)):
            throws.append(Throw(die.sides, chain, sum(chain), faces[0].physical))
            del faces[: len(chain)]
    if len(throws) == len(pool.pools) and not faces:
        return tuple(throws)
    if len(asked.faces) == 1 and (lump := _as_a_sum(pool, *asked.faces[0])):
        return (lump,)
    raise Refused("ludosystem.refusal.faces", asked.faces_span, dice=[f"d{die.sides}" for die in pool.pools])


def _as_a_sum(pool: Expression, total: int, physical: bool) -> Throw | None:
    if len(pool.pools) > 1:
        lump = Throw(MIXED, (), total, physical)
        return lump if pool.fits_sum(lump) else None
    die = pool.pools[0]
    lump = Throw(die.sides, (total,) if total < die.sides else (), total, physical)
    return lump if die.fits(lump) else None
