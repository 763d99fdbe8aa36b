"""The replay from any place and in either direction, holding only a few pages of it."""

from collections.abc import Callable, Iterator
from functools import lru_cache
from itertools import chain, islice

from genesys_journal import JournalError, Moment, Step
from genesys_journal.journal import EntryReplaced

from .replay import Exchange, exchange_of, from_exchange_start, grouped, is_told

PAGE = 50
"""A page holds the exchanges that start among this many entries."""
PAGES_KEPT = 8
STRETCH = 500
"""How many entries a search reads at a time."""


class ReplayPages:
    """A place counts the entries that the view sees, from 1."""

    def __init__(self, moment: Moment, session: int | None = None, as_recorded: bool = False) -> None:
        self.moment, self.session, self.as_recorded = moment, session, as_recorded
        places = range(1, moment.length + 1) if session is None else moment.places_in(session)
        self.first, self.last = (places[0], places[-1]) if places else (1, 0)
        self._page = lru_cache(PAGES_KEPT)(self._read_page)

    def place_of(self, entry: str) -> int:
        place = self.moment.place_of(entry)
        if self.session not in (None, next(self.moment.steps_after(place - 1)).session):
            raise JournalError("replay.outside", entry=entry, session=self.session)
        return place

    def places(self, exchange: Exchange) -> list[int]:
        return [self.moment.place_of(entry.number) for entry in exchange.entries]

    def after(self, place: int) -> Iterator[Exchange]:
        """The exchanges that start after a place."""
        for page in range(max(place, self.first) // PAGE, self.last // PAGE + 1):
            yield from (exchange for start, exchange in self._page(page) if start > place)

    def before(self, place: int) -> Iterator[Exchange]:
        """The exchanges that start before a place, the latest first."""
        for page in range(min(place - 1, self.last) // PAGE, self.first // PAGE - 1, -1):
            yield from (exchange for start, exchange in reversed(self._page(page)) if start < place)

    def around(self, place: int) -> Iterator[Exchange]:
        """The exchange that holds a place, if any does, and all that follow."""
        holding = (e for e in islice(self.before(place + 1), 1) if self.places(e)[-1] >= place)
        return chain(holding, self.after(place))

    def nearest(self, place: int) -> Exchange | None:
        return next(chain(self.around(place), self.before(place)), None)

    def seek(self, wanted: Callable[[Step], bool], places: range) -> Iterator[int | None]:
        """The places in a rising or falling range whose steps are wanted. None is a chance to give up."""
        while places:
            stretch, places = places[:STRETCH], places[STRETCH:]
            steps = zip(sorted(stretch), self.moment.steps_after(min(stretch) - 1), strict=False)
            found = (place for place, step in steps if self._shows(step) and wanted(step))
            yield from found if stretch.step > 0 else reversed(list(found))
            yield None

    def _shows(self, step: Step) -> bool:
        return is_told(step, self.as_recorded) and self.session in (None, step.session)

    def _read_page(self, page: int) -> list[tuple[int, Exchange]]:
        low, high = max(page * PAGE, self.first), min((page + 1) * PAGE - 1, self.last)
        if any(low in gone and high in gone for gone in self.moment.withdrawn_places()):
            return []
        found = []
        for kind, steps in grouped(self._steps_covering(low), self.as_recorded) if low <= high else ():
            start = self.moment.place_of(steps[0].number)
            if start > high:
                break
            if start >= low and self._shows(steps[0]):
                found.append((start, exchange_of(kind, steps, self.as_recorded)))
        return found

    def _steps_covering(self, place: int) -> Iterator[Step]:
        """From the start of some exchange, no later than a place. It looks ever further back for one."""
        margin = 8
        while place - margin >= self.first:
            steps = from_exchange_start(self.moment.steps_after(place - margin), self.as_recorded)
            if (start := next(steps, None)) and self.moment.place_of(start.number) <= place:
                return chain([start], steps)
            margin *= 4
        return self.moment.steps_after(self.first - 1)


def places_changed(before: Moment, now: Moment) -> Iterator[int]:
    """Where a later moment's replay starts to differ: at new entries, and at those that they corrected."""
    yield before.length + 1
    for step in now.steps_after(before.length):
        yield from (now.place_of(event.entry) for event in step.events if isinstance(event, EntryReplaced))
    yield from (places.start for places in {*before.withdrawn_places()} ^ {*now.withdrawn_places()})
