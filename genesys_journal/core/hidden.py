"""What players are shown in the place of a secret name, or of an entry that was taken back."""

from enum import Enum
from typing import Annotated

from pydantic import Field

from .dice import Throw
from .events import Event
from .messages import Voice
from .names import Handle, Part, exactly, is_secret
from .state import State


class Unnamed(Enum):
    """It is stored as a plain name, so that the events that hold one keep their shape."""

    SOMEBODY = "?"
    SOMETHING = "…"

    def spoken(self, voice: Voice, style: str) -> str:
        return voice.say(f"reveal.unnamed.{self.name.lower()}")


_UNNAMED_FIRST = Field(union_mode="left_to_right")
PublicName = Annotated[Unnamed | str, _UNNAMED_FIRST]
PublicOwner = Annotated[Unnamed | Handle | str, _UNNAMED_FIRST]
PublicPart = Annotated[Unnamed | Part | str, _UNNAMED_FIRST]


def public_owner(owner: Handle, today: State) -> PublicOwner:
    """One that was revealed since goes by a plain name, since its old id would betray an entry."""
    if not is_secret(owner.id):
        return owner
    return today.name_of(owner) if owner.id in today.revealed else Unnamed.SOMEBODY


def public_part(part: Part, today: State) -> PublicPart:
    if not is_secret(part.id):
        return part
    owner = today.owner_today(part.owner.id)
    things = [thing for things in today.parts(owner) for thing in things] if owner else []
    twin = exactly(today.name_of(part), things)
    return twin.name if twin and not is_secret(twin.id) else Unnamed.SOMETHING


class TakenBack(Event):
    """Its dice stay in sight, and the points that it moved follow it, so that no undo hides a second try."""

    topic = "trace.taken_back.v1"
    throws: tuple[Throw, ...]

    @property
    def line(self) -> str:
        return " ".join(["…", *map(Voice().text, self.throws)])
