"""A journal in PostgreSQL: one stream among a database's campaigns, in a schema of their own."""

import time
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager, nullcontext, suppress
from functools import partial
from pathlib import Path
from typing import Any, Self

import psycopg
from eventsourcing.persistence import PersistenceError
from eventsourcing.postgres import PostgresAggregateRecorder
from psycopg.rows import tuple_row

from genesys_journal.core import FORMAT, Row, StoreError
from .base import PositionTaken, Purpose, Sql, Store, batches
from .locations import Address
from .postgres_link import SCHEMA, Connection, ConnectionLost, Link, cause_in, wait_for

ATTEMPTS = 3
SECONDS_TO_CONFIRM = 15.0
_OUR_TABLES = {"campaigns", "stored_events", "stored_snapshots"}

# By SQLSTATE.
_CAUSES = {
    "55P03": "store.locked",
    "40P01": "store.locked",
    "53100": "store.disk_full",
    "25006": "postgres.read_only",
    "42501": "postgres.forbidden",
}


class PostgresStore(Store):
    recorder: PostgresAggregateRecorder

    def __init__(self, address: Address, *, read_only: bool = False) -> None:
        self._address, self._link, self._is_closed = address, Link(address, read_only=read_only), False
        with self._closed_on_failure():
            # An application's recorder would lock every campaign, to number notifications that nothing reads.
            super().__init__(PostgresAggregateRecorder(self._link), address.campaign, address)

    @classmethod
    def create(cls, address: Address, rows: Iterable[Row] = ()) -> Self:
        """The tables if they are not there yet, the campaign and its rows, all in one transaction."""
        store = cls(address)

        def start(connection: Connection) -> None:
            # Whoever gives the rows may take a while over each batch.
            connection.execute("SET LOCAL idle_in_transaction_session_timeout = '5min'")
            store._create_tables(connection)
            add = "INSERT INTO campaigns VALUES (%s, %s) ON CONFLICT DO NOTHING"
            if not connection.execute(add, (store.stream, FORMAT)).rowcount:
                raise StoreError("postgres.exists", path=address)
            for batch in batches(rows):
                store.insert(batch)

        with store._closed_on_failure():
            if not store._commit(start, lambda: store.stream in store._formats()):
                raise StoreError("postgres.dropped", path=address)
        return store

    @classmethod
    def open(cls, address: Address, *, read_only: bool = False) -> Self:
        store = cls(address, read_only=read_only)
        with store._closed_on_failure():
            formats = store._formats()
            if store.stream not in formats:
                key = "postgres.missing_among" if formats else "postgres.missing"
                raise StoreError(key, path=address, campaigns=list(formats))
            if (version := formats[store.stream]) > FORMAT:
                raise StoreError("store.later_format", path=address, version=version, known=FORMAT)
        return store

    def close(self) -> None:
        self._is_closed = True
        self._link.close()

    @contextmanager
    def transaction(self, purpose: Purpose) -> Iterator[Sql]:
        """Reads stay outside any transaction, so that the recorder may try them again on a new connection."""
        alone = nullcontext() if purpose == "read" else self._link.alone(f"{self.stream}/snapshots")
        with self._plain_errors(), alone:
            if purpose == "cache":
                self._sql("SET LOCAL lock_timeout = '50ms'", ())
            self.check_same_journal()
            yield self._sql

    def append(self, rows: Sequence[Row]) -> None:
        def work(connection: Connection) -> None:
            self.check_same_journal()
            self.insert(rows)

        commit = partial(self._commit, work, lambda: self.row_at(rows[-1].position) == rows[-1])
        with self._plain_errors():
            if rows and not any(commit() for _ in range(ATTEMPTS)):
                raise StoreError("postgres.dropped", path=self._address)

    def insert(self, rows: Sequence[Row]) -> None:
        self._link.register_type_adapters()
        super().insert(rows)

    def _sql(self, statement: str, values: Sequence[object]) -> list[tuple[Any, ...]]:
        with self._link.get_connection() as connection:
            cursor = connection.cursor(row_factory=tuple_row).execute(statement.replace("?", "%s"), values)
            return cursor.fetchall() if cursor.description else []

    def _commit(self, work: Callable[[Connection], None], is_written: Callable[[], bool]) -> bool:
        """False if the connection was lost and nothing was written."""
        transaction = None
        with suppress(ConnectionLost):
            with self._link.alone(self.stream) as connection:
                work(connection)
                [(transaction,)] = self._sql("SELECT pg_current_xact_id()::text", ())
            return True
        return transaction is not None and self._was_committed(transaction, is_written)

    def _was_committed(self, transaction: str, is_written: Callable[[], bool]) -> bool:
        """The reply to a commit was lost. Once we hold that transaction's lock, its fate is settled.

        Both signs are needed: a rival may have written the same bytes, and a standby may reuse the id.
        """
        deadline = time.monotonic() + SECONDS_TO_CONFIRM
        while time.monotonic() < deadline:
            with suppress(ConnectionLost, StoreError, psycopg.Error), self._link.alone(self.stream):
                status = "SELECT pg_xact_status(?::xid8)"
                return is_written() and self._sql(status, [transaction]) == [("committed",)]
            time.sleep(0.25)
        raise StoreError("postgres.unconfirmed", path=self._address)

    def _create_tables(self, connection: Connection) -> None:
        if not self._has_tables():
            wait_for(connection, "/tables")  # Even with IF NOT EXISTS, two at once would collide.
        if not self._has_tables():
            # One made beforehand by an administrator spares the user the right to make schemas.
            if not self._sql("SELECT 1 FROM pg_namespace WHERE nspname = ?", [SCHEMA]):
                connection.execute(f"CREATE SCHEMA {SCHEMA}")
            self.recorder.create_table()
            connection.execute(Path(__file__).with_suffix(".sql").read_bytes())

    def _has_tables(self) -> bool:
        found = self._sql("SELECT tablename FROM pg_tables WHERE schemaname = ?", [SCHEMA])
        if found and not {name for (name,) in found} >= _OUR_TABLES:
            raise StoreError("store.not_a_journal", path=self._address)
        return bool(found)

    def _formats(self) -> dict[str, int]:
        """Of each campaign in the database."""
        query = "SELECT name, format FROM campaigns ORDER BY name"
        return dict(self._sql(query, ())) if self._has_tables() else {}

    @contextmanager
    def _plain_errors(self) -> Iterator[None]:
        if self._is_closed:
            raise StoreError("store.closed")
        try:
            yield
        except (PersistenceError, psycopg.Error) as error:
            key = _CAUSES.get(getattr(error, "sqlstate", ""), "store.failed")
            key = "postgres.unreachable" if isinstance(error, ConnectionLost) else key
            failure = StoreError(key, path=self._address, cause=cause_in(error))
            plain = PositionTaken() if isinstance(error, psycopg.IntegrityError) else failure
            try:
                raise plain from None
            finally:
                plain.__context__ = None  # psycopg's errors may carry the connection, and so the password.

    @contextmanager
    def _closed_on_failure(self) -> Iterator[None]:
        try:
            with self._plain_errors():
                yield
        except BaseException:
            self._link.close()
            raise
