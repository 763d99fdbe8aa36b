"""Adds up the entries: everybody's dice, each currency's flow, and the spotlight."""

from collections import Counter
from dataclasses import dataclass, field
from functools import cache

from genesys_journal import Moment, Part
from genesys_journal.core import FUDGE, Throw
from genesys_journal.games.common import Speaker
from .deeds import ChatDeeds, Deeds, DiceAndSpotlight, Flow, Person, person_behind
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
        if row.chat:
            _count_message(found, row.chat, person_of(row.chat.speaker))
        else:
            _count(found, row, thrown)
    return found


def _count(found: Stats, deeds: Deeds, thrown: set[str]) -> None:
    for player in deeds.joined:
        found.spotlight.setdefault(player, Spotlight())
    for move in deeds.flows:
        key = move.currency, move.cause
        flow = found.flows.setdefault(key, Flow(*key, move.reason))
        flow.gained += move.gained
        flow.spent += move.spent
        flow.passed += move.passed
    found.descriptors.update(it.descriptor for it in deeds.usages if it.descriptor)
    actors, rollers = [it.who for it in deeds.usages if it.descriptor], []
    for it in deeds.usages:
        if it.throw and it.key not in thrown:
            thrown.update([it.key] if it.key else [])
            _count_throw(found, it.who, it.throw, it.dice)
            rollers.append(it.who)
    for person in dict.fromkeys((*actors, *rollers, *deeds.speakers, *deeds.payers)):
        light = found.spotlight.setdefault(person, Spotlight())
        light.entries += 1
        light.rolls += person in rollers
        light.quotes += person in deeds.speakers
        light.payments += person in deeds.payers


def _count_message(found: Stats, chat: ChatDeeds, person: Person) -> None:
    for roll in chat.rolls:
        found.left_out += not roll
        for throw, dice in roll:
            _count_throw(found, person, throw, dice)
    if chat.rolls or (chat.is_speech and person != _NOBODY):
        light = found.spotlight.setdefault(person, Spotlight())
        light.entries += 1
        light.rolls += len(chat.rolls)
        light.quotes += chat.is_speech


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
