"""Exact copies of a journal's rows: out to a jsonl, a backup or memory, and back into a new journal."""

import os
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice
from pathlib import Path

from genesys_journal.core import Damaged, JournalError, Row, StoreError, cause_of
from genesys_journal.journal.journal import Journal
from genesys_journal.store import SQLiteStore, create_store
from genesys_journal.store.files import check_no_leftover, check_target, drafting
from genesys_journal.store.locations import Location, StrPath, Where, file_at, locate

from .chain import Rows, sound_rows, store_of
from .jsonl import rows_in_jsonl
from .verifying import check_rows


@dataclass(frozen=True)
class Copied:
    """What a backup or a restored journal holds."""

    entries: int
    """Secret ones included."""
    seal: str | None
    damage: Damaged | None = None
    """Where a restore stopped, if it left the rest out."""


def export_jsonl(source: Journal | Where) -> Iterator[bytes]:
    """A line for each entry, secrets included. After the last sound one it may raise `Damaged`."""
    return (row.data + b"\n" for row in sound_rows(source))


def backup(source: Journal | Where, path: StrPath, *, overwrite: bool = False) -> Copied:
    """A new journal file with every entry so far, or none. Others may go on writing meanwhile."""
    target = file_at(path)
    check_target(target, journal=_location_of(source), overwrite=overwrite)
    check_no_leftover(target)
    with drafting(target, overwrite=overwrite) as draft:
        store = create_store(draft, sound_rows(source))
        with Journal(store) as copy:
            return Copied(store.length(), copy.seal())


def restore(copy: StrPath, where: Where, *, up_to_damage: bool = False) -> Copied:
    """A new journal from a jsonl or a backup, whole or not at all."""
    rows, target = _rows_of(file_at(copy)), locate(where)
    if isinstance(target, Path):
        _check_free(target)
    damage = None
    try:
        check_rows(rows)
    except Damaged as found:
        if not (up_to_damage and found.sound):
            raise
        damage = found
    with Journal(create_store(target, islice(rows(), damage.sound if damage else None))) as journal:
        # Reading it also leaves the snapshots that spare the next command a long wait.
        return Copied(journal.read().length, journal.seal(), damage)


def salvage(source: Journal | Where) -> tuple[Journal, Damaged | None]:
    """A journal in memory with every entry before the first bad row, and the damage there if any."""
    rows, damage = [], None
    try:
        for row in sound_rows(source):
            rows.append(row)
    except Damaged as found:
        damage = found
    (store := SQLiteStore.in_memory()).append(rows)
    return Journal(store), damage


def _location_of(source: Journal | Where) -> Location | None:
    if not isinstance(source, Journal):
        return locate(source)
    with store_of(source) as store:
        return store.location


def _rows_of(path: Path) -> Rows:
    try:
        if path.exists() and not path.is_file():
            raise JournalError("safety.restore.unknown_kind", path=path)
        with path.open("rb") as file:
            start = file.read(100)
    except FileNotFoundError:
        raise JournalError("file.missing", path=path) from None
    except OSError as error:
        raise JournalError("file.unreadable", path=path, cause=cause_of(error)) from error

    is_database = start.startswith(b"SQLite format 3") or bytes(8) in start  # Or one whose header is lost.

    def rows() -> Iterator[Row]:
        return sound_rows(path.absolute()) if is_database else rows_in_jsonl(path)

    return rows


def _check_free(target: Path) -> None:
    if os.path.lexists(target):
        raise StoreError("safety.restore.exists", path=target)
    check_no_leftover(target)
