"""A game of LudoSystem at one moment: sheets, conditions, challenges, and the combat under way."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from typing import Any, ClassVar, Literal, NamedTuple, Self

from genesys_journal.games.ludosystem import words as w
from genesys_journal.games.ludosystem.presets import Choice, Gauge
from genesys_journal.games.ludosystem.words import word
from genesys_journal.model.names import Handle, Part, fold, is_secret
from genesys_journal.model.shelf import Shelf
from genesys_journal.model.state import Owner
from genesys_journal.rules.turn import Turn
from genesys_journal.sheetkit import COUNTERS, DIE, TAG, Section, SheetState, Stat

ATTRIBUTES = Section(
    "attribute",
    "ludosystem.sheet.attributes",
    word("attribute", "atributo"),
    DIE,
    words=w.ATTRIBUTES + w.VEHICLE_ATTRIBUTES,
    closed=True,
)
SKILLS = Section("skill", "ludosystem.sheet.skills", word("skill", "habilidade"), DIE, words=w.SKILLS)
FEATS = Section("feat", "ludosystem.sheet.feats", word("feat", "façanha"), TAG)
ASPECTS = Section("aspect", "ludosystem.sheet.aspects", word("aspect", "aspecto"), TAG)
ITEMS = Section("item", "ludosystem.sheet.items", word("item", "item"), TAG)
CONSEQUENCES = Section(
    "consequence", "ludosystem.sheet.consequences", word("consequence", "consequência"), TAG
)

Outcome = Literal["decisive", "success", "tie", "failure", "grave"]
Fate = Literal["standing", "dying", "brink", "slain", "dead", "wrecked"]
"""`brink` has passed a death test. `slain` is dead, but may still buy one."""
DEAD: tuple[Fate, ...] = ("slain", "dead", "wrecked")
ChallengeKind = Literal["prolonged", "complex", "mystery"]
BASE_POINTS = 10


@dataclass(frozen=True, slots=True)
class Terms:
    """What an item, a Façanha or a Consequência has besides its name."""

    die: int = 0
    amount: int = 0
    on: str = ""
    """A Façanha's kind of roll, or the Attribute or Skill that a Consequência hinders."""
    cost: int = 0
    spaces: int = 0
    holds: int = 0
    is_ruined: bool = False


class Trait(NamedTuple):
    """Anything on a sheet, with its terms."""

    id: str
    name: str
    aliases: tuple[str, ...]
    kind: str
    die: int
    terms: Terms

    def is_among(self, choice: Choice) -> bool:
        return any(fold(self.name) in wanted.spellings for wanted in choice)


@dataclass(frozen=True, slots=True)
class Condition:
    health_lost: int = 0
    energy_lost: int = 0
    lost_in_secret: tuple[int, int] = (0, 0)
    """The same two from before the owner was revealed. They count while their dice are still secret."""
    fate: Fate = "standing"
    is_possessed: bool = False
    held_by: Handle | None = None
    terms: tuple[tuple[str, Terms], ...] = ()
    """By the id of what is on the sheet."""


class Conditions(Shelf[Condition]):
    holds = Condition

    def labels(self, key: str, thing: Condition) -> set[str]:
        is_troubled = thing.health_lost or thing.energy_lost or thing.is_possessed or thing.held_by
        labels = {"troubled"} if is_troubled and thing.fate not in ("dead", "wrecked") else set()
        labels |= {"held"} if thing.held_by else set()
        return labels | {"dying"} if thing.fate == "dying" else labels


@dataclass(frozen=True, slots=True)
class Challenge:
    kind: ChallengeKind
    needed: int
    difficulties: tuple[int, ...]
    done: tuple[int, ...]
    clock: int
    """When it last advanced."""

    @property
    def is_complete(self) -> bool:
        return 0 < self.needed <= len(self.done)


class Challenges(Shelf[Challenge]):
    holds = Challenge

    def labels(self, key: str, thing: Challenge) -> set[str]:
        return set() if thing.is_complete else {"open"}


