"""How a game's sentences count people."""

from __future__ import annotations

from collections.abc import Sized


def one_or_many(things: Sized) -> str:
    """The last word of a catalogue key."""
    return "one" if len(things) == 1 else "many"
