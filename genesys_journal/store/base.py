"""The store: one stream in an eventsourcing recorder, with a row for each entry, and snapshots beside it."""

from collections import deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import AbstractContextManager
from itertools import islice
from typing import Any, Literal

from eventsourcing.persistence import AggregateRecorder, StoredEvent, TrackingRecorder

from genesys_journal.core import FORMAT, Message, Row, StoreError
from genesys_journal.core.progress import advance
from .locations import Location

TOPIC = f"entry.v{FORMAT}"
PAGE = 500
ROWS_HELD = 10_000
Purpose = Literal["read", "append", "cache"]
"""A cache, such as a snapshot, is not worth waiting for another writer."""
Sql = Callable[[str, Sequence[object]], list[tuple[Any, ...]]]
"""Runs a statement on one of our own tables, with `?` for each parameter, and gives its rows."""

# This table is ours, and no recorder knows it: they can neither replace nor delete. Format 1 fixed its names.
_GET_SNAPSHOT = "SELECT state FROM stored_snapshots WHERE originator_id = ? AND originator_version = ?"
_PUT_SNAPSHOT = """INSERT INTO stored_snapshots VALUES (?, ?, ?, ?)
    ON CONFLICT (originator_id, originator_version) DO UPDATE SET state = excluded.state"""
_DROP_UNUSED = """DELETE FROM stored_snapshots WHERE substr(originator_id, 1, ?) = ?
    AND (topic <> ? OR (originator_version <= ? AND originator_version / ? * ? <> originator_version))"""


class PositionTaken(Exception):
    """Another writer appended first."""


class Store:
    """A subclass for each database supplies `tracking`, `tracking_schema`, `transaction` and `close`."""

    tracking: TrackingRecorder
    """Records how far each stored projection has followed the log."""
    tracking_schema: Sequence[str]
    """The recorder's own `create_table` first lets a query fail, which would end our transaction."""

    def __init__(self, recorder: AggregateRecorder, stream: str, location: Location | None) -> None:
        self.recorder, self.stream = recorder, stream
        self.location = location
        """None for one in memory."""
        self.held: deque[Row] = deque(maxlen=ROWS_HELD)
        """The latest rows seen here. If the journal is replaced, they may be nowhere else."""
        self.was_replaced = False

    def transaction(self, purpose: Purpose) -> AbstractContextManager[Sql]:
        """The recorder's calls join it. It runs `check_same_journal`, and fails with our own errors."""
        raise NotImplementedError

    def close(self) -> None:
        raise NotImplementedError

    def length(self) -> int:
        with self.transaction("read"):
            last = self.recorder.select_events(self.stream, desc=True, limit=1)
        return last[0].originator_version if last else 0

    def append(self, rows: Sequence[Row]) -> None:
        """Writes all the rows or none, durably, at the positions that they name."""
        with self.transaction("append"):
            self.insert(rows)

    def insert(self, rows: Iterable[Row]) -> None:
        events = (StoredEvent(self.stream, row.position, TOPIC, row.data) for row in rows)
        while batch := list(islice(events, 10 * PAGE)):
            self.recorder.insert_events(batch)

    def read(self, after: int = 0, until: int | None = None) -> Iterator[Row]:
        """The rows in order, fetched by pages so that neither memory nor a lock is held for long."""
        start = after
        while until is None or after < until:
            if after > start:
                advance("progress.reading", after - start, until and until - start)
            with self.transaction("read"):
                page = self.recorder.select_events(self.stream, gt=after, lte=until, limit=PAGE)
            for after, stored in enumerate(page, after + 1):  # noqa: B020
                yield _checked(stored, after)
            if len(page) < PAGE:
                break
        if until is not None and after < until:
            raise StoreError("store.missing_entry", position=after + 1)

    def hold(self, rows: Iterable[Row]) -> None:
        for row in rows if self.location else ():
            if not self.held or row.position > self.held[-1].position:
                self.held.append(row)

    def hold_page_until(self, last: Row) -> None:
        """For a reader that skips to a snapshot. The rows are checked only if they are ever needed."""
        with self.transaction("read"):
            page = self.recorder.select_events(self.stream, gt=last.position - PAGE, lte=last.position - 1)
        self.hold([*map(_row_of, page), last])

    def row_at(self, position: int) -> Row | None:
        found = self.recorder.select_events(self.stream, gt=position - 1, lte=position)
        return _row_of(found[0]) if found else None

    def check_same_journal(self) -> None:
        """The last held row's hash vouches for all before it."""
        last = self.held[-1] if self.held else None
        if last and not ((found := self.row_at(last.position)) and found.hash == last.hash):
            self.was_replaced = True
            raise StoreError("store.replaced", path=self.location, rescue=Message("rescue.reopen"))

    def read_snapshot(self, name: str, position: int) -> bytes | None:
        with self.transaction("read") as sql:
            found = sql(_GET_SNAPSHOT, (f"{self.stream}/{name}", position))
        return next((data for (data,) in found if isinstance(data, bytes)), None)

    def write_snapshots(
        self, snapshots: Sequence[tuple[str, int, bytes]], version: str, far: int, recent: int
    ) -> None:
        """Also drops those of another version, and the old ones that are not at a multiple of `far`."""
        prefix = f"{self.stream}/"
        with self.transaction("cache") as sql:
            sql(_DROP_UNUSED, (len(prefix), prefix, version, recent, far, far))
            for name, position, data in snapshots:
                sql(_PUT_SNAPSHOT, (prefix + name, position, version, data))

    def drop_snapshots(self) -> None:
        self.write_snapshots([], version="", far=1, recent=0)


def _row_of(stored: StoredEvent) -> Row:
    data: object = stored.state  # SQLite gives back whatever was put there.
    return Row(stored.originator_version, data if isinstance(data, bytes) else str(data).encode())


def _checked(stored: StoredEvent, position: int) -> Row:
    """The library's mapper is not used, since it would import whatever module a stored row names."""
    if stored.topic != TOPIC:
        raise StoreError("store.later_entry", position=stored.originator_version)
    if not (row := _row_of(stored)).is_intact:
        raise StoreError("store.damaged_entry", position=row.position)
    if row.position != position:
        raise StoreError("store.missing_entry", position=position)
    return row
