"""When a message was sent, and what stands for its id where the log gives none."""

from __future__ import annotations

import datetime as dt
from collections.abc import Callable, Iterable
from hashlib import sha256
from typing import TypeVar

T = TypeVar("T")

EPOCH = dt.datetime(1970, 1, 1, tzinfo=dt.UTC)


def in_order(
    records: Iterable[T], time_of: Callable[[T], dt.datetime | None]
) -> list[tuple[T, dt.datetime | None]]:
    """Each with its time. One that has none stays behind the one before it."""
    placed, latest = [], dt.datetime.min.replace(tzinfo=dt.UTC)
    for record in records:
        latest = (time := time_of(record)) or latest
        placed.append((latest, record, time))
    return [(record, time) for _, record, time in sorted(placed, key=lambda row: row[0])]


def digest_of(text: str) -> str:
    """Journals know a message again by it, so it can never change."""
    return sha256(text.encode(errors="replace")).hexdigest()[:24]
