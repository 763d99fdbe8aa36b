"""Reading a jsonl export, as people really save it. A row's hash tells when its bytes have been recovered."""

import codecs
import re
from collections.abc import Iterator
from contextlib import suppress
from io import BufferedReader, TextIOWrapper
from pathlib import Path

from genesys_journal.core import FORMAT, JournalError, Message, Row, StoreError, cause_of
from genesys_journal.core.progress import advance

from .chain import Chain

LONGEST_LINE = 100_000_000

_CODE_PAGES = ("cp850", "cp437", "cp1252")
"""PowerShell reads a program's UTF-8 in the console's code page, and an editor may save in Windows'."""
_OPENING = '{"sha256":"'
_FORMAT = re.compile(r'"format": ?([0-9]{1,9})')


def rows_in_jsonl(path: Path) -> Iterator[Row]:
    chain = Chain()
    lines = _lines(path)
    for number, line in lines:
        if (row := _recovered(line, chain.length + 1)) is None:
            if (stated := _FORMAT.search(line[:200])) and int(stated[1]) > FORMAT:
                raise StoreError("store.later_entry", position=chain.length + 1)
            if chain.length == 0 and not line.startswith(_OPENING):
                raise JournalError("safety.restore.unknown_kind", path=path)
            _, following = next(lines, (0, ""))
            is_cut = not following and not line.endswith(('"aside":null}}', "]}}}"))
            fault = Message("safety.fault.cut" if is_cut else "safety.fault.line", line=number)
            raise chain.broken(fault, _recovered(following, chain.length + 2))
        chain.add(row)
        yield row


def _lines(path: Path) -> Iterator[tuple[int, str]]:
    try:
        size = path.stat().st_size
        with path.open("rb") as file, _as_text(file) as text:
            for number, line in enumerate(iter(lambda: text.readline(LONGEST_LINE), ""), 1):
                if number % 500 == 0:
                    advance("progress.reading", file.tell(), size)
                if content := line.strip(" \t\n\ufeff\x1a"):
                    yield number, content
    except OSError as error:
        raise JournalError("file.unreadable", path=path, cause=cause_of(error)) from error


def _as_text(file: BufferedReader) -> TextIOWrapper:
    start = file.peek(2)[:2]
    if start in (codecs.BOM_UTF16_LE, b"{\0"):
        return TextIOWrapper(file, "utf-16-le", errors="replace")
    if start in (codecs.BOM_UTF16_BE, b"\0{"):
        return TextIOWrapper(file, "utf-16-be", errors="replace")
    return TextIOWrapper(file, "utf-8", errors="surrogateescape")


def _recovered(line: str, position: int) -> Row | None:
    return next((row for data in _spellings(line) if (row := Row(position, data)).is_intact), None)


def _spellings(line: str) -> Iterator[bytes]:
    yield (as_saved := line.encode("utf-8", "surrogateescape"))
    for code_page in _CODE_PAGES:
        with suppress(UnicodeError):
            yield line.encode(code_page)
    yield as_saved.decode("cp1252", "replace").encode()
