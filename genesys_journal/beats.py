"""What a game hands to the recap: what happened in the story, and how much it matters."""

from __future__ import annotations

from dataclasses import dataclass
from enum import IntEnum

from genesys_journal.language import Message
from genesys_journal.names import Handle


class Weight(IntEnum):
    ROUTINE = 0
    """Told only if the table stars it."""
    DETAIL = 1
    """Told in the full recap, and in the short one if there is room."""
    TURN = 2
    """A scene's first note, and what a spend or the dice turned."""
    LASTING = 3
    """Always told."""


@dataclass(frozen=True, slots=True)
class Beat:
    """Something that happened in the story."""

    message: Message | None
    weight: Weight = Weight.DETAIL
    who: tuple[Handle, ...] = ()
    key: str | None = None
    """A later beat with this key takes its place; one with no message means that it never happened."""
