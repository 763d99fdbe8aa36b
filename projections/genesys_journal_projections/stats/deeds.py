"""What the statistics count of each entry, as a stored projection."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from genesys_journal import MESA, Event, Handle, Message, State, Step, Transfer
from genesys_journal.core import MIXED, Frozen, Throw
from genesys_journal.games.common import ChatRolled, ChatSaid, DiceRolled, Quoted, posted
from genesys_journal.importers.common.log import ChatDice
from genesys_journal_projections.common import Unworded, Usage, view_of
from genesys_journal_projections.stored import Projection

Person = Handle | str
"""A player, the Mesa, or the plain name of somebody whom the game does not know."""

_POOL = re.compile(r"([0-9]+)d(?:[0-9]+|F)(!|k)?")


@dataclass(slots=True)
class Flow:
    """How much of a currency moved for one cause."""

    currency: str
    cause: str
    reason: Unworded
    gained: int = 0
    """By players, from the Mesa."""
    spent: int = 0
    passed: int = 0
    """From one player to another."""


class Deeds(Frozen):
    """What one person did in one entry. A player who joins the game has one with nothing in it."""

    who: Person
    usages: Sequence[Usage] = ()
    spoke: bool = False
    paid: bool = False
    rolls: int = 1
    """How many its throws make, if it has any. Only an imported message has several."""
    is_imported: bool = False
    """`who` is then a name from a log, and whom that stands for may yet change."""


class DiceAndSpotlight(Projection[Deeds | Flow]):
    name = "stats"
    version = 3

    def policy(self, step: Step) -> Iterator[Deeds | Flow]:
        if post := posted(step.events):
            yield from _of_a_message(post.speaker, step.events)
        elif not step.is_correction:
            yield from _of_a_line(step)


def _of_a_line(step: Step) -> Iterator[Deeds | Flow]:
    state, events = step.after, step.events
    yield from (
        Deeds(player.handle) for key, player in state.players.items() if key not in step.before.players
    )
    transfers = [event for event in events if isinstance(event, Transfer)]
    usages: dict[Person, list[Usage]] = {}
    for usage in (it for event in events for it in _usage(event, state)):
        usages.setdefault(person_behind(usage.who, state), []).append(usage)
    speakers = [person_behind(event.speaker, state) for event in events if isinstance(event, Quoted)]
    payers = [person_behind(it.payer, state) for it in transfers if it.payer != MESA]
    for person in dict.fromkeys((*usages, *speakers, *payers)):
        yield Deeds(person, usages.get(person, ()), person in speakers, person in payers)
    yield from map(_flow, transfers)


def _flow(it: Transfer) -> Flow:
    way = "gained" if it.payer == MESA else "spent" if it.payee == MESA else "passed"
    return Flow(it.currency, it.cause, Message(it.reason().key, about=it.about), **{way: it.amount})


def _of_a_message(speaker: str, events: Sequence[Event]) -> Iterator[Deeds]:
    rolls, usages = [event.roll for event in events if isinstance(event, ChatRolled)], []
    for dice in (it for roll in rolls for it in roll.dice or [ChatDice(MIXED)]):
        throw = Throw(dice.sides, dice.faces, sum(dice.faces) if dice.faces else dice.sum, physical=False)
        usages.append(Usage(speaker, throw=throw, dice=dice.count))
    is_speech = any(isinstance(e, ChatSaid) and e.manner in ("speech", "action") for e in events)
    if rolls or (is_speech and speaker):
        yield Deeds(speaker, usages, is_speech, rolls=len(rolls), is_imported=True)


def _usage(event: Event, state: State) -> Iterator[Usage]:
    if not isinstance(event, DiceRolled):
        yield from view_of(state).usage(event)
        return
    counts = [None if special else int(count) for count, special in _POOL.findall(event.expression)]
    for index, throw in enumerate(event.throws):
        yield Usage(event.who, throw=throw, dice=counts[index] if len(counts) == len(event.throws) else None)


def person_behind(who: Handle | str, state: State) -> Person:
    return who if isinstance(who, str) or who.id in state.players else state.controller(who) or MESA
