"""Where in the replay the viewer is, and the moves from there. A move that leads nowhere gives None."""

from __future__ import annotations

from dataclasses import dataclass, replace

from genesys_journal import Step
from genesys_journal_projections.reel import Reel
from genesys_journal_projections.replay import Exchange


@dataclass(frozen=True, slots=True)
class Cursor:
    reel: Reel
    exchange: Exchange
    entry: int | None = None
    """Which of its entries, when not the whole exchange."""

    @classmethod
    def at_exchange(cls, reel: Reel, place: int) -> Cursor | None:
        exchange = reel.nearest(place)
        return cls(reel, exchange) if exchange else None

    @property
    def steps(self) -> tuple[Step, ...]:
        return self.exchange.steps if self.entry is None else (self.exchange.steps[self.entry],)

    @property
    def start(self) -> int:
        """The place at which its exchange starts."""
        return self.reel.moment.place_of(self.exchange.steps[0].number)

    @property
    def place(self) -> int:
        return self.reel.moment.place_of(self.steps[-1].number)

    def narrowed_to(self, place: int) -> Cursor:
        places = self.reel.places(self.exchange)
        return replace(self, entry=places.index(place)) if place in places and len(places) > 1 else self

    def by_exchange(self, direction: int) -> Cursor | None:
        if direction > 0 and self.steps[-1] is not self.exchange.steps[-1]:
            return replace(self, entry=None)
        exchange = next((self.reel.after if direction > 0 else self.reel.before)(self.start), None)
        return Cursor(self.reel, exchange) if exchange else None

    def by_entry(self, direction: int) -> Cursor | None:
        count = len(self.exchange.steps)
        entry = (count - 1 if self.entry is None else self.entry) + direction
        if 0 <= entry < count:
            return replace(self, entry=entry)
        other = self.by_exchange(direction)
        return other and other.narrowed_to(self.reel.places(other.exchange)[0 if direction > 0 else -1])

    def by_session(self, direction: int) -> Cursor | None:
        starts = [p for p in self.reel.moment.session_places() if self.reel.first <= p <= self.reel.last]
        ahead = [place for place in starts[::direction] if (place - self.start) * direction > 0]
        return Cursor.at_exchange(self.reel, ahead[0]) if ahead else None

    def places_towards(self, direction: int) -> range:
        if direction > 0:
            return range(self.place + 1, self.reel.last + 1)
        return range(self.place - 1, self.reel.first - 1, -1)
