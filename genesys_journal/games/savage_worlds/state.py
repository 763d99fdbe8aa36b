"""A Savage Worlds table at one moment: its sheets, its decks and the chase."""

from collections.abc import Iterable
from dataclasses import dataclass, field, fields, replace
from typing import Any, Self

from genesys_journal.core import Frozen, GameWord, Handle, Message, Part, Voice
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
PUBLIC, SECRET = False, True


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

    def spoken(self, voice: Voice, style: str) -> str:
        means = "passenger" if self.driver else "on_foot" if self.on_foot else "vehicle"
        hampered = self.hampered and Message("savage-worlds.event.entrant.hampered")
        return voice.say(f"savage-worlds.event.entrant.{means}", it=self, hampered=hampered)


class Flight(Frozen):
    total: int
    opposed_by: tuple[Handle, ...] = ()


class Runner(Entrant):
    """An entrant, with its card and what it has done in this round."""

    card: Card | None = None
    choices: tuple[Card, ...] = ()
    is_delayed: bool = False
    will_be_delayed: bool = False
    dropped_back: bool = False
    has_acted: bool = False
    faced_complication: bool = False
    flight: Flight | None = None
    """An escape that nobody has stopped yet."""

    @classmethod
    def fresh(cls, entrant: Entrant, *, is_delayed: bool = False) -> Self:
        """At the start of a round, or as it comes in."""
        how = {it.name: getattr(entrant, it.name) for it in fields(Entrant)}
        return cls(**how, is_delayed=is_delayed)

    @property
    def zone(self) -> Zone:
        return self.card.zone if self.card and not self.dropped_back else "rear"

    @property
    def owes_complication(self) -> bool:
        return bool(self.card and self.card.suit == "clubs" and not self.faced_complication)


@dataclass
class SavageState(SheetState):
    game_name = "savage-worlds"
    sections = SECTIONS
    by_owner = ("runners", "shaken")

    decks: dict[bool, Deck] = field(default_factory=lambda: {PUBLIC: Deck(), SECRET: Deck()})
    """By whether it is for secret lines. In the players' state that one is always whole."""
    has_chase: bool = False
    round: int = 0
    runners: dict[str, Runner] = field(default_factory=dict)
    escaped: tuple[Handle, ...] = ()
    """From the latest chase."""
    shaken: dict[str, bool] = field(default_factory=dict)

    def driver_of(self, runner: Runner) -> Runner:
        """Whose card and zone it has: its own, unless it is a passenger."""
        return self.runners[(runner.driver or runner.owner).id]

    def passengers_of(self, owner: Handle) -> tuple[Handle, ...]:
        return tuple(it.owner for it in self.runners.values() if it.driver == owner)

    @property
    def drivers(self) -> list[Runner]:
        """All who draw cards, on foot too."""
        return [runner for runner in self.runners.values() if runner.driver is None]

    @property
    def has_two_sides(self) -> bool:
        return len({runner.side for runner in self.drivers}) == 2

    def height_of(self, runner: Runner) -> tuple[int, int]:
        card = self.driver_of(runner).card
        return card.height if card else (-1, -1)

    @property
    def order(self) -> list[Runner]:
        """Those who have a card, from the highest down, each driver before the passengers."""
        dealt = [driver.owner for driver in self.drivers if driver.card]
        seated = [self.runners[who.id] for owner in dealt for who in (owner, *self.passengers_of(owner))]
        return sorted(seated, key=self.height_of, reverse=True)

    def change(self, owner: Handle, /, **changes: Any) -> None:
        self.runners[owner.id] = replace(self.runners[owner.id], **changes)

    def leave_chase(self, owner: Handle) -> None:
        """A driver takes the passengers along."""
        for who in (owner, *self.passengers_of(owner)):
            self.runners.pop(who.id, None)

    def is_wild_card(self, owner: Handle) -> bool:
        """A player's character is one, unless its sheet says otherwise."""
        is_played = self.owners[owner.id].keeper in self.players
        return self.has(owner, WILD_CARD) or (is_played and not self.has(owner, EXTRA))

    def owners_unlike(self, other: Self) -> Iterable[str]:
        """A passenger's sheet shows the driver's card."""
        return self.owners.in_order([*super().owners_unlike(other), *self.runners])

    def forget(self, owner: Handle) -> None:
        super().forget(owner)
        self.leave_chase(owner)


SavageTurn = Turn[SavageState]
