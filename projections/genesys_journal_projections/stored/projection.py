"""A stored projection is a policy, a table and a tracked position.

Asking for its rows first gives those of the table that still hold. It then folds the rest of the log, giving
and storing rows as it goes. With no table, that rest is the whole log, so a table changes only the time.
"""

import os
import zlib
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from functools import cached_property
from itertools import groupby, islice
from typing import Any, ClassVar, Generic, TypeVar, get_args

from genesys_journal import JournalError, Moment, Step, StoreError, Voice
from genesys_journal.core import ENGLISH, maker_of
from genesys_journal.core.indexed import adapter
from genesys_journal.core.progress import advance
from genesys_journal.journal.timeline.snapshots import LARGEST
from genesys_journal.store.tables import Bookmark, ProjectionTable, TableRow
from . import wording

R = TypeVar("R")

BATCH = 1000
"""How many entries' rows one transaction writes. Another process's line waits for no more than that."""


class Projection(Generic[R]):
    """A subclass gives `name`, `version` and `policy`. `R` is its row: a dataclass that JSON can hold."""

    name: ClassVar[str]
    version: ClassVar[int]
    """Raise it whenever the same entries would give other rows. A test notices."""
    has_words: ClassVar[bool] = False
    """Its rows hold text in one language, with today's names. It then has a table for each language."""

    def __init__(self, moment: Moment, language: str | None = None) -> None:
        """Without a language, one that has words leaves them as messages, and uses no table."""
        self.moment, self.language, self.today = moment, language, moment.state
        self.voice = Voice(language or ENGLISH, self.today)
        self._version = self.version + wording.VERSION * self.has_words

    def policy(self, step: Step) -> Iterable[R]:
        """The rows of one entry. They depend on nothing but the step, which is already corrected."""
        raise NotImplementedError

    def words(self, row: R) -> str:
        """What `rows(containing=…)` looks in."""
        return ""

    def rows(self, *, containing: Sequence[str] = ()) -> Iterator[R]:
        """In the order of the log. `containing` spares most of the others, but the caller still checks."""
        bookmark, held, stored = self._read(range(1, self.moment.length + 1), containing)
        stored.reverse()
        while stored:
            row = stored.pop()  # So that its memory is free for what the caller makes of it.
            if (rows := self._decoded(row)) is None:  # It was edited. That is for `verify` to tell.
                yield from (it for _, rows in self._folded(self._resumable(row.place - 1)) for it in rows)
                return
            yield from rows
        yield from (it for _, it in self._followed(bookmark, held))

    def rows_in(self, session: int | None) -> Iterator[R]:
        """One session's, which are quicker to fold than a whole table is to build. None means them all."""
        if session is None:
            return self.rows()
        return (row for step in self.moment.steps(session) for row in self.policy(step))

    def places(self, containing: Sequence[str]) -> list[int]:
        """Of the rows whose words have all of these. It decodes none of those that are stored."""
        bookmark, held, stored = self._read(range(1, self.moment.length + 1), containing)
        followed = self._followed(bookmark, held)
        found = (place for place, row in followed if all(word in self.words(row) for word in containing))
        return list(dict.fromkeys((*(row.place for row in stored), *found)))

    def rows_at(self, places: Sequence[int]) -> Iterator[R]:
        """Of a few entries, in rising order. Nobody waits for a whole table to be built for them."""
        _, held, stored = self._read(list(places))
        known = {row.place: self._decoded(row) for row in stored}
        steps = self.moment.steps_at(at for at in places if at > held or known.get(at, ()) is None)
        for place in places:
            rows = known.get(place, ()) if place <= held else None
            yield from self.policy(next(steps)) if rows is None else rows

    def first_fault(self) -> int | None:
        """The first place at which the table has other rows than the log gives, among those in use."""
        table = self._table
        if not (table and (bookmark := self._bookmark(create=False))):
            return None
        held = self._rows_that_hold(bookmark._replace(rows_lost=0))
        if bookmark.rows_lost and not table.select(range(1, bookmark.filled + 1)):
            return None  # Deleting all of it is no fault.
        for batch, group in groupby(self._folded(0) if held else (), lambda told: told[0] // BATCH):
            if batch * BATCH > held:
                break
            expected = {(at, *self._encoded(rows)) for at, rows in group if rows and at <= held}
            stored = table.select(range(batch * BATCH, min((batch + 1) * BATCH, held + 1)), whole=True)
            found = {(it.place, it.words, it.is_intact and self._unpacked(it.data)) for it in stored}
            if (wrong := expected ^ found) and table.bookmark() == bookmark:
                return min(int(place) for place, *_ in wrong)
        return None

    def _read(
        self, places: Sequence[int], containing: Sequence[str] = ()
    ) -> tuple[Bookmark | None, int, list[TableRow]]:
        """The bookmark, the place up to which the table holds, and its rows at some places up to there."""
        bookmark = self._bookmark(create=isinstance(places, range))
        while self._table and bookmark and (held := self._rows_that_hold(bookmark)):
            wanted = places[:held] if isinstance(places, range) else [at for at in places if at <= held]
            try:
                stored = self._table.select(wanted, containing) if wanted else []
            except StoreError:
                break
            was, bookmark = bookmark, self._bookmark(create=False)
            if bookmark == was:  # Or else another process wrote between our two reads.
                return bookmark, held, stored
        return bookmark, 0, []

    def _rows_that_hold(self, bookmark: Bookmark) -> int:
        """All, but for those from the earliest entry that was corrected, or named otherwise, since."""
        moment, position = self.moment, bookmark.position
        if not self._is_ours(bookmark):
            return 0
        held = min(bookmark.filled, moment.uncorrected_since(position))
        if self.has_words and position < moment.length:
            for thing in wording.reworded(moment.state_when(position), self.today):
                try:
                    held = min(held, moment.place_of(maker_of(thing)) - 1)
                except JournalError:  # No one entry made it.
                    return 0
        return held if held == moment.length else self._resumable(held)

    def _is_ours(self, bookmark: Bookmark) -> bool:
        """Whether this version of the policy made it, of this very log, and it is whole."""
        return (
            (bookmark.version, bookmark.rows_lost) == (self._version, 0)
            and 0 < bookmark.filled <= bookmark.position <= self.moment.length
            and bookmark.seal == self.moment.hash_at(bookmark.position)
        )

    def _followed(self, was: Bookmark | None, after: int) -> Iterator[tuple[int, R]]:
        """Folds the log after a place, and stores the rows if it can. Failing to do so costs only time."""
        table, length = self._table, self.moment.length
        if after == length:
            return
        if was and was.position > length and self.moment.is_outrun():
            table = None  # Another process has followed the log further than this moment knows it.
        build = was.build if was and self._is_ours(was) else os.urandom(4).hex()
        now = Bookmark(build, self._version, length, self.moment.hash_at(length), after)
        waiting: list[TableRow] = []
        due = after + BATCH
        for place, rows in self._folded(after):
            if table:
                advance("progress.indexing", place, length)
                if rows:
                    words, data = self._encoded(rows)
                    waiting.append(TableRow.of(place, words, self._packed(data)))
            if table and (place >= due or place == length):
                due = place + BATCH
                try:
                    if table.write(after, waiting, was, now := now._replace(filled=place)):
                        was, after, waiting = now, place, []
                    else:
                        table = None
                except StoreError as error:
                    table = table if error.message.key == "store.locked" else None
            yield from ((place, row) for row in rows)

    def _folded(self, after: int) -> Iterator[tuple[int, list[R]]]:
        return ((step.place, list(self.policy(step))) for step in self.moment.steps_after(after))

    def _resumable(self, place: int) -> int:
        """The latest place, up to this one, after which the policy can start."""
        return place

    @cached_property
    def _table(self) -> ProjectionTable | None:
        store = self.moment.store
        if not store or (self.has_words and not self.language):
            return None
        name = f"{self.name}/{self.voice.language}" if self.has_words else self.name
        return ProjectionTable(store, self.moment.view, name)

    def _bookmark(self, *, create: bool) -> Bookmark | None:
        if self._table:
            with suppress(StoreError):
                return self._table.bookmark()
            with suppress(StoreError):  # Some table is not there yet, or no longer.
                if create and self.moment.length:
                    self._table.create()
                    return self._table.bookmark()
        return None

    @cached_property
    def _json(self) -> Any:
        [row] = get_args(self.__orig_bases__[0])  # type: ignore[attr-defined]
        return adapter(list[row])  # type: ignore[valid-type]

    def _encoded(self, rows: list[R]) -> tuple[str, bytes]:
        data = self._json.dump_json(rows, exclude_defaults=True, context=self.voice)
        return "\n".join(map(self.words, rows)).replace("\0", ""), data

    def _decoded(self, row: TableRow) -> list[R] | None:
        try:
            return self._json.validate_json(self._unpacked(row.data)) if row.is_intact else None
        except ValueError:
            return None

    def _packed(self, data: bytes) -> bytes:
        return data

    def _unpacked(self, data: bytes) -> bytes:
        return data


class SessionProjection(Projection[R]):
    """One whose policy needs the entries of a session together."""

    def of_session(self, steps: Iterator[Step]) -> R:
        """The row of the entries from the start of a session to that of the next, or of the preparation."""
        raise NotImplementedError

    def _folded(self, after: int) -> Iterator[tuple[int, list[R]]]:
        steps = self.moment.steps_after(after)
        for last in (*(start - 1 for start in self.moment.session_places()), self.moment.length):
            if last > after:
                session = islice(steps, last - after)
                yield last, [self.of_session(session)]
                after = last

    def _resumable(self, place: int) -> int:
        return max((start - 1 for start in self.moment.session_places() if start <= place), default=0)

    def _packed(self, data: bytes) -> bytes:
        """A whole session's row is large, and repeats itself."""
        return zlib.compress(data)

    def _unpacked(self, data: bytes) -> bytes:
        try:
            return zlib.decompressobj().decompress(data, LARGEST)
        except zlib.error:
            return b""
