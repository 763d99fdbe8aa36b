"""What every reader makes of a chat log."""

from __future__ import annotations

import datetime as dt
from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field, replace
from hashlib import sha256
from typing import Literal, TypeVar

from genesys_journal.core import Frozen, Message

Manner = Literal["speech", "action", "narration", "table_talk", "card"]
"""An action is an emote, whose text is a whole sentence. A card is what a sheet or a bot put together."""

SECRET_PART = ":secret"


class ChatDice(Frozen):
    """Dice of one kind. Fudge dice have 0 sides, and faces from -1 to 1."""

    sides: int
    faces: tuple[int, ...] = ()
    """All that fell, those that were dropped or rolled again included."""
    count: int = 0
    """With `sum`, for plain dice whose faces the log does not show."""
    sum: int = 0


class ChatRoll(Frozen):
    formula: str
    total: int | float
    """As the log states it. It is never worked out again."""
    dice: tuple[ChatDice, ...] = ()
    dropped: tuple[int, ...] = ()
    purpose: str = ""

    def discarding(self, dice: Sequence[ChatDice]) -> ChatRoll:
        """With the dice of another throw, which fell too and was set aside."""
        faces = (face for each in dice for face in each.faces)
        return replace(self, dice=(*self.dice, *dice), dropped=(*self.dropped, *faces))


class ChatMessage(Frozen):
    id: str
    """The same in every export of this game, and unlike that of any other message of any game."""
    time: dt.datetime | None = None
    """Without a zone if the log gives none."""
    speaker: str = ""
    manner: Manner = "speech"
    text: str = ""
    rolls: tuple[ChatRoll, ...] = ()
    is_private: bool = False

    def secret_part(self, text: str, rolls: Sequence[ChatRoll] = ()) -> ChatMessage:
        """What the tool hides of this message. It becomes a secret entry of its own."""
        return replace(self, id=self.id + SECRET_PART, text=text, rolls=tuple(rolls), is_private=True)


@dataclass
class ChatLog:
    tool: str
    title: str = ""
    messages: list[ChatMessage] = field(default_factory=list)
    """In the order in which they were sent."""
    marks_whispers: bool = True
    """Whether it says who may read each message."""
    skipped: Counter[Message] = field(default_factory=Counter)
    """Records that are no messages, by the reason."""
    unread_rolls: int = 0
    """Rolls that could not be understood, and are kept as text."""
    warnings: list[Message] = field(default_factory=list)
    other_names: dict[str, list[str]] = field(default_factory=dict)
    """For a speaker known only by an id, the names under which that user also spoke."""
    secret_parts: dict[str, str] = field(default_factory=dict)
    """For the id of each, that of its message."""

    def skip(self, reason: str) -> None:
        self.skipped[Message(reason)] += 1

    def whole(self, part: str) -> str:
        """The id of the message that a part belongs to."""
        first = part.partition(".")[0]
        return self.secret_parts.get(first, first)


T = TypeVar("T")

EPOCH = dt.datetime(1970, 1, 1, tzinfo=dt.UTC)


def in_order(
    records: Iterable[T], time_of: Callable[[T], dt.datetime | None]
) -> list[tuple[T, dt.datetime | None]]:
    """Each with its time. One that has none stays behind the one before it."""
    placed, latest = [], dt.datetime.min.replace(tzinfo=dt.UTC)
    for record in records:
        latest = (time := time_of(record)) or latest
        placed.append((latest, record, time))
    return [(record, time) for _, record, time in sorted(placed, key=lambda row: row[0])]


def digest_of(text: str) -> str:
    """Journals know a message again by it, so it can never change."""
    return sha256(text.encode(errors="replace")).hexdigest()[:24]
