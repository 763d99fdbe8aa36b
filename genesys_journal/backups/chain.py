"""Rows that can be trusted: each matches its hash, follows the one before, and has the next number."""

import re
from collections.abc import Callable, Iterable, Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path
from typing import BinaryIO

from pydantic_core import from_json

from genesys_journal.core import FORMAT, NO_HASH, Damaged, Message, Row, StoreError, is_secret
from genesys_journal.core.progress import advance
from genesys_journal.journal.journal import Journal
from genesys_journal.store import Store, open_store
from genesys_journal.store.locations import Where, locate

Rows = Callable[[], Iterator[Row]]
"""Reads the sound rows afresh each time."""

_ROW_FAULTS = {"store.damaged_entry": "safety.fault.hash", "store.missing_entry": "safety.fault.missing"}
_FILE_FAULTS = ("store.damaged_file", "store.not_a_journal", "store.failed")


class Chain:
    """Takes a journal's rows from the first on, and raises `Damaged` at one that does not belong."""

    def __init__(self) -> None:
        self.length, self.secrets, self.last_hash = 0, 0, NO_HASH

    @property
    def next_numbers(self) -> list[str]:
        return [str(self.length - self.secrets + 1), f"s{self.secrets + 1}"]

    def add(self, row: Row) -> None:
        head = _head(row)
        if isinstance(version := head.get("format"), int) and version > FORMAT:
            raise StoreError("store.later_entry", position=row.position)
        number, expected = head.get("number"), self.next_numbers
        if head.get("position") != self.length + 1:
            raise self.broken(Message("safety.fault.missing" if head else "safety.fault.no_entry"), row)
        if head.get("previous") != self.last_hash:
            raise Damaged(row.position, _among(expected, number), Message("safety.fault.chain"))
        if number not in expected:
            fault = Message("safety.fault.number", number=ascii(number)[:20])
            raise Damaged(row.position, [expected[is_secret(str(number))]], fault)
        self.length, self.last_hash = row.position, row.hash
        self.secrets += number != expected[0]

    def broken(self, fault: Message, following: Row | None = None) -> Damaged:
        """At the next row. The number of the one after it tells which series the lost one was of."""
        public, secret = numbers = self.next_numbers
        head = _head(following) if following else {}
        if head.get("position") == self.length + 2:
            was_secret = head.get("number") in (public, f"s{self.secrets + 2}")
            numbers = [secret if was_secret else public]
        return Damaged(self.length + 1, numbers, fault)


@contextmanager
def store_of(source: Journal | Where) -> Iterator[Store]:
    """An open journal's own, or else one that is opened for the while."""
    if isinstance(source, Journal):
        yield source._timeline.store
    else:
        with closing(open_store(source)) as store:
            yield store


def sound_rows(source: Journal | Where) -> Iterator[Row]:
    """The journal as it was when the reading began. It raises `Damaged` after the last sound row."""
    chain = Chain()
    try:
        with store_of(source) as store:
            yield from _stored(store, chain)
    except StoreError as error:
        if error.message.key not in _FILE_FAULTS:
            raise
        path = None if isinstance(source, Journal) else locate(source)
        if isinstance(path, Path):
            yield from _salvaged(path, chain)
        if error.message.key == "store.damaged_file" or (chain.length and isinstance(path, Path)):
            raise chain.broken(Message("safety.fault.file")) from error
        raise


def _linked(rows: Iterable[Row], chain: Chain) -> Iterator[Row]:
    for row in rows:
        chain.add(row)
        yield row


def _stored(store: Store, chain: Chain) -> Iterator[Row]:
    try:
        yield from _linked(store.read(0, store.length()), chain)
    except StoreError as error:
        if error.message.key not in _ROW_FAULTS:
            raise
        following = None
        with suppress(StoreError):
            following = next(store.read(chain.length + 1, chain.length + 2))
        raise chain.broken(Message(_ROW_FAULTS[error.message.key]), following) from error


def _salvaged(path: Path, chain: Chain) -> Iterator[Row]:
    with suppress(OSError, Damaged):
        yield from _linked(rows_in_pages(path, after=chain.length), chain)


def _head(row: Row) -> dict[str, object]:
    """The fields before the entry's line, which is all that the chain needs. Empty if it is no entry."""
    body = row.body
    head, found, _ = body.partition(b',"line":')
    with suppress(ValueError):
        if isinstance(fields := from_json(head + b"}" if found else body), dict):
            return fields
    return {}


def _among(numbers: list[str], claimed: object) -> list[str]:
    return [number for number in numbers if number == claimed] or numbers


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
