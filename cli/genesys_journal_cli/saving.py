"""Writing a file whole or not at all, and never over another unasked."""

from __future__ import annotations

import os
import secrets
from contextlib import suppress
from pathlib import Path

from genesys_journal import JournalError
from genesys_journal.causes import cause_of
from genesys_journal.store.locations import Location


def check_target(path: Path, *, journal: Location, overwrite: bool) -> None:
    """Refuses before the work is done. Not even `overwrite` replaces the journal, a folder or a device."""
    with suppress(OSError):  # What cannot be looked at cannot be written, and `save` says why.
        if path.exists() and not path.is_file():
            raise JournalError("export.error.not_a_file", path=path)
        if isinstance(journal, Path) and path.samefile(journal):
            raise JournalError("export.error.is_the_journal", path=path)
    if os.path.lexists(path) and not overwrite:
        raise JournalError("export.error.exists", path=path)


def save(path: Path, content: bytes, *, overwrite: bool) -> None:
    target = Path(os.path.realpath(path))
    draft = target.parent / f".gj-{secrets.token_hex(6)}.part"
    try:
        with draft.open("xb") as file:
            file.write(content)
            file.flush()
            os.fsync(file.fileno())
        if overwrite:
            draft.replace(target)
        else:
            _claim(draft, target)
    except FileExistsError:
        raise JournalError("export.error.exists", path=path) from None
    except OSError as error:
        raise JournalError("export.error.unwritable", path=path, cause=cause_of(error)) from None
    finally:
        with suppress(OSError):
            draft.unlink()


def _claim(draft: Path, target: Path) -> None:
    """A link fails if the name was taken meanwhile, where a rename would replace what is there."""
    try:
        os.link(draft, target)
    except OSError:  # Or else the disk has no links, like most memory sticks.
        if os.path.lexists(target):
            raise FileExistsError from None
        draft.rename(target)
