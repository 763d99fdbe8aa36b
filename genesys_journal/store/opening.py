"""The store that goes with a location: SQLite for a file, PostgreSQL for a URL."""

from __future__ import annotations

from collections.abc import Iterable
from pathlib import Path
from typing import TYPE_CHECKING

from genesys_journal.core import Row, StoreError
from .base import Store
from .locations import Where, locate
from .sqlite import SQLiteStore

if TYPE_CHECKING:
    from .postgres import PostgresStore


def open_store(where: Where, *, read_only: bool = False) -> Store:
    location = locate(where)
    if isinstance(location, Path):
        return SQLiteStore.open(location, read_only=read_only)
    return _postgres().open(location, read_only=read_only)


def create_store(where: Where, rows: Iterable[Row] = ()) -> Store:
    """A new journal with its first rows. If anything fails, `rows` itself included, there is no journal."""
    location = locate(where)
    if isinstance(location, Path):
        return SQLiteStore.create(location, rows)
    return _postgres().create(location, rows)


def _postgres() -> type[PostgresStore]:
    try:
        from .postgres import PostgresStore
    except ImportError:
        raise StoreError("postgres.no_driver") from None
    return PostgresStore
