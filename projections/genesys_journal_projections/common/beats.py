"""What a game hands to the recap: what happened in the story, and how much it matters."""

import re
from collections.abc import Iterator, Sequence, Sized
from dataclasses import replace
from enum import IntEnum
from itertools import groupby
from typing import Literal

from genesys_journal import Handle, Message, Part, Step, Voice
from genesys_journal.core import Frozen
from genesys_journal.games.common import Remarked
from genesys_journal.journal.timeline.steps import Superseded
from .said import Unworded


class Weight(IntEnum):
    ROUTINE = 0
    """Told only if the table stars it."""
    DETAIL = 1
    """Told in the full recap, and in the short one if there is room."""
    TURN = 2
    """A scene's first note, and what a spend or the dice turned."""
    LASTING = 3
    """Always told."""
    FATEFUL = 4
    """The last to go when even what is always told does not fit."""


class Beat(Frozen):
    """Something that happened in the story. Its messages have no full stop, so that they can be joined."""

    message: Unworded
    weight: Weight = Weight.DETAIL
    subject: Handle | None = None
    """With a subject, the message is only the predicate."""
    lead: Unworded | None = None
    """An opening clause, which the sentence can do without."""
    cause: str | None = None
    """The key of the beat that caused it. It is told right after that one, and joined to no other."""
    follows: Literal["and", "but"] | None = None
    """It may share its cause's sentence, after this word."""
    growth: bool = False
    """Advancement, which is listed after the story."""
    key: str | None = None
    """What a `Revision` or a `cause` calls it. Of several with one key, it means the latest."""
    outcomes: tuple[Unworded, ...] = ()
    """Other ways in which it may yet turn out, for a `Revision` to choose from."""
    unless_new: str | None = None
    """The id of a character. The beat is mere routine if that one's sheet is still being written."""
    about: tuple[str, ...] = ()
    """The ids of the characters that it concerns, itself or through what they hold. The story fills it in."""

    def mentions(self) -> Iterator[Handle | Part]:
        return named_in((self.subject, self.message))


class Revision(Frozen):
    """A change to an earlier beat, as when a defence turns an attack into a miss."""

    key: str
    becomes: Beat | None = None
    cancels: bool = False
    """It never happened."""
    outcome: int | None = None
    """It is told as this one of its `outcomes`. If it has none, it never happened."""
    drops_lead: bool = False
    weight: Weight | None = None
    new_key: str | None = None
    without: Handle | None = None
    """Taken out of those that it names as `who`."""
    order: tuple[Handle, ...] = ()
    """Those that it names as `first` and `rest` are put in this order."""
    overturns: bool = False
    """What a star said of the beat is no longer true."""
    lands: bool = False
    """The beat is a blow, which moves to where it is answered. Any other keeps its place in the story."""
    otherwise: Beat | None = None
    """What is told if no beat has the key."""

    def change(self, beat: Beat) -> Beat | None:
        """None means that it never happened."""
        if self.becomes:
            beat = replace(self.becomes, about=beat.about + self.becomes.about)
        message: Message | None = beat.message
        if self.outcome is not None:
            message = beat.outcomes[self.outcome] if beat.outcomes else None
        elif self.without:
            message = _without(beat, self.without)
        elif self.order:
            message = _in_order(beat, self.order)
        if self.cancels or message is None:
            return None
        lead = None if self.drops_lead else beat.lead
        weight = beat.weight if self.weight is None else self.weight
        return replace(beat, message=message, lead=lead, weight=weight, key=self.new_key or beat.key)


def _without(beat: Beat, owner: Handle) -> Message | None:
    others = [it for it in beat.mentions() if it != owner]
    key = re.sub("many$", one_or_many(others), beat.message.key)
    return Message(key, **beat.message.params | {"who": others}) if others else None


def _in_order(beat: Beat, order: tuple[Handle, ...]) -> Message:
    named = list(beat.mentions())
    settled = tuple(owner for owner in order if owner in named)
    if len(settled) < len(named):
        return beat.message
    return Message(beat.message.key, **beat.message.params | {"first": settled[0], "rest": settled[1:]})


def named_in(value: object) -> Iterator[Handle | Part]:
    if isinstance(value, Handle):
        yield value
    elif isinstance(value, Part):
        yield from (value, value.owner)
    elif isinstance(value, Message):
        yield from named_in(tuple(value.params.values()))
    elif isinstance(value, list | tuple):
        for item in value:
            yield from named_in(item)


def one_or_many(things: Sized) -> str:
    """The ending of a catalogue key that has a singular and a plural form."""
    return "one" if len(things) == 1 else "many"


def remark_of(step: Step | Superseded) -> str:
    return next((event.text for event in step.events if isinstance(event, Remarked)), "")


def abridged(names: Sequence[str], voice: Voice) -> list[str]:
    """Goblin1, Goblin2 and Goblin3 are "Goblin1 to Goblin3"."""

    def run_of(indexed: tuple[int, str]) -> object:
        numbered = re.fullmatch(r"(.*?)([0-9]{1,6})", indexed[1])
        return (numbered[1], int(numbered[2]) - indexed[0]) if numbered else indexed

    short = []
    for _, group in groupby(enumerate(names), key=run_of):
        run = [name for _, name in group]
        short += [voice.say("replay.range", first=run[0], last=run[-1])] if len(run) > 2 else run
    return short
