"""What a game hands to the recap: what happened in the story, and how much it matters."""

import re
from collections.abc import Callable, Iterator, Sequence, Sized
from enum import IntEnum
from itertools import groupby
from typing import Literal

from genesys_journal import Handle, Message, Part, Step, Voice
from genesys_journal.core import Frozen
from genesys_journal.games.common import Remarked
from genesys_journal.journal.timeline.steps import Superseded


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

    message: Message
    weight: Weight = Weight.DETAIL
    subject: Handle | None = None
    """With a subject, the message is only the predicate."""
    lead: Message | None = None
    """An opening clause, which the sentence can do without."""
    cause: str | None = None
    """The key of the beat that caused it. It is told right after that one, and joined to no other."""
    follows: Literal["and", "but"] | None = None
    """It may share its cause's sentence, after this word."""
    growth: bool = False
    """Advancement, which is listed after the story."""
    key: str | None = None
    """What a `Revision` or a `cause` calls it. Of several with one key, it means the latest."""
    outcomes: "tuple[Beat, ...]" = ()
    """Other ways in which it may yet turn out, for a `Revision` to choose from."""

    def mentions(self) -> Iterator[Handle | Part]:
        return named_in((self.subject, self.message))


class Revision(Frozen):
    """A change to an earlier beat, as when a defence turns an attack into a miss."""

    key: str
    change: Callable[[Beat], Beat | None]
    """None means that it never happened."""
    overturns: bool = False
    """What a star said of the beat is no longer true."""
    lands: bool = False
    """The beat is a blow, which moves to where it is answered. Any other keeps its place in the story."""
    otherwise: Beat | None = None
    """What is told if no beat has the key."""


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
