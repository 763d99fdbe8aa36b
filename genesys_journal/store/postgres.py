"""A journal in PostgreSQL: one stream among a database's campaigns, in a schema of their own."""

import os
import re
import time
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager, nullcontext, suppress
from functools import partial
from pathlib import Path
from threading import RLock
from typing import Any, Self

import psycopg
from eventsourcing.persistence import OperationalError, PersistenceError
from eventsourcing.postgres import PostgresAggregateRecorder, PostgresDatastore, PostgresTrackingRecorder
from psycopg import pq
from psycopg.conninfo import make_conninfo
from psycopg.rows import DictRow, dict_row, tuple_row

from genesys_journal.core import FORMAT, Row, StoreError
from .base import PositionTaken, Purpose, Sql, Store
from .locations import Address

Connection = psycopg.Connection[DictRow]

SCHEMA = "genesys_journal"

# Left to itself, libpq waits for minutes on a network that has gone silent.
_DEFAULTS = {
    "fallback_application_name": "genesys-journal",
    "keepalives_idle": "10",
    "keepalives_interval": "3",
    "keepalives_count": "3",
    "tcp_user_timeout": "20000",
}
CONNECT_SECONDS = 5

# A writer that vanishes loses its lock before the others tire of waiting. The user's own limits stand.
_SETTINGS = f"""SET search_path = {SCHEMA};
    SELECT set_config(name, ours, false) FROM (VALUES
        ('lock_timeout', '0', '10s'),
        ('idle_in_transaction_session_timeout', '0', '5s'),
        ('synchronous_commit', 'off', 'on')) AS settings (name, unsafe, ours)
    WHERE current_setting(name) = unsafe"""

# libpq gives no code for a connection that fails. Its own words are English, and the server's may not be.
_REFUSALS = {
    "postgres.login": r"authentication failed|no password supplied|role \".*\" does not exist",
    "postgres.no_database": r"database \".*\" does not exist",
    "postgres.refused": r":  ",  # What follows a severity, in any language.
    "postgres.bad_option": r"invalid \S+ value|invalid port|bad value for|could not match",
    "postgres.tls": r"SSL|certificate",
}


class ConnectionLost(OperationalError):
    """The library's recorders try a read again on this."""


class Link(PostgresDatastore):
    """Stands in for the library's pool, which takes no `sslmode` and hides why it could not connect."""

    def __init__(self, address: Address, *, read_only: bool) -> None:
        super().__init__("", "", "", "", "", schema=SCHEMA, originator_id_type="text")
        self._address, self._read_only = address, read_only
        self._connection: Connection | None = None
        self._lock = RLock()
        self._is_lent = False

    @contextmanager
    def get_connection(self) -> Iterator[Connection]:
        with self._lock:
            if self._is_lent:  # Inside a transaction, where nothing may be tried again by itself.
                assert self._connection
                yield self._connection
                return
            if self._connection is None or self._connection.closed:
                self._connection = self._connect()
            connection, self._is_lent = self._connection, True
            try:
                yield connection
            except psycopg.Error as error:
                # A schema that was restored from a dump has new types, which only a new connection learns.
                is_stale = isinstance(error, psycopg.errors.InternalError_)
                if is_stale or connection.closed or error.diag.severity_nonlocalized == "FATAL":
                    connection.close()
                    raise ConnectionLost(cause_in(error)) from None
                with suppress(psycopg.Error):
                    connection.rollback()
                raise
            finally:
                self._is_lent = False
                if connection.info.transaction_status != pq.TransactionStatus.IDLE:
                    connection.close()

    @contextmanager
    def alone(self, subject: str) -> Iterator[Connection]:
        """A transaction that starts when every other one on the same subject has ended."""
        with self.get_connection() as connection:
            connection.execute("BEGIN ISOLATION LEVEL READ COMMITTED")
            wait_for(connection, subject)
            yield connection
            connection.execute("COMMIT")

    def close(self) -> None:
        if self._connection:
            self._connection.close()

    def _connect(self) -> Connection:
        timeout = {} if "PGCONNECT_TIMEOUT" in os.environ else {"connect_timeout": CONNECT_SECONDS}
        options = _DEFAULTS | timeout | self._address.options | {"client_encoding": "UTF8"}
        connection = None
        try:
            connection = psycopg.connect(make_conninfo("", **options), autocommit=True, row_factory=dict_row)
            connection.execute(_SETTINGS)
            if self._read_only:
                connection.execute("SET default_transaction_read_only = on")
        except (psycopg.Error, UnicodeError) as error:
            if connection:
                connection.close()
            said = str(error).partition("\n")[0]
            keys = (key for key, pattern in _REFUSALS.items() if re.search(pattern, said))
            refusal = StoreError(
                next(keys, "postgres.unreachable"), path=self._address, cause=cause_in(error)
            )
        else:
            self.psycopg_type_adapters.clear()
            return connection
        raise refusal  # Out here, so that it is not chained to psycopg's error, which carries the password.


def wait_for(connection: Connection, subject: str) -> None:
    connection.execute("SELECT pg_advisory_xact_lock(hashtext(%s), hashtext(%s))", (SCHEMA, subject))


def cause_in(error: Exception) -> str:
    """The end of the first line, without libpq's preamble and advice."""
    first = str(error).partition("\n")[0]
    return re.sub(r"^.*(?:(?<!verify )failed: +|is bad: +|:  )", "", first).rstrip(".")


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
            self.tracking = PostgresTrackingRecorder(self._link, tracking_table_name="tracking")
            self.tracking_schema = [it.as_string() for it in self.tracking.sql_create_statements]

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
            store.insert(rows)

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

    def insert(self, rows: Iterable[Row]) -> None:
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
