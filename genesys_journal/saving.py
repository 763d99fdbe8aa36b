"""Writing a file whole or not at all, and never over another unasked."""

from __future__ import annotations

import os
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from genesys_journal.errors import JournalError, cause_of
from genesys_journal.locations import Location


def check_target(path: Path, *, journal: Location | None, overwrite: bool) -> None:
    """Refuses before the work is done. Not even `overwrite` replaces the journal, a folder or a device."""
    with suppress(OSError):  # What cannot be looked at cannot be written, and `save` says why.
        if path.exists() and not path.is_file():
            raise JournalError("export.error.not_a_file", path=path)
        if isinstance(journal, Path) and (_is_sqlites_own(path, journal) or path.samefile(journal)):
            raise JournalError("export.error.is_the_journal", path=path)
    if os.path.lexists(path) and not overwrite:
        raise JournalError("export.error.exists", path=path)


def _is_sqlites_own(path: Path, journal: Path) -> bool:
    """SQLite takes a file of such a name for the rest of a write, and deletes it."""
    name, _, end = os.path.realpath(path).rpartition("-")
    return name == os.path.realpath(journal) and end in ("journal", "wal", "shm")


def save(path: Path, content: bytes | Iterable[bytes], *, overwrite: bool) -> None:
    with drafting(path, overwrite=overwrite) as draft, draft.open("wb") as file:
        file.writelines([content] if isinstance(content, bytes) else content)
        file.flush()
        os.fsync(file.fileno())


@contextmanager
def drafting(path: Path, *, overwrite: bool) -> Iterator[Path]:
    """A free name beside `path`. What is written there takes its place if all goes well."""
    target = Path(os.path.realpath(path))
    draft = target.parent / f".gj-{os.urandom(6).hex()}.part"
    try:
        draft.touch(exist_ok=False)  # So that a folder which takes no file is told of before the work.
        draft.unlink()
        yield draft
        if overwrite:
            draft.replace(target)
        else:
            move_without_overwriting(draft, target)
    except FileExistsError:
        raise JournalError("export.error.exists", path=path) from None
    except OSError as error:
        raise JournalError("export.error.unwritable", path=path, cause=cause_of(error)) from None
    finally:
        with suppress(OSError):
            draft.unlink()


def move_without_overwriting(draft: Path, target: Path) -> None:
    """A link fails if the name was taken meanwhile, where a rename would replace what is there."""
    try:
        os.link(draft, target)
    except OSError:  # Or else the disk has no links, like most memory sticks.
        if os.path.lexists(target):
            raise FileExistsError from None
        draft.rename(target)
