"""Where stored projections are kept: their rows, and in the same transaction how far they follow the log."""

from collections.abc import Sequence
from contextlib import suppress
from typing import NamedTuple
from zlib import crc32

from eventsourcing.persistence import Tracking

from genesys_journal.core import StoreError, View
from .base import Sql, Store

# The players' rows have a table of their own, so that no query on it can give a secret.
_VIEWS: tuple[View, ...] = ("players", "mesa")
_ROWS = """CREATE TABLE IF NOT EXISTS projected_{view} (
    projection TEXT, place BIGINT, words TEXT, data BYTEA, checksum BIGINT,
    PRIMARY KEY (projection, place))"""
_BOOKMARKS = """CREATE TABLE IF NOT EXISTS projections (
    name TEXT PRIMARY KEY, build TEXT, version BIGINT, seal TEXT, filled BIGINT, size BIGINT)"""
_PUT_BOOKMARK = """INSERT INTO projections VALUES (?, ?, ?, ?, ?, ?) ON CONFLICT (name) DO UPDATE
    SET build = excluded.build, version = excluded.version, seal = excluded.seal,
        filled = excluded.filled, size = excluded.size"""
_ROWS_AT_ONCE = 200


class TableRow(NamedTuple):
    place: int
    words: str
    """What `ProjectionTable.select` looks in."""
    data: bytes
    checksum: int

    @classmethod
    def of(cls, place: int, words: str, data: bytes) -> "TableRow":
        return cls(place, words, data, crc32(data))

    @property
    def is_intact(self) -> bool:
        """It stops a slip or a bad disk from reaching a view. Only `verify` stops a forger."""
        return isinstance(self.data, bytes) and self.checksum == crc32(self.data)


class Bookmark(NamedTuple):
    build: str
    """A tracked position only moves forward, so each fresh start is tracked under a new name."""
    version: int
    position: int
    """How many entries there were when the rows were last written. They count the corrections up to it."""
    seal: str
    """The hash of the entry at that position."""
    filled: int
    """The place up to which there are rows. It lags behind `position` only while they are being built."""
    rows_lost: int = 0
    """How many of them somebody has deleted."""


class ProjectionTable:
    """The rows of one projection of one view. Everything here may fail with a `StoreError`."""

    def __init__(self, store: Store, view: View, name: str) -> None:
        self.store = store
        self._name, self._rows = f"{store.stream}/{view}/{name}", f"projected_{view}"

    def create(self) -> None:
        with self.store.transaction("cache") as sql:
            ours = (_BOOKMARKS, *(_ROWS.format(view=view) for view in _VIEWS))
            for statement in (*self.store.tracking_schema, *ours):
                sql(statement, ())

    def bookmark(self) -> Bookmark | None:
        with self.store.transaction("read") as sql:
            return self._bookmark(sql)

    def select(
        self, places: Sequence[int], containing: Sequence[str] = (), *, whole: bool = False
    ) -> list[TableRow]:
        """Those at some places, in order. Their words are fetched only if they are wanted `whole`."""
        where, values = "place BETWEEN ? AND ?", [places[0], places[-1]]
        if not isinstance(places, range):
            where, values = f"place IN ({', '.join(str(int(place)) for place in places)})", []
        where += " AND words LIKE ? ESCAPE '!'" * len(containing)
        patterns = ("%" + "".join(f"!{c}" if c in "!%_" else c for c in word) + "%" for word in containing)
        columns = "place, words, data, checksum" if whole else "place, '', data, checksum"
        query = f"SELECT {columns} FROM {self._rows} WHERE projection = ? AND {where} ORDER BY place"
        with self.store.transaction("read") as sql:
            return list(map(TableRow._make, sql(query, (self._name, *values, *patterns))))

    def write(self, after: int, rows: Sequence[TableRow], was: Bookmark | None, now: Bookmark) -> bool:
        """Replaces the rows after a place. False if another process has moved the bookmark meanwhile."""
        with self.store.transaction("cache") as sql:
            if self._bookmark(sql) != was:
                return False
            # Later rows are left for the batches that replace them, so that no transaction is long.
            until = now.filled if now.filled < now.position else 2**62
            stale = f"DELETE FROM {self._rows} WHERE projection = ? AND place > ? AND place <= ?"
            sql(stale, (self._name, after, until))
            for start in range(0, len(rows), _ROWS_AT_ONCE):
                some = rows[start : start + _ROWS_AT_ONCE]
                values = [value for row in some for value in (self._name, *row)]
                sql(f"INSERT INTO {self._rows} VALUES {', '.join(['(?, ?, ?, ?, ?)'] * len(some))}", values)
            size = self._count(sql, now.filled)
            sql(_PUT_BOOKMARK, (self._name, now.build, now.version, now.seal, now.filled, size))
            if not was or (was.build, was.position) != (now.build, now.position):
                self.store.tracking.insert_tracking(Tracking(f"{self._name}/{now.build}", now.position))
        return True

    def _bookmark(self, sql: Sql) -> Bookmark | None:
        found = sql("SELECT build, version, seal, filled, size FROM projections WHERE name = ?", [self._name])
        match found:
            case [(str(build), int(version), str(seal), int(filled), int(size))]:
                position = self.store.tracking.max_tracking_id(f"{self._name}/{build}")
                if isinstance(position, int):
                    return Bookmark(build, version, position, seal, filled, size - self._count(sql, filled))
        return None

    def _count(self, sql: Sql, until: int) -> int:
        query = f"SELECT count(*) FROM {self._rows} WHERE projection = ? AND place <= ?"
        return int(sql(query, (self._name, until))[0][0])


def has_projections(store: Store) -> bool:
    with suppress(StoreError), store.transaction("read") as sql:
        return bool(sql("SELECT 1 FROM projections LIMIT 1", ()))
    return False


def drop_projections(store: Store) -> None:
    """Of this campaign. A database may hold others."""
    if not has_projections(store):
        return
    with suppress(StoreError):  # One of the tables may be gone, and a member's role may not make tables.
        ProjectionTable(store, "mesa", "").create()
    prefix = f"{store.stream}/"
    with store.transaction("cache") as sql:
        sql("DELETE FROM projections WHERE substr(name, 1, ?) = ?", (len(prefix), prefix))
        for view in _VIEWS:
            sql(f"DELETE FROM projected_{view} WHERE substr(projection, 1, ?) = ?", (len(prefix), prefix))
