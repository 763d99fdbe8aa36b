"""How a revealed entry speaks of what is still secret."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Literal

from genesys_journal.language import Voice
from genesys_journal.model.names import Handle, Part, exactly, is_secret
from genesys_journal.model.state import State


@dataclass(frozen=True, slots=True)
class Unnamed:
    kind: Literal["somebody", "something"]

    def spoken(self, voice: Voice, style: str) -> str:
        return voice.say(f"reveal.unnamed.{self.kind}")


def public_owner(owner: Handle, today: State) -> Handle | str | Unnamed:
    """One that was revealed since goes by a plain name, since its old id would betray an entry."""
    if not is_secret(owner.id):
        return owner
    return today.name_of(owner) if owner.id in today.revealed else Unnamed("somebody")


def public_part(part: Part, today: State) -> Part | str | Unnamed:
    if not is_secret(part.id):
        return part
    owner = today.owners.get(today.revealed.get(part.owner.id, part.owner.id))
    things = [thing for things in today.parts(owner) for thing in things] if owner else []
    twin = exactly(today.name_of(part), things)
    return twin.name if twin and not is_secret(twin.id) else Unnamed("something")
