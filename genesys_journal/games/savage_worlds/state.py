"""A Savage Worlds table at one moment: its sheets, its decks and the chase."""

from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from typing import Any, Self

from genesys_journal.core import Frozen, GameWord, Handle, Message, Part
from genesys_journal.games import Turn
from genesys_journal.games.sheetkit import COUNTERS, DIE, TAG, Section, SheetState
from .cards import Card, Deck, Zone

FLEET_FOOTED = GameWord("Fleet-Footed", "Ligeiro", "Ligeira", "Fleet Footed")
ACROBAT = GameWord("Acrobat", "Acrobata")
ACE = GameWord("Ace", "Ás")
LAME = GameWord("Lame", "Manco", "Manca")
ONE_LEG = GameWord("One Leg", "Uma Perna Só", "One-Legged")
WILD_CARD = GameWord("Wild Card", "Carta Selvagem", "wildcard", "wild-card", "selvagem")
EXTRA = GameWord("Extra", "Extra")

TRAITS = Section("savage-worlds.sheet.traits", GameWord("trait", "característica"), DIE)
EDGES = Section(
    "savage-worlds.sheet.edges", GameWord("edge", "vantagem"), TAG, words=(ACE, ACROBAT, FLEET_FOOTED)
)
HINDRANCES = Section(
    "savage-worlds.sheet.hindrances", GameWord("hindrance", "complicação"), TAG, words=(LAME, ONE_LEG)
)
KINDS = Section("savage-worlds.sheet.kind", GameWord("kind", "tipo"), TAG, (WILD_CARD, EXTRA), closed=True)
SECTIONS = (KINDS, TRAITS, EDGES, HINDRANCES, COUNTERS)

TRAIT = TRAITS.slot


def zone_in_words(zone: Zone) -> Message:
    return Message(f"savage-worlds.sheet.zone.{zone}")


class Entrant(Frozen):
    """How somebody takes part. A passenger has a driver, and whoever else has a manoeuvre trait."""

    owner: Handle
    side: int
    trait: Part | None = None
    driver: Handle | None = None
    on_foot: bool = False
    speed: int | None = None
    hampered: bool = False


class Flight(Frozen):
    total: int
    opposed_by: tuple[Handle, ...] = ()


class Runner(Frozen):
    """An entrant, with its card and what it has done in this round."""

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
        return self.card.zone if self.card and not self.dropped_back else "rear"

    @property
    def owes_complication(self) -> bool:
        return bool(self.card and self.card.suit == "clubs" and not self.faced_complication)


class Chase(Frozen):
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

    def without(self, owner: Handle) -> "Chase":
        """A driver takes the passengers along."""
        runners = (it for it in self.runners if owner not in (it.owner, it.entrant.driver))
        return Chase(tuple(runners), self.round)

    def next_round(self) -> "Chase":
        runners = (Runner(it.entrant, is_delayed=it.will_be_delayed) for it in self.runners)
        return Chase(tuple(runners), self.round + 1)


@dataclass
class SavageState(SheetState):
    game_name = "savage-worlds"
    sections = SECTIONS
    by_owner = ("shaken",)

    table_deck: Deck = field(default_factory=Deck)
    mesa_deck: Deck = field(default_factory=Deck)
    """For secret lines. In the players' state it is always whole."""
    chase: Chase | None = None
    escaped: tuple[Handle, ...] = ()
    """From the latest chase."""
    shaken: dict[str, bool] = field(default_factory=dict)
    """Of the latest trait roll."""

    @property
    def running(self) -> Chase:
        assert self.chase
        return self.chase

    def change(self, owner: Handle, **changes: Any) -> None:
        runners = (replace(it, **changes) if it.owner == owner else it for it in self.running.runners)
        self.chase = replace(self.running, runners=tuple(runners))

    def deck(self, secret: bool) -> Deck:
        return self.mesa_deck if secret else self.table_deck

    def put_deck(self, secret: bool, deck: Deck) -> None:
        if secret:
            self.mesa_deck = deck
        else:
            self.table_deck = deck

    def is_wild_card(self, owner: Handle) -> bool:
        """A player's character is one, unless its sheet says otherwise."""
        is_played = self.owners[owner.id].keeper in self.players
        return self.has(owner, WILD_CARD) or (is_played and not self.has(owner, EXTRA))

    def owners_unlike(self, other: Self) -> Iterable[str]:
        runners = [r.owner.id for state in (self, other) if state.chase for r in state.chase.runners]
        return self.owners.in_order([*super().owners_unlike(other), *runners])

    def forget(self, owner: Handle) -> None:
        super().forget(owner)
        self.chase = self.chase and self.chase.without(owner)


SavageTurn = Turn[SavageState]
