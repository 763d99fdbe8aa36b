"""How a game's sentences name and count people."""

from __future__ import annotations

from collections.abc import Sized
from typing import TypeVar

from genesys_journal.model.names import Handle, Part, is_secret
from genesys_journal.model.state import State

T = TypeVar("T", Handle, Part)


def public_name(thing: T, today: State) -> T | str:
    """For a revealed event. What is still secret goes by a plain name, since its id would betray an entry."""
    return today.name_of(thing) if is_secret(thing.id) else thing


def one_or_many(things: Sized) -> str:
    """The last word of a catalogue key."""
    return "one" if len(things) == 1 else "many"
