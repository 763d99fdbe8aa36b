"""What every reader makes of a chat log, and a message as a journal keeps it."""

import datetime as dt
import math
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from hashlib import sha256
from typing import Literal

from genesys_journal.core import FUDGE, MIXED, Frozen, JournalError, Message, T, limits, progress
from genesys_journal.core.indexed import adapter
from genesys_journal.notation.tokens import printable, printable_lines

Manner = Literal["speech", "action", "narration", "table_talk", "card"]
"""An action is an emote, whose text is a whole sentence. A card is what a sheet or a bot put together."""

SECRET_PART = ":secret"
HEAD = 100_000
"""How much of a file's start tells which tool wrote it."""


class ChatDice(Frozen):
    """Dice of one kind. Fudge dice have 0 sides, and faces from -1 to 1."""

    sides: int
    faces: tuple[int, ...] = ()
    """All that fell, those that were dropped or rolled again included."""
    count: int = 0
    """With `sum`, for plain dice whose faces the log does not show."""
    sum: int = 0

    @property
    def could_fall(self) -> bool:
        least, most = (-1, 1) if self.sides == FUDGE else (1, self.sides)
        fits = self.count * least <= self.sum <= self.count * most
        return fits and all(least <= face <= most for face in self.faces)


class ChatRoll(Frozen):
    formula: str
    total: int | float
    """As the log states it. It is never worked out again."""
    dice: tuple[ChatDice, ...] = ()
    dropped: tuple[int, ...] = ()
    purpose: str = ""

    def discarding(self, dice: Sequence[ChatDice]) -> "ChatRoll":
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

    def with_secret(self, text: str, rolls: Sequence[ChatRoll] = ()) -> list["ChatMessage"]:
        """The message, and after it a private one for what the tool hides of it, if anything."""
        if not (text or rolls):
            return [self]
        return [self, replace(self, id=self.id + SECRET_PART, text=text, rolls=tuple(rolls), is_private=True)]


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
    _copies: Counter[str] = field(default_factory=Counter)

    def copy_number(self, likeness: str) -> int:
        """Tells apart equal messages that have no id of their own."""
        self._copies[likeness] += 1
        return self._copies[likeness]

    def skip(self, reason: str) -> None:
        self.skipped[Message(reason)] += 1

    def whole(self, part: str) -> str:
        """The id of the message that a part belongs to."""
        first = part.partition(".")[0]
        return self.secret_parts.get(first, first)

    def wholes(self, parts: Iterable[ChatMessage]) -> set[str]:
        return {self.whole(part.id) for part in parts}


EPOCH = dt.datetime(1970, 1, 1, tzinfo=dt.UTC)


def refusal(key: str, /, **params: object) -> JournalError:
    """Of a log that cannot be read. It ends with how to export one, from the tool that starts its key."""
    return JournalError(key, how=Message(f"{key.partition('.')[0]}.how_to_export"), **params)


def counted(records: Sequence[T]) -> Iterable[T]:
    """For a reader's main loop: refuses too many before any is read, and shows how far it has come."""
    if len(records) > limits.LOG_MESSAGES:
        raise JournalError("import.error.too_many", limit=limits.LOG_MESSAGES)
    return progress.tracked("progress.reading_a_log", records)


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


_ROOM = limits.LINE_CHARACTERS - 1_000
_TEXT_IN_A_PART = 4_000
"""JSON may need two characters for one."""


class Payload(Frozen):
    tool: str
    message: ChatMessage

    def written(self) -> str:
        """Whether it is secret is for the line to say."""
        bare = Payload(self.tool, replace(self.message, is_private=False))
        return str(adapter(Payload).dump_json(bare, exclude_defaults=True).decode())

    @classmethod
    def read(cls, written: str) -> "Payload":
        """Raises `ValueError`."""
        found = adapter(Payload).validate_json(written, strict=True)
        return cls(as_a_name(found.tool), tidied(found.message))


