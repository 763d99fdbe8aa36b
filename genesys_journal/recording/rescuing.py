"""Saving the entries that only this process still holds, when its journal has been replaced or lost."""

from __future__ import annotations

import os
import shlex
from collections.abc import Iterator
from contextlib import closing, suppress
from itertools import chain
from pathlib import Path

from genesys_journal.errors import JournalError
from genesys_journal.language import LANGUAGES, Message, Voice
from genesys_journal.locations import Location
from genesys_journal.model.entries import Entry
from genesys_journal.recording.rescued import DIGITS, anchor_line, rescued_line
from genesys_journal.saving import save
from genesys_journal.store.opening import create_store, open_store
from genesys_journal.store.rows import Row


def rescue(location: Location, held: list[Row]) -> Message | None:
    """Says what was saved and how to use it. None if the journal lacks nothing after all."""
    shared = _shared_length(location, held)
    ours = [row for row in held if row.position > (shared or 0) and row.is_intact]
    if not ours:
        return None
    stem = location.stem if isinstance(location, Path) else location.campaign
    # The same entries get the same name, whichever process saves them and however often.
    name = f"{stem}-rescued-{len(ours)}-{ours[-1].hash[:DIGITS]}"
    beside = location.parent if isinstance(location, Path) else Path()
    for folder in (beside, Path.home()):
        with suppress(JournalError):
            lines, whole = folder / f"{name}.txt", folder / f"{name}.db"
            if not os.path.lexists(lines):
                save(lines, "".join(_text(ours)).encode(), overwrite=False)
            command = f"gj load {_typed(lines)} -j {_typed(location)}"
            if shared is None or not _save_whole(whole, location, ours):
                return Message("rescue.saved_latest", count=len(ours), path=lines, load=command)
            play = f"gj play -j {_typed(whole)}"
            return Message("rescue.saved", count=len(ours), load=command, play=play)
    return Message("rescue.unsaved", count=len(ours), folder=beside)


def _typed(place: Location) -> str:
    with suppress(OSError):  # The current folder may be gone too.
        if isinstance(place, Path) and place.parent == Path.cwd():
            return shlex.quote(place.name)
    return shlex.quote(str(place))


def _shared_length(location: Location, held: list[Row]) -> int | None:
    """How many entries the two have in common. None if they part before the first that is held."""
    before = held[0].position - 1
    shared = None if before else 0
    hashes = {row.position: row.hash for row in held}
    with suppress(JournalError), closing(open_store(location, read_only=True)) as theirs:
        hashes[before] = Entry.from_row(held[0]).previous
        for row in theirs.read(max(before - 1, 0)):
            if row.hash != hashes.get(row.position):
                break
            shared = row.position
    return shared


def _text(rows: list[Row]) -> Iterator[str]:
    for language in LANGUAGES:
        yield from (f"# {line}\n" for line in Voice(language).say("rescue.heading").splitlines())
        yield "\n"
    yield anchor_line(Entry.from_row(rows[0])) + "\n"
    yield from (rescued_line(row) + "\n" for row in rows)


def _save_whole(path: Path, location: Location, ours: list[Row]) -> bool:
    """The journal exactly as this process had it: the other's rows as far as they agree, and then ours."""

    def shared() -> Iterator[Row]:
        if ours[0].position > 1:
            with closing(open_store(location, read_only=True)) as theirs:
                yield from theirs.read(0, ours[0].position - 1)

    with suppress(JournalError):
        if not os.path.lexists(path):
            create_store(path, chain(shared(), ours)).close()
    return os.path.lexists(path)
