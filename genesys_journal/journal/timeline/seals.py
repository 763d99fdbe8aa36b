"""A seal: a public entry's number and the start of its hash, which vouches for all before it."""

import re
from typing import NamedTuple

from genesys_journal.core import JournalError
from .timeline import Timeline

DIGITS = 20

_TYPED = re.compile(rf"#?0*([1-9][0-9]{{0,8}})\s*[-‐‑–—−]\s*([0-9a-f]{{{DIGITS}}})\.?")


class Seal(NamedTuple):
    entry: str
    digits: str

    def __str__(self) -> str:
        return f"{self.entry}-{self.digits}"


def read_seal(typed: str) -> Seal:
    """As it comes back from a chat, with any dash."""
    if not (found := _TYPED.fullmatch(typed.strip().lower())):
        raise JournalError("safety.seal.malformed", typed=typed, digits=DIGITS)
    return Seal(found[1], found[2])


def seal_of(timeline: Timeline, entry: str = "") -> str | None:
    """That of an entry, or else of the last public one. None if there is no such entry."""
    entry = entry or str(timeline.index.public_count(timeline.index.length))
    position = timeline.index.position_of(entry)
    return str(Seal(entry, timeline.hash_at(position)[:DIGITS])) if position else None
