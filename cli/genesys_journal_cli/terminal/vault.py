"""Writes the book's notes into a folder. It replaces or removes only what is exactly as it last wrote it."""

import json
import os
import unicodedata
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass, field
from hashlib import sha256
from pathlib import Path

from genesys_journal import JournalError
from genesys_journal.core import cause_of
from genesys_journal.store.files import save

MANIFEST = ".genesys-journal.json"
"""It lists our notes by their digests alone, since a path may name a secret."""


@dataclass
class Written:
    written: int = 0
    same: int = 0
    removed: int = 0
    kept: list[str] = field(default_factory=list)


def write_notes(folder: Path, notes: Iterable[tuple[str, str]], *, private: bool) -> Written:
    if folder.exists() and not folder.is_dir():
        raise JournalError("about.book.not_a_folder", path=folder)
    wanted = {name: text.encode() for name, text in notes}
    try:
        folder.mkdir(0o700 if private else 0o777, parents=True, exist_ok=True)
        return _written(folder, wanted, private=private)
    except OSError as error:
        raise JournalError("export.error.unwritable", path=folder, cause=cause_of(error)) from None


def _written(folder: Path, wanted: dict[str, bytes], *, private: bool) -> Written:
    ours, done = set[str](), Written()
    with suppress(OSError, ValueError, TypeError):
        ours = set(json.loads((folder / MANIFEST).read_bytes()))
    now = {_digest(name, content) for name, content in wanted.items()}
    # First, so that an export that is cut short still knows every note for its own.
    save(folder / MANIFEST, json.dumps(sorted(ours | now)).encode(), overwrite=True, private=private)
    for path in (*folder.glob("*.md"), *folder.glob("*/*.md")):
        name = unicodedata.normalize("NFC", path.relative_to(folder).as_posix())
        if name not in wanted and _is_ours(path, name, ours):
            path.unlink()
            done.removed += 1
    for name, content in wanted.items():
        path = folder / name
        if path.is_file() and path.read_bytes() == content:
            done.same += 1
        elif os.path.lexists(path) and not _is_ours(path, name, ours):
            done.kept.append(name)
        else:
            path.parent.mkdir(0o700 if private else 0o777, exist_ok=True)
            save(path, content, overwrite=True, private=private)
            done.written += 1
    save(folder / MANIFEST, json.dumps(sorted(now)).encode(), overwrite=True, private=private)
    return done


def _is_ours(path: Path, name: str, ours: set[str]) -> bool:
    return path.is_file() and not path.is_symlink() and _digest(name, path.read_bytes()) in ours


def _digest(name: str, content: bytes) -> str:
    return sha256(name.encode(errors="replace") + b"\0" + content).hexdigest()[:32]
