"""Where a journal is, a file or a PostgreSQL URL, and the store that goes with each."""

from __future__ import annotations

import os
import re
from collections.abc import Iterable
from pathlib import Path
from typing import TYPE_CHECKING

from genesys_journal.errors import StoreError
from genesys_journal.store.address import Address
from genesys_journal.store.application import Store
from genesys_journal.store.rows import Row
from genesys_journal.store.sqlite import SQLiteStore

if TYPE_CHECKING:
    from genesys_journal.store.postgres import PostgresStore

Location = Path | Address
"""`str` of either may be shown."""
Where = str | os.PathLike[str] | Address

# Also what was only meant as a URL: taken for a file's name, it would be shown, password and all.
_MEANT_AS_URL = re.compile(
    r"(?![./\\~]|[a-z]:[/\\]).*?(?:://|:.*@|postgres(?:ql)?:|password\s*=)", re.I | re.S
)


def locate(where: Where) -> Location:
    if isinstance(where, Address):
        return where
    name = os.fspath(where)
    is_url = _MEANT_AS_URL.match(name) if isinstance(where, str) else is_postgres_url(name)
    return Address.parse(name) if is_url else Path(name)


def is_postgres_url(text: str) -> bool:
    return bool(re.match(r"postgres(?:ql)?:/", text, re.IGNORECASE))


def open_store(where: Where) -> Store:
    location = locate(where)
    return SQLiteStore.open(location) if isinstance(location, Path) else _postgres().open(location)


def create_store(where: Where, rows: Iterable[Row] = ()) -> Store:
    """A new journal with its first rows. If anything fails, `rows` itself included, there is no journal."""
    location = locate(where)
    if isinstance(location, Path):
        return SQLiteStore.create(location, rows)
    return _postgres().create(location, rows)


def _postgres() -> type[PostgresStore]:
    try:
        from genesys_journal.store.postgres import PostgresStore
    except ImportError:
        raise StoreError("postgres.no_driver") from None
    return PostgresStore
