"""Exact copies of a journal's rows: out to a jsonl or a backup, and back into a new journal."""

from __future__ import annotations

import os
from collections.abc import Iterator
from itertools import islice
from pathlib import Path

from genesys_journal.errors import JournalError, StoreError, cause_of
from genesys_journal.journal import Journal, StrPath
from genesys_journal.locations import Where, locate
from genesys_journal.safety.chain import Damaged, Source, sound_rows
from genesys_journal.safety.fold import Rows
from genesys_journal.safety.jsonl import rows_in_jsonl
from genesys_journal.safety.verifying import check_rows
from genesys_journal.store.opening import create_store
from genesys_journal.store.rows import Row


def export_jsonl(source: Source) -> Iterator[bytes]:
    """A line for each entry, secrets included. After the last sound one it may raise `Damaged`."""
    return (row.data + b"\n" for row in sound_rows(source))


def backup(source: Source, path: StrPath) -> Journal:
    """A new journal file with every entry so far. Entries never change, so others may go on writing."""
    return Journal(create_store(Path(path).absolute(), sound_rows(source)))


def restore(copy: StrPath, where: Where, *, up_to_damage: bool = False) -> tuple[Journal, Damaged | None]:
    """A new journal from a jsonl or a backup, whole or not at all. With it, any damage that was left out."""
    rows, target = _rows_of(Path(copy)), locate(where)
    if isinstance(target, Path):
        _check_free(target)
    damage = None
    try:
        check_rows(rows)
    except Damaged as found:
        if not (up_to_damage and found.sound):
            raise
        damage = found
    return Journal(create_store(target, islice(rows(), damage.sound if damage else None))), damage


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
    # SQLite would take it for the new journal's own, and roll the old one's pages back into it.
    if os.path.lexists(leftover := f"{target}-journal"):
        raise StoreError("safety.restore.leftover", path=leftover)
