"""A journal in PostgreSQL: one stream among a database's campaigns, in a schema of their own."""

from __future__ import annotations

import time
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager, suppress
from typing import Any

import psycopg
from eventsourcing.persistence import PersistenceError
from eventsourcing.postgres import PostgresFactory
from eventsourcing.utils import Environment

from genesys_journal.core import FORMAT, Row, StoreError

from .base import PositionTaken, Statement, Store, batches
from .locations import Address
from .postgres_link import SCHEMA, Connection, ConnectionLost, Link, cause_in, wait_for

ATTEMPTS = 3
SECONDS_TO_CONFIRM = 15.0

_CAMPAIGNS_AND_GUARDS = f"""
    CREATE TABLE campaigns (name text PRIMARY KEY, format integer NOT NULL);
    ALTER TABLE stored_events
        ALTER topic SET NOT NULL, ALTER state SET NOT NULL,
        ADD FOREIGN KEY (originator_id) REFERENCES campaigns;
    -- The library all but turns vacuuming off, and snapshots come and go.
    ALTER TABLE stored_snapshots
        ALTER state SET NOT NULL, RESET (autovacuum_vacuum_threshold, autovacuum_vacuum_scale_factor);

    CREATE FUNCTION append_only() RETURNS trigger LANGUAGE plpgsql AS $$ BEGIN
        RAISE integrity_constraint_violation USING MESSAGE = 'the journal is append-only';
    END $$;
    CREATE TRIGGER no_change BEFORE UPDATE OR DELETE OR TRUNCATE ON stored_events
        FOR EACH STATEMENT EXECUTE FUNCTION append_only();

    -- A plan made while the table was empty would read all of it for each row of a long file.
    CREATE FUNCTION only_the_next() RETURNS trigger LANGUAGE plpgsql
    SET enable_seqscan = off SET enable_bitmapscan = off SET enable_sort = off AS $$ BEGIN
        IF NEW.originator_version IS DISTINCT FROM 1 + coalesce((
            SELECT originator_version FROM {SCHEMA}.stored_events WHERE originator_id = NEW.originator_id
            ORDER BY originator_version DESC LIMIT 1), 0)
        THEN
            RAISE integrity_constraint_violation
                USING MESSAGE = 'the journal is append-only: not the next position';
        END IF;
        RETURN NEW;
    END $$;
    CREATE TRIGGER only_the_next BEFORE INSERT ON stored_events
        FOR EACH ROW EXECUTE FUNCTION only_the_next();
"""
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
    name = "stored"  # The library names its tables after this.

    def __init__(self, address: Address, *, read_only: bool = False) -> None:
        self._address = self.location = address
        self._link = Link(address, self._check, read_only=read_only)
        self.stream = address.campaign
        with self._closed_on_failure():
            # The factory insists on these, for a pool that is never opened.
            super().__init__(
                {f"POSTGRES_{name}": "unused" for name in ("DBNAME", "HOST", "USER", "PASSWORD")}
            )

    def construct_factory(self, env: Environment) -> Any:
        factory = PostgresFactory(env)
        factory.datastore = self._link
        return factory

    def construct_recorder(self) -> Any:
        # An application's recorder would lock every campaign, to number notifications that nothing reads.
        return self.factory.aggregate_recorder()

    @classmethod
    def create(cls, address: Address, rows: Iterable[Row] = ()) -> PostgresStore:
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
                store._insert(batch)

        with store._closed_on_failure():
            if not store._commit(start, ("campaigns WHERE name = %s", [store.stream])):
                raise StoreError("postgres.dropped", path=address)
        return store

    @classmethod
    def open(cls, address: Address, *, read_only: bool = False) -> PostgresStore:
        store = cls(address, read_only=read_only)
        with store._closed_on_failure():
            store._check_format()
        return store

    @contextmanager
    def plain_errors(self) -> Iterator[None]:
        self.check_open()
        try:
            yield
        except (PersistenceError, psycopg.Error) as error:
            plain = self._plain(error)
            try:
                raise plain from None
            finally:
                plain.__context__ = None  # psycopg's errors may carry the connection, and so the password.

    def append(self, rows: Sequence[Row]) -> None:
        if not rows:
            return
        last = "stored_events WHERE originator_id = %s AND originator_version = %s AND state = %s"
        witness = (last, [self.stream, rows[-1].position, rows[-1].data])
        with self.plain_errors():
            if not any(self._commit(lambda _: self._insert(rows), witness) for _ in range(ATTEMPTS)):
                raise StoreError("postgres.dropped", path=self._address)

    def execute(self, statements: Sequence[Statement]) -> None:
        with self._link.alone(f"{self.stream}/snapshots") as connection:
            connection.execute("SET LOCAL lock_timeout = '50ms'")  # Snapshots are not worth waiting for.
            for statement, parameters in statements:
                connection.execute(_marked(statement), parameters)

    def _check(self, connection: Connection) -> None:
        self.check_same_journal(
            lambda query, values: bool(connection.execute(_marked(query), values).rowcount)
        )

    def _insert(self, rows: Sequence[Row]) -> None:
        self._link.register_type_adapters()
        super()._insert(rows)

    def _commit(self, work: Callable[[Connection], None], witness: Statement) -> bool:
        """False if the connection was lost and nothing was written. `witness` finds a row that it writes."""
        transaction = None
        with suppress(ConnectionLost):
            with self._link.alone(self.stream) as connection:
                work(connection)
                [found] = connection.execute("SELECT pg_current_xact_id()::xid::text AS id")
                transaction = found["id"]
            return True
        return transaction is not None and self._was_committed(transaction, witness)

    def _was_committed(self, transaction: str, witness: Statement) -> bool:
        """The reply to a commit was lost. Once we hold that transaction's lock, its fate is settled.

        A rival may have written the very same bytes, so the row must also be that transaction's own.
        """
        source, parameters = witness
        query = f"SELECT 1 FROM {source} AND xmin::text = %s"
        deadline = time.monotonic() + SECONDS_TO_CONFIRM
        while True:
            with (
                suppress(ConnectionLost, StoreError, psycopg.Error),
                self._link.alone(self.stream) as connection,
            ):
                has_tables = bool(_tables(connection))
                return has_tables and bool(connection.execute(query, [*parameters, transaction]).rowcount)
            if time.monotonic() > deadline:
                raise StoreError("postgres.unconfirmed", path=self._address)
            time.sleep(0.25)

    def _create_tables(self, connection: Connection) -> None:
        if not _tables(connection):
            wait_for(connection, "/tables")  # Even with IF NOT EXISTS, two at once would collide.
        if not self._has_tables(connection):
            # One made beforehand by an administrator spares the user the right to make schemas.
            if not connection.execute("SELECT 1 FROM pg_namespace WHERE nspname = %s", [SCHEMA]).rowcount:
                connection.execute(f"CREATE SCHEMA {SCHEMA}")
            recorders = (self.recorder, self.snapshot_recorder)
            made = [sql.as_string() for each in recorders for sql in vars(each)["sql_create_statements"]]
            for statement in (*dict.fromkeys(made), _CAMPAIGNS_AND_GUARDS):
                connection.execute(statement)

    def _has_tables(self, connection: Connection) -> bool:
        tables = _tables(connection)
        if tables and not tables >= _OUR_TABLES:
            raise StoreError("store.not_a_journal", path=self._address)
        return bool(tables)

    def _check_format(self) -> None:
        with self._link.get_connection() as connection:
            query = f"SELECT name, format FROM {SCHEMA}.campaigns ORDER BY name"
            found = connection.execute(query).fetchall() if self._has_tables(connection) else []
        formats = {row["name"]: row["format"] for row in found}
        if self.stream not in formats:
            key = "postgres.missing_among" if formats else "postgres.missing"
            raise StoreError(key, path=self._address, campaigns=list(formats))
        if formats[self.stream] > FORMAT:
            raise StoreError(
                "store.later_format", path=self._address, version=formats[self.stream], known=FORMAT
            )

    def _plain(self, error: Exception) -> Exception:
        if isinstance(error, psycopg.IntegrityError):
            return PositionTaken()
        key = _CAUSES.get(getattr(error, "sqlstate", ""), "store.failed")
        is_lost = isinstance(error, ConnectionLost)
        return StoreError(
            "postgres.unreachable" if is_lost else key, path=self._address, cause=cause_in(error)
        )

    @contextmanager
    def _closed_on_failure(self) -> Iterator[None]:
        try:
            with self.plain_errors():
                yield
        except BaseException:
            self._link.close()
            raise


def _marked(statement: str) -> str:
    return statement.replace("%", "%%").replace("?", "%s")


def _tables(connection: Connection) -> set[str]:
    found = connection.execute("SELECT tablename FROM pg_tables WHERE schemaname = %s", [SCHEMA])
    return {row["tablename"] for row in found}
