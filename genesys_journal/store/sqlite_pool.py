"""Connections to a SQLite file: the library's, with no second file, and a new one for each transaction."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from contextlib import contextmanager

from eventsourcing.sqlite import SQLiteConnection, SQLiteConnectionPool, SQLiteCursor, SQLiteDatastore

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
