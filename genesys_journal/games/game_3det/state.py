"""A game of 3DeT Victory at one moment."""

from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from typing import Self

from genesys_journal.core import Frozen, Handle, Keyword, Name, Owner, Part, Refused, Voice, is_secret
from genesys_journal.games import Turn
from genesys_journal.games.sheetkit import SheetState
from .sheet import ATTRIBUTES, CURRENCY_WORDS, PA, PM, PV, RESOURCES, SECTIONS, Archetype, said


class Combatant(Frozen):
    who: Handle
    rank: tuple[int, ...]
    """The initiative, then Habilidade, then each new roll that a tie asked for."""
    turns: int
    """The rounds in which it has had its turn."""


class Blow(Frozen):
    """An attack that awaits its defence."""

    entry: str
    attacker: Handle
    target: Handle
    total: int
    cap: int
    intent: str


@dataclass
class VictoryState(SheetState):
    game_name = "3det"
    currencies = (PA, PM)
    currency_words = CURRENCY_WORDS
    characters_hold_accounts = True
    sections = SECTIONS
    by_owner = ("archetypes", "budgets", "wounds", "went_beyond", "combatants")

    archetypes: dict[str, Archetype] = field(default_factory=dict)
    budgets: dict[str, int] = field(default_factory=dict)
    """Only those that are a character's own."""
    wounds: dict[str, int] = field(default_factory=dict)
    went_beyond: dict[str, str] = field(default_factory=dict)
    """The entry in which each used Mais Além in this scene."""
    combatants: dict[str, Combatant] = field(default_factory=dict)
    blows: tuple[Blow, ...] = ()

    def attribute(self, who: Handle, which: Keyword) -> int:
        stat = self.stat(who, which)
        return stat.number if stat else 0

    def traits(self, who: Handle) -> tuple[Keyword, ...]:
        archetype = self.archetypes.get(who.id)
        return archetype.traits if archetype else ()

    def full(self, who: Handle, resource: str) -> int:
        attribute, times = RESOURCES[resource]
        return times * self.attribute(who, attribute)

    def health(self, who: Handle) -> int:
        return max(0, self.full(who, PV) - self.wounds.get(who.id, 0))

    def is_defeated(self, who: Handle) -> bool:
        """Resistência 0 gives no PV, but it still takes a hit to fall."""
        return who.id in self.wounds and not self.health(who)

    def order(self, *, secret: bool) -> list[Combatant]:
        """Secret characters have an order of their own, so that they never delay a public turn."""
        found = (combatant for key, combatant in self.combatants.items() if is_secret(key) == secret)
        return sorted(found, key=lambda combatant: combatant.rank, reverse=True)

    def next_to_act(self, *, secret: bool) -> Combatant | None:
        standing = (one for one in self.order(secret=secret) if not self.is_defeated(one.who))
        return min(standing, key=lambda one: one.turns, default=None)

    def rounds_over(self, *, secret: bool) -> int:
        first = self.next_to_act(secret=secret)
        return first.turns if first else 0

    def tied_with(self, one: Combatant) -> list[Combatant]:
        """Those whom the rolls so far leave tied with it, itself included. Empty if there is no tie."""
        order = self.order(secret=is_secret(one.who.id))
        tied = [other for other in order if other.rank[: len(one.rank)] == one.rank[: len(other.rank)]]
        return tied if len(tied) > 1 else []

    def owes_a_roll(self, one: Combatant) -> bool:
        return any(other is not one and len(other.rank) >= len(one.rank) for other in self.tied_with(one))

    def take_turn(self, who: Handle) -> None:
        if one := self.combatants.get(who.id):
            self.combatants[who.id] = replace(one, turns=self.rounds_over(secret=is_secret(who.id)) + 1)

    def end_scene(self) -> None:
        super().end_scene()
        self.went_beyond = {}
        self.combatants = {}
        self.blows = ()

    def owners_unlike(self, other: Self) -> Iterable[str]:
        if self.contract != other.contract:
            return self.owners
        unlike = set(super().owners_unlike(other))
        unlike.update(key.partition("/")[2] for key, _ in self.balances.items() ^ other.balances.items())
        return self.owners.in_order(unlike)

    def part_name(self, part: Part, voice: Voice) -> str:
        return voice.text(said(part.name)) if "/" in part.id else super().part_name(part, voice)

    def check_changeable(self, part: Part, new_name: Name | None) -> None:
        super().check_changeable(part, new_name)
        if ATTRIBUTES.word(part.name):
            raise Refused("3det.refusal.attribute_stays", part=part)

    def merge_revealed(self, public: Owner, secret: Owner | None) -> None:
        """The public lines of `reveal` have said again all that the rules work from."""
        if secret:
            for stat in self.stats(secret.handle, ATTRIBUTES):
                self.remove_part(self.part(secret, stat))
        super().merge_revealed(public, secret)

    def forget(self, owner: Handle) -> None:
        super().forget(owner)
        self.blows = tuple(blow for blow in self.blows if owner not in (blow.attacker, blow.target))


VictoryTurn = Turn[VictoryState]
