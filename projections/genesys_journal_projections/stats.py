"""The campaign in numbers: dice against fair ones, each currency's flow, and the spotlight."""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field
from math import comb, erfc, exp, sqrt
from typing import Literal

from genesys_journal import MESA, Event, Handle, Message, Moment, Part, State, Step, Transfer
from genesys_journal.core import FUDGE, Throw
from genesys_journal.games.common import ChatRolled, ChatSaid, DiceRolled, Quoted, Speaker, posted
from .common import CURVE, OUTCOMES, Usage, view_of

Person = Handle | str
"""A player, the Mesa, or the plain name of somebody whom the game does not know."""

_NOBODY = "?"
"""Of an imported roll that has no speaker."""
_POOL = re.compile(r"([0-9]+)d(?:[0-9]+|F)(!|k)?")
ENOUGH = 30
"""With fewer throws, it is too soon to call dice fair."""
UNUSUAL, SUSPECT = 0.05, 0.01
_MOST_COUNTED_EXACTLY = 400
_FUDGE_FACES = 3

Verdict = Literal["too_few", "ordinary", "unusual", "high", "low", "misshapen"]


@dataclass(slots=True)
class Luck:
    """One person's dice of one kind. Four Fudge dice are taken together, and any others one by one."""

    who: Person
    physical: bool
    sides: int
    is_curve: bool
    throws: int = 0
    total: int = 0
    sums: Counter[int] = field(default_factory=Counter)
    """How often each sum of 4dF came up."""

    @property
    def name(self) -> str:
        return "4dF" if self.is_curve else f"d{self.sides or 'F'}"

    @property
    def average(self) -> float:
        return self.total / self.throws

    @property
    def expected(self) -> float:
        return 0.0 if self.sides == FUDGE else (self.sides + 1) / 2

    @property
    def margin(self) -> float:
        """About how far from `expected` the average of fair dice stays, 19 times in 20."""
        return 1.96 * self._deviation / self.throws

    @property
    def chance(self) -> float:
        """That fair dice would end at least this far from `expected`, on either side."""
        dice, faces = self._dice, self.sides or _FUDGE_FACES
        distance = abs(self.total - self.expected * self.throws)
        if distance == 0:
            return 1.0
        if dice > _MOST_COUNTED_EXACTLY:
            return erfc((distance - 0.5) / self._deviation / sqrt(2))
        # With faces numbered from 0, count the ways to make `low` or less, by inclusion and exclusion.
        low = round(dice * (faces - 1) / 2 - distance)
        ways = sum(
            (-1) ** over * comb(dice, over) * comb(low - over * faces + dice, dice)
            for over in range(low // faces + 1)
        )
        return float(2 * ways / faces**dice)

    def verdict(self, among: int) -> Verdict:
        """Among many sets of dice one is bound to look odd, so the bar rises with their number."""
        chance = self.chance
        if chance * among < SUSPECT:
            return "high" if self.average > self.expected else "low"
        if self.is_curve and self.throws >= ENOUGH and self._chance_of_shape() * among < SUSPECT:
            return "misshapen"
        if chance < UNUSUAL:
            return "unusual"
        return "ordinary" if self.throws >= ENOUGH else "too_few"

    def _chance_of_shape(self) -> float:
        """Pearson's test, with the sums from ±2 outwards pooled so that each of five groups expects five."""
        groups = ((-4, -3, -2), (-1,), (0,), (1,), (2, 3, 4))
        half = 0.0
        for group in groups:
            due = self.throws * sum(CURVE[total] for total in group) / OUTCOMES
            half += (sum(self.sums[total] for total in group) - due) ** 2 / due / 2
        return exp(-half) * (1 + half)

    @property
    def _dice(self) -> int:
        return self.throws * (4 if self.is_curve else 1)

    @property
    def _deviation(self) -> float:
        return sqrt(self._dice * ((self.sides or _FUDGE_FACES) ** 2 - 1) / 12)


@dataclass(slots=True)
class Flow:
    """How much of a currency moved for one cause."""

    currency: str
    cause: str
    reason: Message
    gained: int = 0
    """By players, from the Mesa."""
    spent: int = 0
    passed: int = 0
    """From one player to another."""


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
    found = Stats()
    thrown: set[str] = set()
    today = moment.state
    for step in moment.steps(session):
        if step.is_correction:
            continue
        for player in step.after.players.values():
            if player.handle not in found.spotlight:
                found.spotlight[player.handle] = Spotlight()
        if post := posted(step.events):
            _count_message(found, step, _person(Speaker(post.speaker).identity(today), today) or _NOBODY)
        else:
            _count(found, step, thrown)
    return found


def _count(found: Stats, step: Step, thrown: set[str]) -> None:
    state = step.after
    actors: list[Person] = []
    rollers: list[Person] = []
    speakers: list[Person] = []
    payers: list[Person] = []
    for event in step.events:
        if isinstance(event, Quoted):
            speakers.append(_person(event.speaker, state))
        elif isinstance(event, Transfer):
            _count_transfer(found, event)
            if event.payer != MESA:
                payers.append(_person(event.payer, state))
        for usage in _usage(event, state):
            person = _person(usage.who, state)
            if usage.descriptor:
                found.descriptors[usage.descriptor] += 1
                actors.append(person)
            if usage.throw and usage.key not in thrown:
                thrown.update([usage.key] if usage.key else [])
                _count_throw(found, person, usage.throw, usage.dice)
                rollers.append(person)
    for person in dict.fromkeys((*actors, *rollers, *speakers, *payers)):
        light = found.spotlight.setdefault(person, Spotlight())
        light.entries += 1
        light.rolls += person in rollers
        light.quotes += person in speakers
        light.payments += person in payers


def _count_message(found: Stats, step: Step, person: Person) -> None:
    rolls = [event.roll for event in step.events if isinstance(event, ChatRolled)]
    is_speech = any(isinstance(e, ChatSaid) and e.manner in ("speech", "action") for e in step.events)
    for dice in (dice for roll in rolls for dice in roll.dice):
        throw = Throw(dice.sides, dice.faces, sum(dice.faces) if dice.faces else dice.sum, physical=False)
        _count_throw(found, person, throw, dice.count)
    found.left_out += sum(not roll.dice for roll in rolls)
    if rolls or (is_speech and person != _NOBODY):
        light = found.spotlight.setdefault(person, Spotlight())
        light.entries += 1
        light.rolls += len(rolls)
        light.quotes += is_speech


def _usage(event: Event, state: State) -> Iterator[Usage]:
    if not isinstance(event, DiceRolled):
        yield from view_of(state).usage(event)
        return
    counts = [None if special else int(count) for count, special in _POOL.findall(event.expression)]
    for index, throw in enumerate(event.throws):
        yield Usage(event.who, throw=throw, dice=counts[index] if len(counts) == len(event.throws) else None)


def _person(who: Handle | str, state: State) -> Person:
    return who if isinstance(who, str) or who.id in state.players else state.controller(who) or MESA


def _count_throw(found: Stats, person: Person, throw: Throw, dice: int | None) -> None:
    dice = len(throw.faces) or dice
    if not dice or throw.sides < FUDGE:
        found.left_out += 1
        return
    is_curve = throw.sides == FUDGE and dice == 4
    key = person, throw.physical, throw.sides, is_curve
    luck = found.dice.get(key) or found.dice.setdefault(key, Luck(*key))
    luck.throws += 1 if is_curve else dice
    luck.total += throw.total
    if is_curve:
        luck.sums[throw.total] += 1


def _count_transfer(found: Stats, transfer: Transfer) -> None:
    key = transfer.currency, transfer.cause
    flow = found.flows.setdefault(key, Flow(*key, transfer.reason()))
    if transfer.payer == MESA:
        flow.gained += transfer.amount
    elif transfer.payee == MESA:
        flow.spent += transfer.amount
    else:
        flow.passed += transfer.amount
