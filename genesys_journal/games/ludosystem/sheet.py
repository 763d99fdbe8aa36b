"""What a sheet holds, how its owner stands, and the tables of `presets.toml` with their readers."""

import re
import tomllib
from collections.abc import Mapping
from dataclasses import field
from pathlib import Path
from typing import Any, Literal

from genesys_journal.core import Frozen, GameWord, Handle, Keyword, Malformed, Part, T, is_secret, simple
from genesys_journal.core.indexed import IndexedDict
from genesys_journal.games.sheetkit import COUNTERS, DIE, DIE_SIZES, TAG, Section, Stat
from genesys_journal.notation import VS, Reader, Slot

Choice = tuple[Keyword, ...]
"""Any one of these. If the line names none, it is the highest die on the sheet."""
Gauge = Literal["health", "energy"]

_RULES = tomllib.loads(Path(__file__).with_name("presets.toml").read_text(encoding="utf-8"))
ATTRIBUTE_WORDS = tuple(GameWord(*names) for names in _RULES["attributes"].items())
SKILL_WORDS = tuple(GameWord(*names) for names in _RULES["skills"].items())
WORDS = {word.english: word for word in ATTRIBUTE_WORDS + SKILL_WORDS}
VIGOUR = WORDS["Vigour"]
WILL = WORDS["Will"]
STRUCTURE = WORDS["Structure"]


class Recipe(Frozen):
    """Which dice of a sheet make a pool."""

    attributes: tuple[Choice, ...] = ()
    skill: Choice = ()
    synergy: Choice = ()
    of_vehicle: Choice = ()
    """All of these, from the vehicle's sheet."""
    is_open: bool = False
    """Any Skill that fits the story will do, without Desvantagem."""
    item: Literal["", "optional", "needed"] = ""
    """Whether an item's die is added."""


FREE = Recipe(is_open=True)


class Preset(Frozen):
    """A kind of test, dispute, attack or defence. `presets.toml` says what each field does."""

    word: Keyword
    recipe: Recipe
    answer: Recipe = FREE
    drains: Gauge | None = None
    possesses: bool = False
    damage: Recipe | None = None
    from_vehicle: bool = False
    is_unarmed: bool = False
    is_active: bool = False
    has_contact: bool = False


def _read(value: Any) -> Any:
    """A table is a recipe, and the name of an Attribute or a Skill is its word."""
    if isinstance(value, dict):
        return Recipe(**{key: _read(it) for key, it in value.items()})
    return tuple(map(_read, value)) if isinstance(value, list) else WORDS.get(value, value)


def _word(name: str, row: dict[str, Any]) -> Keyword:
    return GameWord(name, *row.pop("spellings"))


def _presets(table: str) -> dict[str, Preset]:
    presets = {}
    for name, row in _RULES[table].items():
        word = _word(name, row)
        presets[name] = Preset(word, **{key: _read(value) for key, value in row.items()})
    return presets


INITIATIVE, MOVING, DEATH = (_read(_RULES["rolls"][key]) for key in ("initiative", "moving", "death"))
TESTS, DISPUTES, ATTACKS, DEFENCES = map(_presets, ("tests", "disputes", "attacks", "defences"))
DIFFICULTIES = {_word(name, row): row["nd"] for name, row in _RULES["difficulties"].items()}
SPACES = {_word(name, row): row["spaces"] for name, row in _RULES["sizes"].items()}
OCCASIONS = {name: _word(name, row) for name, row in _RULES["occasions"].items()}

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

ND = "<difficulty:word|2..30>"
"""A difficulty, in the verbs' forms."""


def accept_die(line: Reader, prefix: str = "") -> int | None:
    if not (found := re.fullmatch(rf"{re.escape(prefix)}1?d([0-9]{{1,9}})", line.word())):
        line.expect(Slot("ludosystem.added_die" if prefix else "ludosystem.die"))
        return None
    span = line.advance().span
    if int(found[1]) not in DIE_SIZES:
        raise Malformed("ludosystem.notation.no_such_die", span)
    return int(found[1])


def accept_row(line: Reader, table: Mapping[Keyword, T]) -> T | None:
    found = line.accept(*table)
    return table[found] if found else None


def accept_preset(line: Reader, presets: Mapping[str, Preset]) -> Preset | None:
    return accept_row(line, {preset.word: preset for preset in presets.values()})


def read_difficulty(line: Reader) -> int:
    if found := re.fullmatch(r"nd([1-9][0-9]{0,5})", line.word()):
        line.advance()
        return int(found[1])
    return accept_row(line, DIFFICULTIES) or line.number(least=1)


def accept_difficulty(line: Reader) -> int | None:
    return read_difficulty(line) if line.accept(VS) else None


Fate = Literal["standing", "dying", "brink", "slain", "dead", "wrecked"]
"""`brink` has passed a death test. `slain` is dead, but may still buy one."""
DEAD: tuple[Fate, ...] = ("slain", "dead", "wrecked")
BASE_POINTS = 10
GAUGES: dict[Gauge, Choice] = {"health": (VIGOUR, STRUCTURE), "energy": (WILL,)}
"""The dice that may give each."""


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


class Trait(Stat, kw_only=True):
    """Anything on a sheet, with its terms."""

    die: int
    terms: Terms
    part: Part

    @property
    def is_veiled(self) -> bool:
        """Whether it is a secret on a public sheet."""
        return is_secret(self.id) and not is_secret(self.part.owner.id)

    def is_among(self, choice: Choice) -> bool:
        return any(simple(self.name) in wanted.spellings for wanted in choice)


class Condition(Frozen):
    lost: dict[Gauge, int] = field(default_factory=dict)
    lost_in_secret: dict[Gauge, int] = field(default_factory=dict)
    """From before the owner was revealed. It counts while the gauge's die is still secret."""
    fate: Fate = "standing"
    is_possessed: bool = False
    held_by: Handle | None = None
    """The Mesa stands for a holder who is not named."""
    held_in_secret_by: str = ""
    """In the Mesa's state, that holder's id."""
    terms: dict[str, Terms] = field(default_factory=dict)
    """By the id of what is on the sheet."""

    @property
    def marks(self) -> list[str]:
        """All that is amiss besides the gauges."""
        applies = {self.fate: self.fate != "standing", "possessed": self.is_possessed, "held": self.held_by}
        return [mark for mark in applies if applies[mark]]


class Conditions(IndexedDict[Condition]):
    def labels(self, key: str, thing: Condition) -> set[str]:
        marks = {"held", "dying"}.intersection(thing.marks)
        is_troubled = any(thing.lost.values()) or thing.is_possessed or thing.held_by
        return marks | {"troubled"} if is_troubled and thing.fate not in ("dead", "wrecked") else marks