def tidied(message: ChatMessage) -> ChatMessage:
    """Raises `ValueError` for a total that is no number."""
    return ChatMessage(
        printable(message.id),
        message.time and message.time.replace(microsecond=0),
        as_a_name(message.speaker),
        message.manner,
        printable(message.text) if message.text.isprintable() else printable_lines(message.text),
        tuple(map(_tidied_roll, message.rolls)),
        message.is_private,
    )


def ready_to_record(log: ChatLog) -> Iterator[ChatMessage]:
    """Its messages tidied, under the ids that a journal keeps, and none too long for a line."""

    def stored_id(message_id: str) -> str:
        return sha256(f"{log.tool}\n{message_id}".encode()).hexdigest()[:16]

    seen = set()
    split = {it.id.removesuffix(SECRET_PART) for it in log.messages if it.id.endswith(SECRET_PART)}
    log.secret_parts = {stored_id(printable(it + SECRET_PART)): stored_id(printable(it)) for it in split}
    for message in map(tidied, progress.tracked("progress.preparing_a_log", log.messages)):
        if not (message.text or message.rolls):
            if message.id not in split and not message.id.endswith(SECRET_PART):
                log.skip("import.skipped.empty")
        elif message.id in seen:
            log.skip("import.skipped.repeated")
        else:
            seen.add(message.id)
            parts = _parts_of(log.tool, message, stored_id(message.id))
            log.unread_rolls += len(message.rolls) - sum(len(part.rolls) for part in parts)
            yield from parts


def _parts_of(tool: str, message: ChatMessage, digest: str) -> list[ChatMessage]:
    """Nearly always one. The ids are a digest of the message's, and from the second on also `.2`, `.3`…"""
    whole = replace(message, id=digest)
    is_short = not message.rolls and len(message.text) <= _TEXT_IN_A_PART
    if is_short or len(Payload(tool, whole).written()) <= _ROOM:
        return [whole]
    bare = replace(whole, text="", rolls=())
    parts = [replace(bare, text=text) for text in _pieces(message.text)]
    for roll in message.rolls:
        if len(Payload(tool, part := replace(bare, rolls=(roll,))).written()) <= _ROOM:
            parts.append(part)
        else:
            parts += [replace(bare, text=text) for text in _pieces(in_figures(roll))]
    return [replace(part, id=f"{digest}.{n}" if n > 1 else digest) for n, part in enumerate(parts, 1)]


def in_figures(roll: ChatRoll) -> str:
    """A roll in no language: `4dF+2 [+ 0 - +] → 3 (Fight)`."""
    purpose = [f"({roll.purpose})"] if roll.purpose else []
    return " ".join([roll.formula, *faces_shown(roll), "→", str(roll.total), *purpose])


def faces_shown(roll: ChatRoll) -> list[str]:
    return [
        f"[{' '.join('0+-'[face] if dice.sides == FUDGE else str(face) for face in dice.faces)}]"
        for dice in roll.dice
        if dice.faces
    ]


def as_a_name(text: str) -> str:
    return printable(text)[: limits.NAME_CHARACTERS].strip()


def _tidied_roll(roll: ChatRoll) -> ChatRoll:
    if isinstance(roll.total, float) and not math.isfinite(roll.total):
        raise ValueError(roll.total)
    dice = tuple(dice if _is_sane(dice) else replace(dice, sides=MIXED) for dice in roll.dice)
    return ChatRoll(printable(roll.formula), roll.total, dice, roll.dropped, printable(roll.purpose))


def _is_sane(dice: ChatDice) -> bool:
    """Faces that their dice do not have are kept, and left out of the statistics."""
    return 0 <= dice.sides <= limits.NUMBER and 0 <= dice.count <= limits.NUMBER and dice.could_fall


def _pieces(text: str) -> Iterator[str]:
    start = 0
    while start < len(text):
        end = start + _TEXT_IN_A_PART
        if end < len(text) and (space := max(text.rfind(gap, start + 1, end) for gap in " \n")) > 0:
            end = space
        yield text[start:end].strip()
        start = end