@dataclass(frozen=True, slots=True)
class Blow:
    """An attack that waits for its defence, its damage or its absorption."""

    entry: str
    kind: str
    attacker: Handle
    target: Handle
    total: int
    weapon: Part | None
    vehicle: Handle | None
    successes: int
    is_defended: bool = False
    damage: int | None = None


@dataclass(frozen=True, slots=True)
class Grapple:
    needed: int
    wins: int
    losses: int


@dataclass(frozen=True, slots=True)
class Result:
    total: int
    outcome: Outcome | None
    dice: tuple[int, ...]


@dataclass
class LudoState(SheetState):
    game_name: ClassVar[str] = "ludosystem"
    sections: ClassVar[tuple[Section, ...]] = (
        ATTRIBUTES, SKILLS, FEATS, ASPECTS, CONSEQUENCES, ITEMS, COUNTERS,
    )  # fmt: skip

    conditions: Conditions = field(default_factory=Conditions)
    challenges: Challenges = field(default_factory=Challenges)
    latest: Result | None = None
    clock: int = 0
    """It moves with each turn and scene, and so ends the complex tests under way."""
    is_in_combat: bool = False
    turn: int = 1
    initiative: dict[str, int] = field(default_factory=dict)
    spent: dict[str, int] = field(default_factory=dict)
    """The halves of this turn that each has used."""
    acting: str = ""
    named: str = ""
    narrador_may_act: bool = False
    last_attack: tuple[str, ...] = ()
    """The ids of its attacker and its target, while it may be countered."""
    blows: dict[str, Blow] = field(default_factory=dict)
    grapples: dict[str, Grapple] = field(default_factory=dict)

    def condition(self, owner: str) -> Condition:
        found: Condition = self.conditions.get(owner) or Condition()
        return found

    def change_condition(self, owner: Handle, **changes: Any) -> None:
        self.conditions[owner.id] = replace(self.condition(owner.id), **changes)

    def set_terms(self, part: Part, terms: Terms | None) -> None:
        others = tuple(pair for pair in self.condition(part.owner.id).terms if pair[0] != part.id)
        self.change_condition(part.owner, terms=(*others, (part.id, terms)) if terms else others)

    def traits(self, owner: str, *kinds: str) -> list[Trait]:
        stats = self.stats(Handle(owner, ""))
        return [self._trait(owner, stat) for stat in stats if stat.section in kinds]

    def holds(self, part: Part) -> bool:
        return self.stat(part.owner, part) is not None

    def trait(self, part: Part) -> Trait:
        stat = self.stat(part.owner, part)
        assert stat
        return self._trait(part.owner.id, stat)

    def _trait(self, owner: str, stat: Stat) -> Trait:
        terms = next((terms for key, terms in self.condition(owner).terms if key == stat.id), Terms())
        return Trait(stat.id, stat.name, stat.aliases, stat.section, stat.number or terms.die, terms)

    def best(self, owner: str, choice: Choice) -> Trait | None:
        stats = (stat for wanted in choice if (stat := self.stat(Handle(owner, ""), wanted)))
        stat = max(stats, key=lambda stat: stat.number, default=None)
        return self._trait(owner, stat) if stat else None

    def gauge_source(self, owner: str, gauge: Gauge) -> Trait | None:
        """A public die comes before a secret one, so that the Mesa reads what the players do."""
        dice = [trait for trait in self.traits(owner, "attribute") if trait.is_among(GAUGE_SOURCES[gauge])]
        return max(dice, key=lambda trait: (not is_secret(trait.id), trait.die), default=None)

    def gauge(self, owner: str, gauge: Gauge) -> tuple[int, int] | None:
        """What is left and the most, if the sheet has the die that gives them."""
        source, condition = self.gauge_source(owner, gauge), self.condition(owner)
        if not source:
            return None
        is_veiled = is_secret(source.id) and not is_secret(owner)
        health, energy = (
            condition.lost_in_secret if is_veiled else (condition.health_lost, condition.energy_lost)
        )
        most = BASE_POINTS + source.die
        return max(most - (health if gauge == "health" else energy), 0), most

    def load(self, owner: str, *, with_secrets: bool = True) -> tuple[int, int] | None:
        """The spaces taken, and those there are."""
        vigour = self.best(owner, (w.VIGOUR,))
        if not vigour or (is_secret(vigour.id) and not with_secrets):
            return None
        items = [item.terms for item in self.traits(owner, "item") if with_secrets or not is_secret(item.id)]
        return sum(item.spaces for item in items), vigour.die + sum(item.holds for item in items)

    def challenge(self, owner: str) -> Challenge | None:
        found: Challenge | None = self.challenges.get(owner)
        if found and found.kind == "complex" and found.clock != self.clock and not found.is_complete:
            return replace(found, done=())
        return found

    def grapple(self, attacker: str, target: str) -> Grapple | None:
        return self.grapples.get(f"{attacker}/{target}")

    def player_of(self, owner: Handle) -> Handle | None:
        return super().controller(owner)

    def controller(self, owner: Handle) -> Handle | None:
        return None if self.condition(owner.id).is_possessed else self.player_of(owner)

    @property
    def has_narrative_turns(self) -> bool:
        return self.contract.get("narrative-turn") == "yes"

    @property
    def order(self) -> list[str]:
        """Those who tie stay in the order in which they rolled."""
        return sorted(self.initiative, key=lambda owner: -self.initiative[owner])

    @property
    def due(self) -> str:
        """The id of whoever is next to start acting, if that is known."""
        waiting = [
            owner
            for owner in self.order
            if owner not in self.spent
            and not is_secret(owner)
            and self.condition(owner).fate in ("standing", "brink")
        ]
        if self.has_narrative_turns and (self.named or self.spent):
            return self.named
        return next(iter(waiting), "")

    def join_combat(self, who: Handle, initiative: int) -> None:
        self.initiative[who.id] = initiative
        self.is_in_combat |= not is_secret(who.id)

    def begin_turn(self, number: int) -> None:
        self.turn, self.clock = number, self.clock + 1
        self.spent, self.grapples, self.last_attack = {}, {}, ()
        self.acting, self.named, self.narrador_may_act = "", "", False
        if self.has_narrative_turns:
            self.initiative = {}

    def end_combat(self) -> None:
        self.begin_turn(1)
        self.is_in_combat, self.initiative, self.blows = False, {}, {}

    def end_scene(self) -> None:
        super().end_scene()
        self.end_combat()

    def owners_unlike(self, other: Self) -> Iterable[str]:
        unlike = {*super().owners_unlike(other), *self.conditions.differences(other.conditions)}
        unlike |= self.challenges.differences(other.challenges)
        unlike.update(self.challenges.keys_labelled("open") if self.clock != other.clock else ())
        return self.owners.in_order(unlike)

    def remove_part(self, part: Part) -> None:
        super().remove_part(part)
        self.set_terms(part, None)

    def remove_owner(self, owner: Handle) -> None:
        super().remove_owner(owner)
        self._forget(owner, successor=None)

    def unveil(self, public: Owner, secret: Owner | None) -> None:
        """What a secret owner has lost stays the Mesa's to know until the die behind it is revealed."""
        super().unveil(public, secret)
        if secret:
            was, terms = self.condition(secret.id), self.condition(public.id).terms
            lost = (was.health_lost, was.energy_lost)
            self.change_condition(public.handle, terms=was.terms + terms, lost_in_secret=lost)
            self._forget(secret.handle, successor=public.handle)

    def _forget(self, owner: Handle, successor: Handle | None) -> None:
        """Whoever it holds passes to the successor, or goes free."""
        for held in self.conditions.keys_labelled("held"):
            if self.condition(held).held_by == owner:
                self.conditions[held] = replace(self.condition(held), held_by=successor)
        for by_owner in (self.conditions, self.challenges, self.initiative):
            by_owner.pop(owner.id, None)
        self.named = "" if self.named == owner.id else self.named
        self.blows = {key: b for key, b in self.blows.items() if owner not in (b.attacker, b.target)}


GAUGE_SOURCES: dict[str, Choice] = {"health": (w.VIGOUR, w.STRUCTURE), "energy": (w.WILL,)}
LudoTurn = Turn[LudoState]
