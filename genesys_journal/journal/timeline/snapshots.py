"""Snapshots: folded states kept beside the entries, so that a long campaign opens as fast as a short one.

A snapshot's key names all that it was made from: the version, the view and the hash of the last entry
that bears on it. So none ever has to be invalidated: one whose key nobody asks for is merely unused.
"""

import zlib
from collections.abc import Iterator
from contextlib import suppress
from typing import Any, NamedTuple

from genesys_journal.core import Frozen, State, StoreError
from genesys_journal.core.indexed import adapter
from genesys_journal.core.registry import GAMES
from genesys_journal.games import load_game
from genesys_journal.store import PositionTaken, Store
from .index import LogIndex

VERSION = "11"
"""Raise it whenever a state or the index would fold or be stored otherwise. A test notices."""

INDEX = "index"
LARGEST = 200_000_000


class Key(NamedTuple):
    subject: str
    """A view, or the index."""
    position: int
    chain: str

    @property
    def name(self) -> str:
        return f"{VERSION}/{self.subject}/{self.chain[:32]}"


class Spacing(Frozen):
    """One snapshot in every `far` entries stays for good, and one in every `near` while it is recent."""

    far: int = 1000
    near: int = 100

    def keeps(self, position: int, length: int) -> bool:
        return position % self.far == 0 or (position % self.near == 0 and position > self.recent(length))

    def recent(self, length: int) -> int:
        return length - 4 * self.near

    def back_from(self, position: int, length: int) -> Iterator[int]:
        """The places where a snapshot may be, latest first."""
        return (at for at in range(position - position % self.near, 0, -self.near) if self.keeps(at, length))


class Snapshots:
    def __init__(self, store: Store | None, spacing: Spacing) -> None:
        """Without a store, it gives all those that it was offered, and no other."""
        self._spacing = spacing
        self._store = store
        self._unsaved: dict[Key, State | LogIndex] = {}
        """Each change makes a new dictionary, so a draft's copy may share this one."""

    def get(self, key: Key) -> Any:
        if key in self._unsaved or not self._store:
            return self._unsaved.get(key)
        data = self._store.read_snapshot(key.name, key.position)
        return None if data is None else unpacked(data, key.subject)

    def offer(self, key: Key, value: State | LogIndex, length: int) -> None:
        """It replaces one that a correction has outdated. Of the index only the latest is of use."""
        if not self._store:  # `verify` also folds the past, where the outdated ones still hold.
            self._unsaved[key] = value
            return

        def is_of_use(older: Key) -> bool:
            is_replaced = key.subject == INDEX or older.position == key.position
            is_outdated = older.subject == key.subject and is_replaced
            return self._spacing.keeps(older.position, length) and not is_outdated

        recent = {older: kept for older, kept in self._unsaved.items() if is_of_use(older)}
        self._unsaved = recent | {key: value}

    def save(self, length: int) -> None:
        """A journal that cannot be written to is read all the same, only more slowly."""
        if self._store and self._unsaved:
            rows = [(key.name, key.position, packed(value)) for key, value in self._unsaved.items()]
            self._unsaved = {}
            with suppress(StoreError, PositionTaken):
                self._store.write_snapshots(rows, VERSION, self._spacing.far, self._spacing.recent(length))


def packed(value: State | LogIndex) -> bytes:
    return zlib.compress(_written(value), 1)


def is_snapshot_of(data: bytes, value: State | LogIndex) -> bool:
    """Byte for byte, since order counts too: "the latest" of anything is the last in its dictionary."""
    return _inflated(data) == _written(value)


def unpacked(data: bytes, subject: str) -> Any:
    """None if it is damaged. It is JSON and no pickle, since a journal may come from a stranger."""
    with suppress(ValueError):
        head, _, body = _inflated(data).partition(b"\n")
        if (kind := head.decode()) in ((INDEX,) if subject == INDEX else GAMES):
            return _adapter(kind).validate_json(body)
    return None


def _written(value: State | LogIndex) -> bytes:
    kind = value.game_name if isinstance(value, State) else INDEX
    return b"\n".join((kind.encode(), _adapter(kind).dump_json(value, exclude_defaults=True)))


def _inflated(data: bytes) -> bytes:
    try:
        return zlib.decompressobj().decompress(data, LARGEST)
    except zlib.error:
        return b""


def _adapter(kind: str) -> Any:
    held: type = LogIndex if kind == INDEX else load_game(kind).state
    return adapter(held)
