"""Rows out of a SQLite file that SQLite itself gives up on, such as one that was cut short.

A table's tree is useless once an inner page is lost, but each leaf page stands by itself, and each row
carries its own hash. The layout is that of SQLite's "Database File Format", sections 1.6 and 2.1.
"""

from __future__ import annotations

import re
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import BinaryIO

from genesys_journal.progress import advance
from genesys_journal.store.rows import Row

_TABLE_LEAF = b"\x0d"
_USUAL_PAGE = 4096
_ROW = re.compile(rb'\{"sha256":"[0-9a-f]{64}","entry":\{"format":[0-9]+,"position":([0-9]{1,12}),')


def rows_in_pages(path: Path, after: int) -> Iterator[Row]:
    """The intact rows from `after` on, until one is not to be found."""
    with path.open("rb") as file:
        pages = _Pages(file)
        count = path.stat().st_size // pages.size + 1
        places: dict[int, tuple[int, int]] = {}
        for number in range(2, count + 1):
            advance("progress.reading", number, count)
            for offset in pages.cells(number):
                if row := pages.row(number, offset):
                    places.setdefault(row.position, (number, offset))
        while (after := after + 1) in places and (row := pages.row(*places[after])):
            yield row


class _Pages:
    def __init__(self, file: BinaryIO) -> None:
        self._file = file
        stated = int.from_bytes(file.read(18)[16:])
        self.size = stated if stated >= 512 and stated.bit_count() == 1 else _USUAL_PAGE

    def cells(self, number: int) -> list[int]:
        page = self._page(number)
        count = min(int.from_bytes(page[3:5]), self.size // 2) if page[:1] == _TABLE_LEAF else 0
        return [int.from_bytes(page[at : at + 2]) for at in range(8, 8 + 2 * count, 2)]

    def row(self, number: int, offset: int) -> Row | None:
        with suppress(IndexError):
            payload = self._payload(self._page(number), offset)
            # The entry is the record's last column, so it runs to the end.
            if found := _ROW.search(payload):
                row = Row(int(found[1]), payload[found.start() :])
                return row if row.is_intact else None
        return None

    def _payload(self, page: bytes, offset: int) -> bytes:
        length, offset = _varint(page, offset)
        _rowid, offset = _varint(page, offset)
        most, least = self.size - 35, (self.size - 12) * 32 // 255 - 23
        here = length if length <= most else least + (length - least) % (self.size - 4)
        here = here if here <= most else least
        payload = bytearray(page[offset : offset + here])
        following, seen = int.from_bytes(page[offset + here : offset + here + 4]), {0}
        while len(payload) < length and following not in seen:
            seen.add(following)
            overflow = self._page(following)
            payload += overflow[4:]
            following = int.from_bytes(overflow[:4])
        return bytes(payload[:length])

    def _page(self, number: int) -> bytes:
        self._file.seek((number - 1) * self.size)
        return self._file.read(self.size)


def _varint(page: bytes, offset: int) -> tuple[int, int]:
    value = 0
    for at in range(offset, offset + 8):
        value = value << 7 | page[at] & 0x7F
        if page[at] < 0x80:
            break
    return value, at + 1
