"""One connection to PostgreSQL, made again whenever it is lost."""

import os
import re
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from threading import RLock

import psycopg
from eventsourcing.persistence import OperationalError
from eventsourcing.postgres import PostgresDatastore
from psycopg import pq
from psycopg.conninfo import make_conninfo
from psycopg.rows import DictRow, dict_row

from genesys_journal.core import StoreError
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

# A connection that fails has a message and no code.
_REFUSALS = {
    "postgres.login": r"authentication failed|no password supplied|role \".*\" does not exist",
    "postgres.no_database": r"database \".*\" does not exist",
    "postgres.bad_option": r"invalid \S+ value|invalid port|bad value for|could not match",
    "postgres.tls": r"SSL|certificate",
}


class ConnectionLost(OperationalError):
    """The library's recorders try a read again on this."""


class Link(PostgresDatastore):
    """Stands in for the library's pool, which takes no `sslmode` and hides why it could not connect."""

    def __init__(self, address: Address, *, read_only: bool) -> None:
        given = [address.options.get(name, "") for name in ("dbname", "host", "port", "user", "password")]
        super().__init__(*given, schema=SCHEMA, originator_id_type="text")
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
        address = self._address
        known = {option.keyword.decode(): option for option in pq.Conninfo.get_defaults()}
        if not address.options.keys() <= known.keys():
            raise StoreError("postgres.bad_option", path=address)
        options = {name: value for name, value in _DEFAULTS.items() if name in known}
        if "PGCONNECT_TIMEOUT" not in os.environ:
            options["connect_timeout"] = str(CONNECT_SECONDS)
        options |= {**address.options, "client_encoding": "UTF8"}
        connection = None
        try:
            connection = psycopg.connect(make_conninfo("", **options), autocommit=True, row_factory=dict_row)
            connection.execute(_SETTINGS)
            if self._read_only:
                connection.execute("SET default_transaction_read_only = on")
        except (psycopg.Error, UnicodeError) as error:
            if connection:
                connection.close()
            cause = cause_in(error)
            keys = (key for key, pattern in _REFUSALS.items() if re.search(pattern, cause))
            refusal = StoreError(next(keys, "postgres.unreachable"), path=address, cause=cause)
        else:
            self.psycopg_type_adapters.clear()
            return connection
        raise refusal  # Out here, so that it is not chained to psycopg's error, which carries the password.


def wait_for(connection: Connection, subject: str) -> None:
    connection.execute("SELECT pg_advisory_xact_lock(hashtext(%s), hashtext(%s))", (SCHEMA, subject))


def cause_in(error: Exception) -> str:
    """The end of the first line, without libpq's preamble and advice."""
    first = str(error).partition("\n")[0]
    return re.sub(r"^.*(?:(?<!verify )failed|is bad|FATAL): +", "", first).rstrip(".")
