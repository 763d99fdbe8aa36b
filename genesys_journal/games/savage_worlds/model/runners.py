"""A chase as it stands: who is in it, with which card, and what each has done in this round."""

from __future__ import annotations

from dataclasses import dataclass, replace
from typing import Any, Literal

from genesys_journal.games.savage_worlds.model.cards import Card
from genesys_journal.model.names import Handle, Part

Zone = Literal["front", "rear"]


@dataclass(frozen=True, slots=True)
class Entrant:
    """How somebody takes part. A passenger has a driver, and whoever else has a manoeuvre trait."""

    owner: Handle
    side: int
    trait: Part | None = None
    driver: Handle | None = None
    on_foot: bool = False
    speed: int | None = None
    hampered: bool = False


@dataclass(frozen=True, slots=True)
class Flight:
    total: int
    opposed_by: tuple[Handle, ...] = ()


@dataclass(frozen=True, slots=True)
class Runner:
    """An entrant in this round."""

    entrant: Entrant
    card: Card | None = None
    choices: tuple[Card, ...] = ()
    is_delayed: bool = False
    will_be_delayed: bool = False
    dropped_back: bool = False
    has_acted: bool = False
    faced_complication: bool = False
    flight: Flight | None = None
    """An escape that nobody has stopped yet."""

    @property
    def owner(self) -> Handle:
        return self.entrant.owner

    @property
    def zone(self) -> Zone:
        return "front" if self.card and self.card.is_above_ten and not self.dropped_back else "rear"

    @property
    def owes_complication(self) -> bool:
        return bool(self.card and self.card.is_club and not self.faced_complication)


@dataclass(frozen=True, slots=True)
class Chase:
    runners: tuple[Runner, ...]
    round: int = 0

    def runner(self, owner: Handle) -> Runner | None:
        return next((runner for runner in self.runners if runner.owner == owner), None)

    def driver_of(self, runner: Runner) -> Runner:
        """Whose card and zone it has: its own, unless it is a passenger."""
        return (runner.entrant.driver and self.runner(runner.entrant.driver)) or runner

    def passengers_of(self, owner: Handle) -> tuple[Handle, ...]:
        return tuple(runner.owner for runner in self.runners if runner.entrant.driver == owner)

    @property
    def drivers(self) -> list[Runner]:
        """All who draw cards, on foot too."""
        return [runner for runner in self.runners if runner.entrant.driver is None]

    @property
    def has_two_sides(self) -> bool:
        return len({runner.entrant.side for runner in self.runners}) == 2

    def height_of(self, runner: Runner) -> tuple[int, int]:
        card = self.driver_of(runner).card
        return card.height if card else (-1, -1)

    @property
    def order(self) -> list[Runner]:
        """Those who have a card, from the highest down, each driver before the passengers."""
        seated = [
            runner
            for driver in self.drivers
            if driver.card
            for runner in (driver, *(r for r in self.runners if r.entrant.driver == driver.owner))
        ]
        return sorted(seated, key=self.height_of, reverse=True)

    def changed(self, owner: Handle, **changes: Any) -> Chase:
        runners = (replace(runner, **changes) if runner.owner == owner else runner for runner in self.runners)
        return replace(self, runners=tuple(runners))

    def without(self, owner: Handle) -> Chase:
        """A driver takes the passengers along."""
        return replace(
            self, runners=tuple(r for r in self.runners if owner not in (r.owner, r.entrant.driver))
        )

    def next_round(self) -> Chase:
        return Chase(
            tuple(Runner(r.entrant, is_delayed=r.will_be_delayed) for r in self.runners), self.round + 1
        )
