"""Snapshots: folded states kept beside the entries, so that a long campaign opens as fast as a short one.

A snapshot's key names all that it was made from: the code, the view and the hash of the last entry that had a
say in it. So none is ever wrong or has to be invalidated. One whose key nobody asks for is merely unused.
"""

from __future__ import annotations

import zlib
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from typing import Any, NamedTuple

from genesys_journal.errors import StoreError
from genesys_journal.games import GAMES, load_game
from genesys_journal.model.shelf import adapter
from genesys_journal.model.state import State
from genesys_journal.store.application import PositionTaken, Store
from genesys_journal.timeline.fingerprints import fingerprint, game_fingerprints
from genesys_journal.timeline.outline import Outline

OUTLINE = "outline"
LARGEST = 200_000_000


class Key(NamedTuple):
    subject: str
    """A view, or the outline."""
    position: int
    chain: str

    @property
    def name(self) -> str:
        return f"{fingerprint()}/{self.subject}/{self.chain[:32]}"


@dataclass(frozen=True)
class Spacing:
    """One snapshot in every `far` entries stays for good, and one in every `near` while it is recent."""

    far: int = 1000
    near: int = 100

    def keeps(self, position: int, length: int) -> bool:
        return position % self.far == 0 or (position % self.near == 0 and position > self.recent(length))

    def recent(self, length: int) -> int:
        return length - 2 * self.near

    def back_from(self, position: int, length: int) -> Iterator[int]:
        """The places where a snapshot may be, latest first."""
        return (at for at in range(position - position % self.near, 0, -self.near) if self.keeps(at, length))


class Snapshots:
    def __init__(self, store: Store, spacing: Spacing) -> None:
        self.spacing = spacing
        self._store = store
        self._unsaved: dict[Key, State | Outline] = {}

    def copy(self) -> Snapshots:
        twin = Snapshots(self._store, self.spacing)
        twin._unsaved = self._unsaved.copy()
        return twin

    def get(self, key: Key) -> Any:
        if key in self._unsaved:
            return self._unsaved[key]
        data = self._store.read_snapshot(key.name, key.position)
        return None if data is None else thawed(data, key.subject)

    def offer(self, key: Key, value: State | Outline, length: int) -> None:
        """Of the outline only the latest is of use."""
        self._unsaved = {
            older: kept
            for older, kept in self._unsaved.items()
            if self.spacing.keeps(older.position, length) and not older.subject == key.subject == OUTLINE
        }
        self._unsaved[key] = value

    def save(self, length: int) -> None:
        """A journal that cannot be written to is read all the same, only more slowly."""
        unsaved, self._unsaved = self._unsaved, {}
        if unsaved:
            frozen_ones = [(key.name, key.position, frozen(value)) for key, value in unsaved.items()]
            with suppress(StoreError, PositionTaken):
                self._store.write_snapshots(
                    frozen_ones, fingerprint(), self.spacing.far, self.spacing.recent(length)
                )


def frozen(value: State | Outline) -> bytes:
    return zlib.compress(_written(value), 1)


def is_snapshot_of(data: bytes, value: State | Outline) -> bool:
    """Byte for byte, since order counts too: "the latest" of anything is the last in its dictionary."""
    return _unpacked(data) == _written(value)


def is_outdated(data: bytes, value: State | Outline) -> bool:
    """Whether other code of the game made it. Nobody reads such a one, so it cannot be wrong."""
    stored, own = _unpacked(data).partition(b"\n")[0].split(), _head(value).split()
    return len(own) > 1 and len(stored) > 1 and stored != own


def thawed(data: bytes, subject: str) -> Any:
    """None if it is damaged or outdated. It is JSON and no pickle: a journal may come from a stranger."""
    with suppress(ValueError):
        head, _, body = _unpacked(data).partition(b"\n")
        kind = head.decode().partition(" ")[0]
        if kind in ((OUTLINE,) if subject == OUTLINE else GAMES):
            value = _adapter(kind).validate_json(body)
            return value if head == _head(value) else None
    return None


def _head(value: State | Outline) -> bytes:
    """Its kind, and the code of its game. The key cannot name that, since only a fold tells the game."""
    kind, games = (value.game_name, [value.game_name]) if isinstance(value, State) else (OUTLINE, value.games)
    return " ".join((kind, *game_fingerprints(games))).encode()


def _written(value: State | Outline) -> bytes:
    kind = value.game_name if isinstance(value, State) else OUTLINE
    return b"\n".join((_head(value), _adapter(kind).dump_json(value, exclude_defaults=True)))


def _unpacked(data: bytes) -> bytes:
    try:
        return zlib.decompressobj().decompress(data, LARGEST)
    except zlib.error:
        return b""


def _adapter(kind: str) -> Any:
    held: type = Outline if kind == OUTLINE else load_game(kind).state
    return adapter(held)
