"""A journal in a SQLite file, or in memory."""

import os
import sqlite3
from collections.abc import Iterable, Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path, PurePath
from threading import RLock
from typing import NamedTuple, Self

from eventsourcing.sqlite import (
    SQLiteApplicationRecorder,
    SQLiteCursor,
    SQLiteDatastore,
    SQLiteTrackingRecorder,
)

from genesys_journal.core import FORMAT, Row, StoreError
from .base import PositionTaken, Purpose, Sql, Store
from .files import PRIVATE, check_no_leftover, drafting, keep_from_others

APPLICATION_ID = int.from_bytes(b"GSJN")
SECONDS_TO_WAIT = {"read": 5, "append": 5, "cache": 0.05}
_MEMORY = ":memory:"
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


class _Marks(NamedTuple):
    """By which to tell that a file is still the same one, and unchanged."""

    file: tuple[int, int]
    content: tuple[int, int, int]


class _Datastore(SQLiteDatastore):
    """Lends the recorder our own transaction.

    The library's pool would turn on write-ahead logging, and a copy of the file made during play would then
    silently lack the latest entries.
    """

    lent: sqlite3.Connection

    @contextmanager
    def transaction(self, *, commit: bool) -> Iterator[SQLiteCursor]:
        yield SQLiteCursor(self.lent.cursor())


class SQLiteStore(Store):
    recorder: SQLiteApplicationRecorder

    def __init__(self, uri: str, shown_as: object, location: Path | None = None) -> None:
        self._datastore = _Datastore(uri, originator_id_type="text")
        super().__init__(SQLiteApplicationRecorder(self._datastore), "campaign", location)
        self.tracking = SQLiteTrackingRecorder(self._datastore)
        self.tracking_schema = self.tracking.create_table_statements
        self._uri, self._shown_as, self._lock, self._is_closed = uri, shown_as, RLock(), False
        self._kept: sqlite3.Connection | None = None
        self._left_as: _Marks | None = None

    @classmethod
    def in_memory(cls, rows: Iterable[Row] = ()) -> Self:
        store = cls(_MEMORY, _MEMORY)
        store._start(rows)
        return store

    @classmethod
    def create(cls, path: Path, rows: Iterable[Row] = ()) -> Self:
        """Builds the journal under another name first, so that no half-made one is ever left."""
        if os.path.lexists(path):
            raise StoreError("store.exists", path=path)
        check_no_leftover(path)
        with drafting(path, overwrite=False) as draft:
            draft.touch(PRIVATE)  # SQLite gives its rollback file the same mode.
            cls(uri_of(draft, "mode=rw"), path)._start(rows)
        return cls.open(path)

    @classmethod
    def open(cls, path: Path, *, read_only: bool = False) -> Self:
        if not os.path.isfile(path):  # noqa: PTH113 (Path.is_file raises in a folder that we may not enter)
            raise StoreError("store.not_a_journal" if os.path.lexists(path) else "store.missing", path=path)
        if _is_a_strangers(path):
            raise StoreError("store.not_a_journal", path=path)
        store = cls(uri_of(path.absolute(), "mode=ro" if read_only else "mode=rw"), path, path.absolute())
        with store.transaction("read") as sql:
            [(application, version)] = sql("SELECT * FROM pragma_application_id, pragma_user_version", ())
        if application != APPLICATION_ID:
            raise StoreError("store.not_a_journal", path=path)
        if version > FORMAT:
            raise StoreError("store.later_format", path=path, version=version, known=FORMAT)
        if not read_only:
            keep_from_others(path)
        return store

    def close(self) -> None:
        with self._lock:
            self._is_closed = True
            self._disconnect()

    @contextmanager
    def transaction(self, purpose: Purpose) -> Iterator[Sql]:
        if self._is_closed:
            raise StoreError("store.closed")
        try:
            with self._lock, self._connection(purpose) as connection, connection:
                connection.execute("BEGIN" if purpose == "read" else "BEGIN IMMEDIATE")
                self._datastore.lent = connection
                self.check_same_journal()
                yield lambda statement, values: list(map(tuple, connection.execute(statement, values)))
        except sqlite3.IntegrityError as error:
            raise PositionTaken from error
        except sqlite3.Error as error:
            code = getattr(error, "sqlite_errorcode", 0)
            cause = _CAUSES.get(code) or _CAUSES.get(code & 0xFF, "failed")
            raise StoreError(f"store.{cause}", path=self._shown_as, cause=error) from error

    @contextmanager
    def _connection(self, purpose: Purpose) -> Iterator[sqlite3.Connection]:
        """Kept only while nobody else touches the file, or it would go on with one that was replaced."""
        if self._left_as != (before := self._marks()):
            self._disconnect()
        connection = self._kept = self._kept or self._connect()
        self._left_as = None
        try:
            connection.execute(f"PRAGMA busy_timeout = {1000 * SECONDS_TO_WAIT[purpose]:.0f}")
            if purpose != "read":
                connection.execute("PRAGMA synchronous = EXTRA")
                connection.execute("PRAGMA fullfsync = ON")  # Or macOS leaves a commit in the disk's cache.
            yield connection
            # A file's times may be too coarse to tell, so no page is trusted for longer than a transaction.
            connection.execute("PRAGMA shrink_memory")
            after = self._marks()
            # If it was replaced meanwhile, the new file's marks must not vouch for this connection.
            self._left_as = after if before and after and before.file == after.file else None
        finally:
            if self._uri != _MEMORY and not self._left_as:
                self._disconnect()

    def _marks(self) -> _Marks | None:
        """None for a draft. Windows could not replace or delete a file that is kept open."""
        with suppress(OSError):
            if isinstance(self.location, Path) and os.name != "nt":
                it = self.location.stat()
                return _Marks((it.st_dev, it.st_ino), (it.st_size, it.st_mtime_ns, it.st_ctime_ns))
        return None

    def _connect(self) -> sqlite3.Connection:
        connection = sqlite3.connect(self._uri, uri=True, isolation_level=None, check_same_thread=False)
        connection.row_factory = sqlite3.Row
        return connection

    def _disconnect(self) -> None:
        if self._kept:
            self._kept.close()
        self._kept = None

    def _start(self, rows: Iterable[Row]) -> None:
        script = Path(__file__).with_suffix(".sql").read_text(encoding="utf-8")
        marks = (f"PRAGMA application_id = {APPLICATION_ID}", f"PRAGMA user_version = {FORMAT}")
        with self.transaction("append") as sql:
            self.recorder.create_table()
            for statement in (*script.split(";\n\n"), *marks):
                sql(statement, ())
            self.insert(rows)


def uri_of(path: PurePath, options: str) -> str:
    """SQLite refuses a URI with a host, so a Windows network path goes whole after an empty one."""
    uri = f"{path.as_uri()}?{options}"
    return uri if uri.startswith("file:///") else uri.replace("//", "////", 1)


def _is_a_strangers(path: Path) -> bool:
    """Looks at the header alone, in a way that can neither lock the file nor leave anything beside it."""
    try:
        with closing(sqlite3.connect(uri_of(path.absolute(), "mode=ro&immutable=1"), uri=True)) as connection:
            return bool(connection.execute("PRAGMA application_id").fetchone()[0] != APPLICATION_ID)
    except sqlite3.Error as error:
        # Anything else may be a commit in progress. Opening the file properly will tell.
        return error.sqlite_errorcode == sqlite3.SQLITE_NOTADB
