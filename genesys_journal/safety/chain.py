"""Rows that can be trusted: each matches its hash, follows the one before, and has the next number."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path

from pydantic_core import from_json

from genesys_journal.errors import Damaged, StoreError
from genesys_journal.journal import Journal
from genesys_journal.language import Message
from genesys_journal.locations import Where, locate
from genesys_journal.model.names import is_secret
from genesys_journal.safety.sqlite_pages import rows_in_pages
from genesys_journal.store.application import Store
from genesys_journal.store.opening import open_store
from genesys_journal.store.rows import FORMAT, NO_HASH, Row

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
