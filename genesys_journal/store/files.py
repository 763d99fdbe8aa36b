"""Writing a file whole or not at all, never over another unasked, and privately if it holds secrets."""

import os
import stat
import sys
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from genesys_journal.core import JournalError, StoreError, cause_of
from .locations import Location

PRIVATE = 0o600
_SQLITES_OWN = ("journal", "wal", "shm")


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
    return name == os.path.realpath(journal) and end in _SQLITES_OWN


def leftover_beside(path: Path) -> str | None:
    """SQLite would take such a file for a new journal's own, and put the old one's pages into it."""
    names = (f"{os.path.realpath(path)}-{end}" for end in _SQLITES_OWN)
    return next(filter(os.path.lexists, names), None)


def check_no_leftover(path: Path) -> None:
    if leftover := leftover_beside(path):
        raise StoreError("store.leftover", path=leftover)


def keep_from_others(file: Path | int) -> None:
    """If everyone may read a file of ours, makes it ours alone. Sharing with only a group is deliberate."""
    with suppress(OSError):
        found = os.stat(file)  # noqa: PTH116 (it may be a descriptor)
        is_ours = os.name == "posix" and stat.S_ISREG(found.st_mode) and found.st_uid == os.geteuid()
        if is_ours and found.st_mode & stat.S_IROTH:
            os.chmod(file, found.st_mode & stat.S_IRWXU)  # noqa: PTH101


def save(path: Path, content: bytes | Iterable[bytes], *, overwrite: bool, private: bool = True) -> None:
    mode = PRIVATE if private else 0o666
    with suppress(OSError):
        mode &= path.stat().st_mode | PRIVATE  # Never wider than the file that it replaces.
    with drafting(path, overwrite=overwrite) as draft:
        draft.touch(mode, exist_ok=False)
        with draft.open("wb") as file:
            file.writelines([content] if isinstance(content, bytes) else content)
            file.flush()
            _flush(file.fileno())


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
            _flush_folder(target.parent)
        else:
            _move_without_overwriting(draft, target)
    except FileExistsError:
        raise StoreError("store.exists", path=path) from None
    except OSError as error:
        raise StoreError("export.error.unwritable", path=path, cause=cause_of(error)) from None
    finally:
        with suppress(OSError):
            draft.unlink()


def _move_without_overwriting(draft: Path, target: Path) -> None:
    """A link fails if the name was taken meanwhile, where a rename would replace what is there."""
    try:
        os.link(draft, target)
    except OSError:  # Or else the disk has no links, like most memory sticks.
        if os.path.lexists(target):
            raise FileExistsError from None
        draft.rename(target)
    _flush_folder(target.parent)


def _flush(descriptor: int) -> None:
    os.fsync(descriptor)
    if sys.platform == "darwin":  # Its fsync leaves the data in the disk's cache.
        import fcntl

        with suppress(OSError):  # Not every disk can.
            fcntl.fcntl(descriptor, fcntl.F_FULLFSYNC)


def _flush_folder(folder: Path) -> None:
    """So that a new name outlasts a power cut too. Windows cannot."""
    with suppress(OSError):
        descriptor = os.open(folder, os.O_RDONLY)
        try:
            _flush(descriptor)
        finally:
            os.close(descriptor)
