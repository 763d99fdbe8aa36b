"""One pass that counts dice, the flow of each currency, the spotlight and the descriptors used."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field

from genesys_journal import MESA, Event, Handle, Message, Moment, Part, State, Step, Transfer
from genesys_journal.model.dice import FUDGE, Throw
from genesys_journal.rules.usage import Usage
from genesys_journal.table.chatter import ChatRolled, ChatSaid, Speaker, posted
from genesys_journal.table.rolling import DiceRolled
from genesys_journal.table.story import Quoted
from genesys_journal_projections.stats.luck import Luck

Person = Handle | str
"""A player, the Mesa, or the plain name of somebody whom the game does not know."""

_NOBODY = "?"
"""Of an imported roll that has no speaker."""
_POOL = re.compile(r"([0-9]+)d(?:[0-9]+|F)(!|k)?")


@dataclass(slots=True)
class Flow:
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
            payers += [_person(event.payer, state)] * (event.payer != MESA)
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
        yield from state.game.usage(event)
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
