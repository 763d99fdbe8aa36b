"""A message as a journal keeps it: printable text, in parts that each fit a line, written as JSON."""

from __future__ import annotations

import math
from collections.abc import Iterator
from dataclasses import replace
from hashlib import sha256

from genesys_journal.core import FUDGE, MIXED, Frozen, limits
from genesys_journal.core.indexed import adapter
from genesys_journal.notation import printable, printable_lines
from .log import ChatDice, ChatMessage, ChatRoll

_ROOM = limits.LINE_CHARACTERS - 1_000
_TEXT_IN_A_PART = 4_000
"""JSON may need two characters for one."""


class Payload(Frozen):
    tool: str
    message: ChatMessage

    def written(self) -> str:
        if self.message.is_private:
            return Payload(self.tool, replace(self.message, is_private=False)).written()
        return str(adapter(Payload).dump_json(self, exclude_defaults=True).decode())

    @classmethod
    def read(cls, written: str) -> Payload:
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


def stored_id(tool: str, message_id: str) -> str:
    return sha256(f"{tool}\n{message_id}".encode()).hexdigest()[:16]


def parts_of(tool: str, message: ChatMessage) -> list[ChatMessage]:
    """Nearly always one. The ids are a digest of the message's, and from the second on also `.2`, `.3`…"""
    digest = stored_id(tool, message.id)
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
    purpose = [f"({roll.purpose})"] * bool(roll.purpose)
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
    dice = tuple(dice if _could_fall(dice) else replace(dice, sides=MIXED) for dice in roll.dice)
    return ChatRoll(printable(roll.formula), roll.total, dice, roll.dropped, printable(roll.purpose))


def _could_fall(dice: ChatDice) -> bool:
    """Faces that their dice do not have are kept, and left out of the statistics."""
    least, most = (-1, 1) if dice.sides == FUDGE else (1, dice.sides)
    is_sane = 0 <= dice.sides <= limits.NUMBER and 0 <= dice.count <= limits.NUMBER
    fits = dice.count * least <= dice.sum <= dice.count * most
    return is_sane and fits and all(least <= face <= most for face in dice.faces)


def _pieces(text: str) -> Iterator[str]:
    start = 0
    while start < len(text):
        end = start + _TEXT_IN_A_PART
        if end < len(text) and (space := max(text.rfind(gap, start + 1, end) for gap in " \n")) > 0:
            end = space
        yield text[start:end].strip()
        start = end
