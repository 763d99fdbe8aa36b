"""The store, as an application of the eventsourcing library: one stream, and a row for each entry."""

from collections import deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import AbstractContextManager
from functools import cached_property
from itertools import islice
from typing import Any, ClassVar

from eventsourcing.application import Application
from eventsourcing.persistence import AggregateRecorder, JSONTranscoder, Mapper, StoredEvent
from eventsourcing.utils import Environment, EnvType

from genesys_journal.core import FORMAT, Message, Row, StoreError
from genesys_journal.core.progress import advance

from .locations import Location

TOPIC = f"entry.v{FORMAT}"
PAGE = 500
ROWS_HELD = 10_000

Statement = tuple[str, Sequence[object]]

# The library's recorders can neither replace nor delete.
_PUT_SNAPSHOT = """INSERT INTO stored_snapshots VALUES (?, ?, ?, ?)
    ON CONFLICT (originator_id, originator_version) DO UPDATE SET state = excluded.state"""
_DROP_UNUSED = """DELETE FROM stored_snapshots WHERE substr(originator_id, 1, ?) = ?
    AND (topic <> ? OR (originator_version <= ? AND originator_version / ? * ? <> originator_version))"""
_FIND_ROW = """SELECT 1 FROM stored_events
    WHERE originator_id = ? AND originator_version = ? AND substr(state, 1, ?) = ?"""


class PositionTaken(Exception):
    """Another writer appended first."""


def batches(rows: Iterable[Row]) -> Iterator[list[Row]]:
    remaining = iter(rows)
    while batch := list(islice(remaining, 10 * PAGE)):
        yield batch


def _data_of(event: StoredEvent) -> bytes:
    state: object = event.state  # SQLite gives back whatever was put there.
    return state if isinstance(state, bytes) else str(state).encode()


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
        row = Row(stored_event.originator_version, _data_of(stored_event))
        if not row.is_intact:
            raise StoreError("store.damaged_entry", position=row.position)
        return row


class Store(Application[str]):
    env: ClassVar[dict[str, str]] = {"CREATE_TABLE": "no", "ORIGINATOR_ID_TYPE": "text"}
    stream = "campaign"
    location: Location | None = None
    """None for one in memory."""
    was_replaced = False
    _is_closed = False

    def construct_env(self, name: str, env: EnvType | None = None) -> Environment:
        # Not the process's environment, where a stray PERSISTENCE_MODULE would send a night's play to memory.
        return Environment(name, {**type(self).env, **(env or {})})

    @cached_property
    def snapshot_recorder(self) -> AggregateRecorder:
        return self.factory.aggregate_recorder(purpose="snapshots")

    @cached_property
    def held(self) -> deque[Row]:
        """The latest rows seen here. If the journal is replaced, they may be nowhere else."""
        return deque(maxlen=ROWS_HELD)

    def hold(self, rows: Iterable[Row]) -> None:
        for row in rows if self.location else ():
            if not self.held or row.position > self.held[-1].position:
                self.held.append(row)

    def hold_page_until(self, last: Row) -> None:
        """For a reader that skips to a snapshot. The rows are checked only if they are ever needed."""
        with self.plain_errors():
            page = self.recorder.select_events(self.stream, gt=last.position - PAGE, lte=last.position - 1)
        self.hold([*(Row(event.originator_version, _data_of(event)) for event in page), last])

    def check_same_journal(self, finds: Callable[[str, Sequence[object]], bool]) -> None:
        """Part of every transaction. The last held row's hash vouches for all before it."""
        if self.held:
            last = self.held[-1]
            if not finds(_FIND_ROW, (self.stream, last.position, len(last.head), last.head)):
                self.was_replaced = True
                raise StoreError("store.replaced", path=self.location, rescue=Message("rescue.reopen"))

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
