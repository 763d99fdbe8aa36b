"""A row: one entry's JSON, wrapped with the SHA-256 of exactly those bytes."""

from __future__ import annotations

from hashlib import sha256

from .frozen import Frozen

FORMAT = 1
NO_HASH = "0" * 64
"""What the first entry has for the hash of the one before."""

_OPENING = b'{"sha256":"'
_MIDDLE = b'","entry":'
_HASH_END = len(_OPENING) + len(NO_HASH)


class Row(Frozen):
    position: int
    data: bytes

    @classmethod
    def sealing(cls, position: int, body: bytes) -> Row:
        return cls(position, _wrapped(body))

    @property
    def hash(self) -> str:
        return self.data[len(_OPENING) : _HASH_END].decode("ascii", "replace")

    @property
    def body(self) -> bytes:
        return self.data[_HASH_END + len(_MIDDLE) : -1]

    @property
    def is_intact(self) -> bool:
        return self.data == _wrapped(self.body)


def _wrapped(body: bytes) -> bytes:
    return b"".join((_OPENING, sha256(body).hexdigest().encode(), _MIDDLE, body, b"}"))
