"""What a sheet holds, and how its owner stands."""

from typing import Literal, NamedTuple

from genesys_journal.core import Frozen, GameWord, Handle, Part, simple
from genesys_journal.core.indexed import IndexedDict
from genesys_journal.games.sheetkit import COUNTERS, DIE, TAG, Section
from .presets import ATTRIBUTE_WORDS, SKILL_WORDS, STRUCTURE, VIGOUR, WILL, Choice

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
SECTIONS = (ATTRIBUTES, SKILLS, FEATS, ASPECTS, CONSEQUENCES, ITEMS, COUNTERS)

Fate = Literal["standing", "dying", "brink", "slain", "dead", "wrecked"]
"""`brink` has passed a death test. `slain` is dead, but may still buy one."""
DEAD: tuple[Fate, ...] = ("slain", "dead", "wrecked")
BASE_POINTS = 10
GAUGE_SOURCES: dict[str, Choice] = {"health": (VIGOUR, STRUCTURE), "energy": (WILL,)}


class Terms(Frozen):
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


class Condition(Frozen):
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
    def labels(self, key: str, thing: Condition) -> set[str]:
        is_troubled = thing.health_lost or thing.energy_lost or thing.is_possessed or thing.held_by
        is_gone = thing.fate in ("dead", "wrecked")
        applies = {
            "troubled": is_troubled and not is_gone,
            "held": thing.held_by,
            "dying": thing.fate == "dying",
        }
        return set(filter(applies.get, applies))
