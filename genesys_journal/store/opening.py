"""The store that goes with a location: SQLite for a file, PostgreSQL for a URL."""

from collections.abc import Iterable
from pathlib import Path
from typing import Any

from genesys_journal.core import Row, StoreError
from .base import Store
from .locations import Location, Where, locate
from .sqlite import SQLiteStore


def open_store(where: Where, *, read_only: bool = False) -> Store:
    location = locate(where)
    store: Store = _kind_for(location).open(location, read_only=read_only)
    return store


def create_store(where: Where, rows: Iterable[Row] = ()) -> Store:
    """A new journal with its first rows. If anything fails, `rows` itself included, there is no journal."""
    location = locate(where)
    store: Store = _kind_for(location).create(location, rows)
    return store


def _kind_for(location: Location) -> Any:
    if isinstance(location, Path):
        return SQLiteStore
    try:
        from .postgres import PostgresStore
    except ImportError:
        raise StoreError("postgres.no_driver") from None
    return PostgresStore
