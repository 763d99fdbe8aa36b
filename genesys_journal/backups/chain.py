"""Rows that can be trusted: each matches its hash, follows the one before, and has the next number."""

import re
from collections.abc import Iterable, Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path

from pydantic_core import from_json

from genesys_journal.core import FORMAT, NO_HASH, Damaged, Message, Row, StoreError, is_secret
from genesys_journal.core.progress import tracked
from genesys_journal.journal.journal import Journal
from genesys_journal.store import Store, open_store
from genesys_journal.store.locations import Where, locate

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


_ROW_FAULTS = {"store.damaged_entry": "safety.fault.hash", "store.missing_entry": "safety.fault.missing"}
_FILE_FAULTS = ("store.damaged_file", "store.not_a_journal", "store.failed")


class Chain:
    """Takes a journal's rows from the first on, and raises `Damaged` at one that does not belong."""

    def __init__(self) -> None:
        self.length, self.secrets, self.last_hash = 0, 0, NO_HASH

    @property
    def next_numbers(self) -> list[str]:
        return [str(self.length - self.secrets + 1), f"s{self.secrets + 1}"]

    def add(self, row: Row) -> Row:
        head = _head(row)
        if isinstance(version := head.get("format"), int) and version > FORMAT:
            raise StoreError("store.later_entry", position=row.position)
        number, expected = head.get("number"), self.next_numbers
        if head.get("position") != self.length + 1:
            raise self.broken(Message("safety.fault.missing" if head else "safety.fault.no_entry"), row)
        if head.get("previous") != self.last_hash:
            numbers = [str(number)] if number in expected else expected
            raise Damaged(row.position, numbers, Message("safety.fault.chain"))
        if number not in expected:
            fault = Message("safety.fault.number", number=ascii(number)[:20])
            raise Damaged(row.position, [expected[is_secret(str(number))]], fault)
        self.length, self.last_hash = row.position, row.hash
        self.secrets += number != expected[0]
        return row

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
    """An open journal's store, or else one that is opened for the block and closed after it."""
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
            with suppress(OSError, Damaged):
                yield from map(chain.add, rows_in_pages(path, after=chain.length))
        if error.message.key == "store.damaged_file" or (chain.length and isinstance(path, Path)):
            raise chain.broken(Message("safety.fault.file")) from error
        raise


def until_damage(rows: Iterable[Row]) -> tuple[list[Row], Damaged | None]:
    sound = []
    try:
        for row in rows:
            sound.append(row)
    except Damaged as damage:
        return sound, damage
    return sound, None


def _stored(store: Store, chain: Chain) -> Iterator[Row]:
    try:
        yield from map(chain.add, store.read(0, store.length()))
    except StoreError as error:
        if error.message.key not in _ROW_FAULTS:
            raise
        following = None
        with suppress(StoreError):
            following = next(store.read(chain.length + 1, chain.length + 2))
        raise chain.broken(Message(_ROW_FAULTS[error.message.key]), following) from error


def _head(row: Row) -> dict[str, object]:
    """The fields before the entry's line, which is all that the chain needs. Empty if it is no entry."""
    head, found, _ = row.body.partition(b',"line":')
    with suppress(ValueError):
        if isinstance(fields := from_json(head + b"}" if found else head), dict):
            return fields
    return {}
