"""Connections to a SQLite file: the library's, with no second file and a clean start after a failure."""

from __future__ import annotations

import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager

from eventsourcing.persistence import OperationalError
from eventsourcing.sqlite import SQLiteConnection, SQLiteConnectionPool, SQLiteCursor


class _FileConnection(SQLiteConnection):
    @contextmanager
    def transaction(self, *, commit: bool) -> Iterator[SQLiteCursor]:
        try:
            if commit:
                # Not on connecting: this waits for a locked file, and the pool cannot recover from that.
                self.cursor().execute("PRAGMA synchronous = EXTRA")
            with super().transaction(commit=commit) as cursor:
                yield cursor
        except (OperationalError, sqlite3.OperationalError):
            # A commit that failed keeps its rows and its lock, and a file that was opened read-only stays so.
            self._close()
            raise


class SingleFilePool(SQLiteConnectionPool):
    """Keeps SQLite's rollback journal, where the library would choose write-ahead logging.

    With a write-ahead log, a copy of the file made during play silently lacks the latest entries.
    """

    def _create_connection(self) -> SQLiteConnection:
        self.is_journal_mode_wal = True  # The library's only switch: it takes the change as made.
        connection = super()._create_connection()
        if self.db_name == ":memory:":
            return connection
        return _FileConnection(connection._sqlite_conn, self.max_age)
