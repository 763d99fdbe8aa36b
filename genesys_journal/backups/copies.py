"""Exact copies of a journal's rows: out to a jsonl, a backup or memory, and back into a new journal."""

import os
import re
from collections.abc import Iterator
from pathlib import Path

from genesys_journal.core import FORMAT, Damaged, Frozen, JournalError, Message, Row, StoreError
from genesys_journal.core.progress import tracked
from genesys_journal.journal.journal import Journal
from genesys_journal.notation.files import read_bytes, text_of
from genesys_journal.store import SQLiteStore, create_store
from genesys_journal.store.files import check_no_leftover, check_target, drafting
from genesys_journal.store.locations import StrPath, Where, file_at, locate
from .chain import Chain, sound_rows, until_damage
from .verifying import checked_rows

_FORMAT = re.compile(r'"format": ?([0-9]{1,9})')
_CODE_PAGES = ("cp850", "cp437", "cp1252")
"""Those in which PowerShell may read a program's UTF-8, before it saves what it made of it."""


class Copied(Frozen):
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
    location = source._timeline.store.location if isinstance(source, Journal) else locate(source)
    check_target(target, journal=location, overwrite=overwrite)
    check_no_leftover(target)
    with drafting(target, overwrite=overwrite) as draft:
        store = create_store(draft, sound_rows(source))
        with Journal(store) as copy:
            return Copied(store.length(), copy.seal())


def restore(copy: StrPath, where: Where, *, up_to_damage: bool = False) -> Copied:
    """A new journal from a jsonl or a backup, whole or not at all."""
    rows, target = _rows_of(file_at(copy)), locate(where)
    if isinstance(target, Path):
        if os.path.lexists(target):
            raise StoreError("safety.restore.exists", path=target)
        check_no_leftover(target)
    sound, damage = checked_rows(rows)
    if damage and not (up_to_damage and sound):
        raise damage
    with Journal(create_store(target, sound)) as journal:
        # Reading it also leaves the snapshots that spare the next command a long wait.
        return Copied(journal.read().length, journal.seal(), damage)


def salvage(source: Journal | Where) -> tuple[Journal, Damaged | None]:
    """A journal in memory with every entry before the first bad row, and the damage there if any."""
    rows, damage = until_damage(sound_rows(source))
    return Journal(SQLiteStore.in_memory(rows)), damage


def _rows_of(path: Path) -> Iterator[Row]:
    if os.path.exists(path) and not path.is_file():  # noqa: PTH110 (Path.exists raises in a closed folder)
        raise JournalError("safety.restore.unknown_kind", path=path)
    start = read_bytes(path, 100)
    if start.startswith(b"SQLite format 3") or bytes(8) in start:  # Or one whose header is lost.
        return sound_rows(path.absolute())
    if b"{" not in start and start.strip():  # It may be far too large to read.
        raise JournalError("safety.restore.unknown_kind", path=path)
    return _rows_in_jsonl(path)


def _rows_in_jsonl(path: Path) -> Iterator[Row]:
    chain = Chain()
    lines = tracked("progress.reading", _lines(path))
    for number, line in lines:
        row = Row(chain.length + 1, line.encode())
        if row.is_intact:
            yield chain.add(row)
        elif (stated := _FORMAT.search(line[:200])) and int(stated[1]) > FORMAT:
            raise StoreError("store.later_entry", position=row.position)
        elif any(Row(row.position, line.encode(page, "replace")).is_intact for page in _CODE_PAGES):
            raise JournalError("safety.restore.garbled", path=path, line=number)
        elif chain.length == 0 and not line.startswith('{"sha256":"'):
            raise JournalError("safety.restore.unknown_kind", path=path)
        else:
            _, following = next(lines, (0, ""))
            is_cut = not following and not line.endswith(('"aside":null}}', "]}}}"))
            fault = Message("safety.fault.cut" if is_cut else "safety.fault.line", line=number)
            after = Row(row.position + 1, following.encode())
            raise chain.broken(fault, after if after.is_intact else None)


def _lines(path: Path) -> list[tuple[int, str]]:
    """Those that are not blank, with their numbers."""
    data = read_bytes(path)
    try:
        text = text_of(data)
    except UnicodeDecodeError:
        text = data.decode(errors="replace")  # The lines before the bad bytes can still be restored.
    text = text.replace("\r\n", "\n").replace("\r", "\n")
    lines = (line.strip(" \t\ufeff\x1a") for line in text.split("\n"))
    return [(number, line) for number, line in enumerate(lines, 1) if line]
