"""The rows in a damaged SQLite file, read from its pages: https://sqlite.org/fileformat.html

SQLite itself finds no row once the file's header or the table's root page is lost.
"""

import re
from collections.abc import Iterator
from pathlib import Path

from genesys_journal.core import Row
from genesys_journal.core.progress import tracked

_TABLE_LEAF = b"\x0d"
_USUAL_PAGE = 4096
_VARINT = rb"[\x80-\xff]{0,7}[\x00-\x7f]"
_CELL = re.compile(b"(?P<length>%b)(?P<rowid>%b)" % (_VARINT, _VARINT))
_ROW = re.compile(rb'\{"sha256":"[0-9a-f]{64}","entry":\{"format":[0-9]+,"position":([0-9]{1,12}),')


def rows_in_pages(path: Path, after: int) -> Iterator[Row]:
    """The intact rows from `after` on, until one is not to be found."""
    with path.open("rb") as file:
        stated = int.from_bytes(file.read(18)[16:])
        size = stated if stated >= 512 and stated.bit_count() == 1 else _USUAL_PAGE
        file.seek(0)
        pages = dict(enumerate(iter(lambda: file.read(size), b""), 1))
    rows: dict[int, Row] = {}
    for page in tracked("progress.reading", pages.values()):
        for record in _records(page, pages, size) if page.startswith(_TABLE_LEAF) else ():
            # The entry is the record's last column, so it runs to the end.
            found = _ROW.search(record)
            if found and (row := Row(int(found[1]), record[found.start() :])).is_intact:
                rows.setdefault(row.position, row)
    while (after := after + 1) in rows:
        yield rows[after]


def _records(leaf: bytes, pages: dict[int, bytes], size: int) -> Iterator[bytes]:
    """A long one goes on in a chain of overflow pages."""
    most, least = size - 35, (size - 12) * 32 // 255 - 23
    count = min(int.from_bytes(leaf[3:5]), size // 2)
    offsets = (int.from_bytes(leaf[at : at + 2]) for at in range(8, 8 + 2 * count, 2))
    for cell in filter(None, (_CELL.match(leaf, offset) for offset in offsets)):
        length = 0
        for byte in cell["length"]:
            length = length << 7 | byte & 0x7F
        here = length if length <= most else least + (length - least) % (size - 4)
        end = cell.end() + (here if here <= most else least)
        record = bytearray(leaf[cell.end() : end])
        following = int.from_bytes(leaf[end : end + 4])
        seen = set()
        while len(record) < length and following in pages and following not in seen:
            seen.add(following)
            record += pages[following][4:]
            following = int.from_bytes(pages[following][:4])
        yield bytes(record[:length])
