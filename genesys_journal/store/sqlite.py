"""Connections to a SQLite file: the library's, with no second file, and a new one for each transaction."""

from __future__ import annotations

import os
import sqlite3
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import closing, contextmanager
from pathlib import Path, PurePath
from typing import Any

from eventsourcing.persistence import IntegrityError, PersistenceError
from eventsourcing.sqlite import (
    SQLiteConnection,
    SQLiteConnectionPool,
    SQLiteCursor,
    SQLiteDatastore,
    SQLiteFactory,
)
from eventsourcing.utils import Environment

from genesys_journal.core import FORMAT, Row, StoreError, cause_of

from .base import PositionTaken, Statement, Store, batches
from .files import PRIVATE, check_no_leftover, keep_from_others, move_without_overwriting

SHORT_WAIT_MILLISECONDS = 50


class SingleFilePool(SQLiteConnectionPool):
    """Keeps SQLite's rollback journal, where the library would choose write-ahead logging.

    With a write-ahead log, a copy of the file made during play silently lacks the latest entries.
    """

    def _create_connection(self) -> SQLiteConnection:
        self.is_journal_mode_wal = True  # The library's only switch: it takes the change as made.
        return super()._create_connection()


class FileDatastore(SQLiteDatastore):
    """Runs `check` inside each transaction, before its commit."""

    def __init__(self, uri: str, check: Callable[[SQLiteCursor], None]) -> None:
        super().__init__(uri, originator_id_type="text")
        # A connection that was kept would go on with the old file, or its cached pages, once it is replaced.
        self.pool = SingleFilePool(db_name=uri, pool_size=1 if uri == ":memory:" else 0)
        self._check = check

    @contextmanager
    def transaction(self, *, commit: bool, patient: bool = True) -> Iterator[SQLiteCursor]:
        with self.get_connection(commit=commit) as connection:
            if not patient:
                connection.cursor().execute(f"PRAGMA busy_timeout = {SHORT_WAIT_MILLISECONDS}")
            if commit:
                connection.cursor().execute("PRAGMA synchronous = EXTRA")
                connection.cursor().execute(
                    "PRAGMA fullfsync = ON"
                )  # Or macOS leaves it in the disk's cache.
            with connection.transaction(commit=commit) as cursor:
                yield cursor
                self._check(cursor)


APPLICATION_ID = int.from_bytes(b"GSJN")

_GUARDS = (
    """CREATE TRIGGER no_update BEFORE UPDATE ON stored_events
       BEGIN SELECT RAISE(ABORT, 'the journal is append-only'); END""",
    """CREATE TRIGGER no_delete BEFORE DELETE ON stored_events
       BEGIN SELECT RAISE(ABORT, 'the journal is append-only'); END""",
    # This one also stops INSERT OR REPLACE, which deletes without firing the trigger above.
    """CREATE TRIGGER only_the_next BEFORE INSERT ON stored_events
       WHEN NEW.originator_version IS NOT 1 + (
                SELECT coalesce(max(originator_version), 0) FROM stored_events
                WHERE originator_id = NEW.originator_id)
            OR EXISTS (SELECT 1 FROM stored_events WHERE rowid = NEW.rowid)
       BEGIN SELECT RAISE(ABORT, 'the journal is append-only: not the next position'); END""",
)

_CAUSES = {
    sqlite3.SQLITE_BUSY: "locked",
    sqlite3.SQLITE_LOCKED: "locked",
    sqlite3.SQLITE_FULL: "disk_full",
    sqlite3.SQLITE_IOERR_WRITE: "cannot_write",
    sqlite3.SQLITE_READONLY: "read_only",
    sqlite3.SQLITE_PERM: "read_only",
    sqlite3.SQLITE_CANTOPEN: "cannot_open",
    sqlite3.SQLITE_NOTADB: "not_a_journal",
    sqlite3.SQLITE_CORRUPT: "damaged_file",
}


