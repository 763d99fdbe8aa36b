"""Adds up the entries: everybody's dice, each currency's flow, and the spotlight."""

from collections import Counter
from dataclasses import dataclass, field
from functools import cache

from genesys_journal import Moment, Part
from genesys_journal.core import FUDGE, Throw
from genesys_journal.games.common import Speaker
from .deeds import Deeds, DiceAndSpotlight, Flow, Person, person_behind
from .luck import Luck

_NOBODY = "?"
"""Of an imported roll that has no speaker."""


@dataclass(slots=True)
class Spotlight:
    entries: int = 0
    """Those in which they rolled, spoke, paid or drew on a descriptor."""
    rolls: int = 0
    quotes: int = 0
    payments: int = 0


@dataclass(slots=True)
class Stats:
    dice: dict[tuple[Person, bool, int, bool], Luck] = field(default_factory=dict)
    left_out: int = 0
    """Throws given as a sum that has no plain expectation: of dice that explode, are dropped or are mixed."""
    flows: dict[tuple[str, str], Flow] = field(default_factory=dict)
    spotlight: dict[Person, Spotlight] = field(default_factory=dict)
    descriptors: Counter[Part] = field(default_factory=Counter)

    @property
    def luck(self) -> list[Luck]:
        """Person by person, with physical dice before the program's."""
        place = {person: index for index, person in enumerate(self.spotlight)}
        return sorted(self.dice.values(), key=lambda it: (place[it.who], it.sides, not it.physical))


def stats_of(moment: Moment, session: int | None = None) -> Stats:
    """Of the corrected story. A revealed roll is a retelling, and only its secret original counts."""
    found, thrown, projection = Stats(), set[str](), DiceAndSpotlight(moment)
    today = projection.today
    if first := session and next(moment.steps(session), None):
        found.spotlight = {player.handle: Spotlight() for player in first.before.players.values()}
    person_of = cache(lambda name: person_behind(Speaker(name).identity(today), today) or _NOBODY)
    for row in projection.rows_in(session):
        if isinstance(row, Flow):
            flow = found.flows.setdefault(
                (row.currency, row.cause), Flow(row.currency, row.cause, row.reason)
            )
            flow.gained += row.gained
            flow.spent += row.spent
            flow.passed += row.passed
        else:
            _count(found, person_of(row.who) if row.is_imported else row.who, row, thrown)
    return found


def _count(found: Stats, person: Person, deeds: Deeds, thrown: set[str]) -> None:
    drawn_on, rolled = [it.descriptor for it in deeds.usages if it.descriptor], False
    found.descriptors.update(drawn_on)
    for it in deeds.usages:
        if it.throw and it.key not in thrown:
            thrown.update([it.key] if it.key else [])
            _count_throw(found, person, it.throw, it.dice)
            rolled = True
    light = found.spotlight.setdefault(person, Spotlight())
    light.entries += any((drawn_on, rolled, deeds.spoke, deeds.paid))
    light.rolls += deeds.rolls if rolled else 0
    light.quotes += deeds.spoke
    light.payments += deeds.paid


def _count_throw(found: Stats, person: Person, throw: Throw, dice: int | None) -> None:
    dice = len(throw.faces) or dice
    if not dice or throw.sides < FUDGE:
        found.left_out += 1
        return
    is_curve = throw.sides == FUDGE and dice == 4
    key = person, throw.physical, throw.sides, is_curve
    luck = found.dice.setdefault(key, Luck(*key))
    luck.throws += 1 if is_curve else dice
    luck.total += throw.total
    if is_curve:
        luck.sums[throw.total] += 1
