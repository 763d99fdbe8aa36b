"""The game's Attributes and Skills, what a sheet holds, and the Saúde, Energia and load that follow."""

from dataclasses import dataclass, field, replace
from typing import Any, Literal, NamedTuple

from genesys_journal.core import GameWord, Handle, Part, is_secret, simple
from genesys_journal.core.indexed import IndexedDict
from genesys_journal.games.sheetkit import COUNTERS, DIE, TAG, Section, SheetState, Stat

from .presets import ATTRIBUTE_WORDS, SKILL_WORDS, STRUCTURE, VIGOUR, WILL, Choice, Gauge

PL = "PL"
WITH_TERMS = ("item", "feat", "consequence")

ATTRIBUTES = Section(
    "ludosystem.sheet.attributes", GameWord("attribute", "atributo"), DIE, words=ATTRIBUTE_WORDS, closed=True
)
SKILLS = Section("ludosystem.sheet.skills", GameWord("skill", "habilidade"), DIE, words=SKILL_WORDS)
FEATS = Section("ludosystem.sheet.feats", GameWord("feat", "façanha"), TAG)
ASPECTS = Section("ludosystem.sheet.aspects", GameWord("aspect", "aspecto"), TAG)
ITEMS = Section("ludosystem.sheet.items", GameWord("item", "item"), TAG)
CONSEQUENCES = Section("ludosystem.sheet.consequences", GameWord("consequence", "consequência"), TAG)
Fate = Literal["standing", "dying", "brink", "slain", "dead", "wrecked"]
"""`brink` has passed a death test. `slain` is dead, but may still buy one."""
DEAD: tuple[Fate, ...] = ("slain", "dead", "wrecked")
BASE_POINTS = 10
GAUGE_SOURCES: dict[str, Choice] = {"health": (VIGOUR, STRUCTURE), "energy": (WILL,)}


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
    part: Part

    def is_among(self, choice: Choice) -> bool:
        return any(simple(self.name) in wanted.spellings for wanted in choice)


@dataclass(frozen=True, slots=True)
class Condition:
    health_lost: int = 0
    energy_lost: int = 0
    lost_in_secret: tuple[int, int] = (0, 0)
    """The same two from before the owner was revealed. They count while their dice are still secret."""
    fate: Fate = "standing"
    is_possessed: bool = False
    held_by: Handle | None = None
    """The Mesa stands for a holder who is not named."""
    held_in_secret_by: str = ""
    """In the Mesa's state, that holder's id."""
    terms: tuple[tuple[str, Terms], ...] = ()
    """By the id of what is on the sheet."""


class Conditions(IndexedDict[Condition]):
    holds = Condition

    def labels(self, key: str, thing: Condition) -> set[str]:
        is_troubled = thing.health_lost or thing.energy_lost or thing.is_possessed or thing.held_by
        labels = {"troubled"} if is_troubled and thing.fate not in ("dead", "wrecked") else set()
        labels |= {"held"} if thing.held_by else set()
        return labels | {"dying"} if thing.fate == "dying" else labels


@dataclass
class LudoSheets(SheetState):
    """The half of the state that is on the sheets. `LudoState` adds the challenges and the combat."""

    sections = (ATTRIBUTES, SKILLS, FEATS, ASPECTS, CONSEQUENCES, ITEMS, COUNTERS)

    conditions: Conditions = field(default_factory=Conditions)

    def condition(self, owner: str) -> Condition:
        found: Condition = self.conditions.get(owner) or Condition()
        return found

    def change_condition(self, owner: Handle, **changes: Any) -> None:
        self.conditions[owner.id] = replace(self.condition(owner.id), **changes)

    def set_terms(self, part: Part, terms: Terms | None) -> None:
        others = tuple(pair for pair in self.condition(part.owner.id).terms if pair[0] != part.id)
        self.change_condition(part.owner, terms=(*others, (part.id, terms)) if terms else others)

    def traits(self, owner: str, *kinds: str) -> list[Trait]:
        if not (holder := self.owners.get(owner)):
            return []
        stats = (stat for stat in self.stats(holder.handle) if stat.section in kinds)
        return [self._trait(self.part(holder, stat), stat) for stat in stats]

    def holds(self, part: Part) -> bool:
        return self.stat(part.owner, part) is not None

    def trait(self, part: Part) -> Trait:
        stat = self.stat(part.owner, part)
        assert stat
        return self._trait(part, stat)

    def _trait(self, part: Part, stat: Stat) -> Trait:
        terms = dict(self.condition(part.owner.id).terms).get(stat.id, Terms())
        die = stat.number or terms.die
        return Trait(stat.id, stat.name, stat.aliases, stat.section, die, terms, part)

    def best(self, owner: str, choice: Choice) -> Trait | None:
        stats = (stat for wanted in choice if (stat := self.stat(Handle(owner, ""), wanted)))
        stat = max(stats, key=lambda stat: stat.number, default=None)
        return self._trait(self.part(self.owners[owner], stat), stat) if stat else None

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
        vigour = self.best(owner, (VIGOUR,))
        if not vigour or (is_secret(vigour.id) and not with_secrets):
            return None
        items = [item.terms for item in self.traits(owner, "item") if with_secrets or not is_secret(item.id)]
        return sum(item.spaces for item in items), vigour.die + sum(item.holds for item in items)

    def player_of(self, owner: Handle) -> Handle | None:
        return super().controller(owner)

    def controller(self, owner: Handle) -> Handle | None:
        return None if self.condition(owner.id).is_possessed else self.player_of(owner)
