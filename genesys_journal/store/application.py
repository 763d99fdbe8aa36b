"""The store, as an application of the eventsourcing library: one stream, and a row for each entry."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from contextlib import AbstractContextManager
from functools import cached_property
from itertools import islice
from pathlib import Path
from typing import Any, ClassVar

from eventsourcing.application import Application
from eventsourcing.persistence import AggregateRecorder, JSONTranscoder, Mapper, StoredEvent
from eventsourcing.utils import Environment, EnvType

from genesys_journal.errors import StoreError
from genesys_journal.progress import advance
from genesys_journal.store.rows import FORMAT, Row

TOPIC = f"entry.v{FORMAT}"
PAGE = 500

Statement = tuple[str, Sequence[object]]

# The library's recorders can neither replace nor delete.
_PUT_SNAPSHOT = """INSERT INTO stored_snapshots VALUES (?, ?, ?, ?)
    ON CONFLICT (originator_id, originator_version) DO UPDATE SET state = excluded.state"""
_DROP_UNUSED = """DELETE FROM stored_snapshots WHERE substr(originator_id, 1, ?) = ?
    AND (topic <> ? OR (originator_version <= ? AND originator_version / ? * ? <> originator_version))"""


class PositionTaken(Exception):
    """Another writer appended first."""


def batches(rows: Iterable[Row]) -> Iterator[list[Row]]:
    remaining = iter(rows)
    while batch := list(islice(remaining, 10 * PAGE)):
        yield batch


class RowMapper(Mapper[str]):
    """The stock mapper imports whatever module a stored row names. This one only checks the row."""

    def __init__(self, stream: str) -> None:
        super().__init__(JSONTranscoder())
        self._stream = stream

    def to_stored_event(self, domain_event: Any) -> StoredEvent:
        return StoredEvent(self._stream, domain_event.position, TOPIC, domain_event.data)

    def to_domain_event(self, stored_event: StoredEvent) -> Any:
        if stored_event.topic != TOPIC:
            raise StoreError("store.later_entry", position=stored_event.originator_version)
        state: object = stored_event.state
        row = Row(stored_event.originator_version, state if isinstance(state, bytes) else str(state).encode())
        if not row.is_intact:
            raise StoreError("store.damaged_entry", position=row.position)
        return row


class Store(Application[str]):
    env: ClassVar[dict[str, str]] = {"CREATE_TABLE": "no", "ORIGINATOR_ID_TYPE": "text"}
    stream = "campaign"
    file: Path | None = None
    """The one that holds it, if any does."""
    _is_closed = False

    def construct_env(self, name: str, env: EnvType | None = None) -> Environment:
        # Not the process's environment, where a stray PERSISTENCE_MODULE would send a night's play to memory.
        return Environment(name, {**type(self).env, **(env or {})})

    @cached_property
    def snapshot_recorder(self) -> AggregateRecorder:
        return self.factory.aggregate_recorder(purpose="snapshots")

    def construct_mapper(self) -> Mapper[str]:
        return RowMapper(self.stream)

    def close(self) -> None:
        self._is_closed = True
        super().close()

    def check_open(self) -> None:
        if self._is_closed:
            raise StoreError("store.closed")

    def plain_errors(self) -> AbstractContextManager[None]:
        """Turns the database's failures into `StoreError` and `PositionTaken`."""
        raise NotImplementedError

    def execute(self, statements: Sequence[Statement]) -> None:
        """Runs them in one transaction. Each has `?` for a parameter."""
        raise NotImplementedError

    def length(self) -> int:
        with self.plain_errors():
            last = self.recorder.select_events(self.stream, desc=True, limit=1)
        return last[0].originator_version if last else 0

    def append(self, rows: Sequence[Row]) -> None:
        """Writes all the rows or none, durably, at the positions that they name."""
        with self.plain_errors():
            self._insert(rows)

    def read(self, after: int = 0, until: int | None = None) -> Iterator[Row]:
        """The rows in order, fetched by pages so that neither memory nor a lock is held for long."""
        start = after
        while until is None or after < until:
            if after > start:
                advance("progress.reading", after - start, until and until - start)
            with self.plain_errors():
                page: Any = self.events.get(self.stream, gt=after, lte=until, limit=PAGE)
            full = after + PAGE
            for row in page:
                after += 1
                if row.position != after:
                    raise StoreError("store.missing_entry", position=after)
                yield row
            if after < full:
                break
        if until is not None and after < until:
            raise StoreError("store.missing_entry", position=after + 1)

    def read_snapshot(self, name: str, position: int) -> bytes | None:
        with self.plain_errors():
            found = self.snapshot_recorder.select_events(
                f"{self.stream}/{name}", gt=position - 1, lte=position
            )
        state: object = found[0].state if found else None
        return state if isinstance(state, bytes) else None

    def write_snapshots(
        self, snapshots: Sequence[tuple[str, int, bytes]], code: str, far: int, recent: int
    ) -> None:
        """Also drops those of other code, and the old ones that are not at a multiple of `far`."""
        prefix = f"{self.stream}/"
        statements: list[Statement] = [(_DROP_UNUSED, (len(prefix), prefix, code, recent, far, far))]
        statements += [
            (_PUT_SNAPSHOT, (prefix + name, position, code, data)) for name, position, data in snapshots
        ]
        with self.plain_errors():
            self.execute(statements)

    def drop_snapshots(self) -> None:
        self.write_snapshots([], code="", far=1, recent=0)

    def _insert(self, rows: Sequence[Row]) -> None:
        events: Any = rows
        self.events.put(events)
