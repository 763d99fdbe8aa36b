"""Notation files, as people really save them."""

import re
from collections.abc import Iterator
from contextlib import suppress
from itertools import islice
from pathlib import Path
from typing import NamedTuple

from genesys_journal.core import JournalError, cause_of, limits
from .tokens import tidy

EXPORT_MARK = "# gj export"
_NOT_UTF8 = ["utf_16", "utf_32", "cp1252"]
_UNMARKED = ["utf_16_le", "utf_16_be", "utf_32"]
_OTHER_FORMATS = {
    b"%PDF-": "pdf",
    b"PK\x03\x04": "office",
    b"\xd0\xcf\x11\xe0": "office",
    b"{\\rtf": "rtf",
    b"SQLite format 3": "database",
    b'{"sha256":': "jsonl",
    b"<!doctype html>": "page",
}
# Lower-case accents and typography. Not capitals: in Windows-1252 the end of “IRMÃ” is valid UTF-8.
_SURELY_UTF8 = re.compile(rb"\xc3[\xa1-\xba]|\xe2\x80[\x80-\xbf]")
# Each careless conversion to Windows' line ends adds one more carriage return.
_LINE_END = re.compile(r"\r{0,3}\n|[\r\v\x85\u2028\u2029]")


class SourceLine(NamedTuple):
    text: str
    source: str = ""
    number: int = 1
    is_exported: bool = False
    """Its file is a text export, so the entry numbers in it count from that file's first line."""


def lines_of(text: str, source: str = "") -> Iterator[SourceLine]:
    """The lines that say something: neither blank nor comments."""
    is_exported = text.lstrip().startswith(EXPORT_MARK)
    for number, line in enumerate(_LINE_END.split(text), 1):
        start = tidy(line).lstrip()[:1]
        # `tidy` looks only at the start of an overlong line, which must be refused and not skipped.
        if start not in ("", "#", "\x1a") or (not start and len(line) > 2 * limits.LINE_CHARACTERS):
            yield SourceLine(line, source, number, is_exported)


def read_bytes(path: Path, most: int = -1) -> bytes:
    try:
        with path.open("rb") as file:
            return file.read(most)
    except FileNotFoundError:
        raise JournalError("file.missing", path=path) from None
    except OSError as error:
        raise JournalError("file.unreadable", path=path, cause=cause_of(error)) from error


def read_lines(path: Path) -> list[SourceLine]:
    text = decode_notation(read_bytes(path, limits.FILE_BYTES + 1), str(path))
    if next(islice(_LINE_END.finditer(text), limits.FILE_LINES, None), None):
        raise JournalError("file.too_many_lines", path=path, limit=limits.FILE_LINES)
    return list(lines_of(text, str(path)))


def decode_notation(data: bytes, source: str) -> str:
    if len(data) > limits.FILE_BYTES:
        raise JournalError("file.too_large", path=source, limit=limits.FILE_BYTES // 1_000_000)
    if kind := other_format(data):
        raise JournalError(f"file.is_{kind}", path=source)
    try:
        text = text_of(data)
    except UnicodeDecodeError as error:
        key = "file.is_binary" if b"\0" in data else "file.undecodable"
        raise JournalError(key, path=source, line=data.count(b"\n", 0, error.start) + 1) from None
    if "\0" in text:
        raise JournalError("file.is_binary", path=source)
    return text


def other_format(data: bytes) -> str | None:
    return next((kind for signature, kind in _OTHER_FORMATS.items() if data.startswith(signature)), None)


def text_of(data: bytes) -> str:
    """Raises `UnicodeDecodeError` for a file that is cut within a letter, or mixes two encodings."""
    is_unmarked = b"\0" in data[:2]
    if not is_unmarked:
        # The library takes some UTF-8, such as “NÃO→”, for Windows-1252.
        with suppress(UnicodeDecodeError):
            return data.decode("utf-8-sig")
    from charset_normalizer import from_bytes  # It is slow to import.

    # Offered UTF-16 without its mark, it takes some short Portuguese files for Chinese.
    encodings = _UNMARKED if is_unmarked else _NOT_UTF8
    found = from_bytes(data, cp_isolation=encodings, preemptive_behaviour=False).best()
    if found is None or (found.encoding == "cp1252" and _SURELY_UTF8.search(data)):
        return data.decode()  # Its error tells where the bad bytes are.
    return str(found)