class SQLiteStore(Store):
    def __init__(self, uri: str, shown_as: str) -> None:
        self._shown_as = shown_as
        super().__init__({"SQLITE_DBNAME": uri})

    def construct_factory(self, env: Environment) -> Any:
        factory = SQLiteFactory(env)
        self.datastore = factory.datastore = FileDatastore(env["SQLITE_DBNAME"], self._check)
        return factory

    @classmethod
    def in_memory(cls) -> SQLiteStore:
        store = cls(":memory:", ":memory:")
        store._create_tables()
        return store

    @classmethod
    def create(cls, path: Path, rows: Iterable[Row] = ()) -> SQLiteStore:
        """Builds the journal under another name first, so that no half-made one is ever left."""
        draft = path.parent / f".{os.getpid()}-{os.urandom(4).hex()}.draft"
        try:
            if os.path.lexists(path):
                raise FileExistsError
            check_no_leftover(path)
            draft.touch(PRIVATE)  # SQLite gives its rollback file the same mode.
            try:
                with closing(cls(_uri(draft, "mode=rw"), str(path))) as store:
                    store._create_tables()
                    for batch in batches(rows):
                        store.append(batch)
                move_without_overwriting(draft, path)
            finally:
                draft.unlink(missing_ok=True)
        except FileExistsError:
            raise StoreError("store.exists", path=path) from None
        except FileNotFoundError:
            raise StoreError("store.no_folder", path=path.parent) from None
        except OSError as error:
            raise StoreError("store.cannot_create", path=path, cause=cause_of(error)) from error
        return cls.open(path)

    @classmethod
    def open(cls, path: Path, *, read_only: bool = False) -> SQLiteStore:
        if not os.path.isfile(path):  # noqa: PTH113 (Path.is_file raises in a folder that we may not enter)
            raise StoreError("store.not_a_journal" if os.path.lexists(path) else "store.missing", path=path)
        if _is_a_strangers(path):
            raise StoreError("store.not_a_journal", path=path)
        store = cls(_uri(path, "mode=ro" if read_only else "mode=rw"), str(path))
        store.location = path.absolute()
        try:
            store._check_format()
        except StoreError:
            store.close()
            raise
        if not read_only:
            keep_from_others(path)
        return store

    @contextmanager
    def plain_errors(self) -> Iterator[None]:
        self.check_open()
        try:
            yield
        except IntegrityError as error:
            raise PositionTaken from error
        except (PersistenceError, sqlite3.Error) as error:
            code = getattr(error.__cause__ or error, "sqlite_errorcode", 0)
            cause = _CAUSES.get(code) or _CAUSES.get(code & 0xFF, "failed")
            raise StoreError(f"store.{cause}", path=self._shown_as, cause=error) from error

    def execute(self, statements: Sequence[Statement]) -> None:
        """Only snapshots are written so, and they are not worth waiting for."""
        with self.datastore.transaction(commit=True, patient=False) as cursor:
            for statement, parameters in statements:
                cursor.execute(statement, parameters)

    def _check(self, cursor: SQLiteCursor) -> None:
        def finds(query: str, parameters: Sequence[object]) -> bool:
            cursor.execute(query, parameters)
            return bool(cursor.fetchall())

        self.check_same_journal(finds)

    def _create_tables(self) -> None:
        recorders = (self.recorder, self.snapshot_recorder)
        tables = [sql for recorder in recorders for sql in vars(recorder)["create_table_statements"]]
        marks = (f"PRAGMA application_id = {APPLICATION_ID}", f"PRAGMA user_version = {FORMAT}")
        with self.plain_errors(), self.datastore.transaction(commit=True) as cursor:
            for statement in (*tables, *_GUARDS, *marks):
                cursor.execute(statement)

    def _check_format(self) -> None:
        with self.plain_errors(), self.datastore.transaction(commit=False) as cursor:
            cursor.execute("SELECT * FROM pragma_application_id, pragma_user_version")
            application, version = cursor.fetchone()
        if application != APPLICATION_ID:
            raise StoreError("store.not_a_journal", path=self._shown_as)
        if version > FORMAT:
            raise StoreError("store.later_format", path=self._shown_as, version=version, known=FORMAT)


def uri_of(path: PurePath) -> str:
    """SQLite refuses a URI with a host, so a Windows network path goes whole after an empty one."""
    uri = path.as_uri()
    return uri if uri.startswith("file:///") else uri.replace("//", "////", 1)


def _uri(path: Path, options: str) -> str:
    return f"{uri_of(path.absolute())}?{options}"


def _is_a_strangers(path: Path) -> bool:
    """Looks at the header alone, in a way that can neither lock the file nor leave anything beside it."""
    try:
        with closing(sqlite3.connect(_uri(path, "mode=ro&immutable=1"), uri=True)) as connection:
            return bool(connection.execute("PRAGMA application_id").fetchone()[0] != APPLICATION_ID)
    except sqlite3.Error as error:
        # Anything else may be a commit in progress. Opening the file properly will tell.
        return error.sqlite_errorcode == sqlite3.SQLITE_NOTADB
