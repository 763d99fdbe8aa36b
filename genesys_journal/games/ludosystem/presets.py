"""The Attributes, the Skills and the pools that the rules name. They are data, in `presets.toml`."""

import tomllib
from pathlib import Path
from typing import Any, Literal

from genesys_journal.core import Frozen, GameWord, Keyword

Choice = tuple[Keyword, ...]
"""Any one of these. If the line names none, it is the highest die on the sheet."""
Gauge = Literal["health", "energy"]
GAUGES: tuple[Gauge, ...] = ("health", "energy")

_RULES = tomllib.loads(Path(__file__).with_suffix(".toml").read_text(encoding="utf-8"))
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


def _choice(names: list[str]) -> Choice:
    return tuple(WORDS[name] for name in names)


def _recipe(row: dict[str, Any]) -> Recipe:
    attributes = tuple(map(_choice, row.pop("attributes", [])))
    skill, synergy, of_vehicle = (_choice(row.pop(key, [])) for key in ("skill", "synergy", "of_vehicle"))
    return Recipe(attributes, skill, synergy, of_vehicle, **row)


def _word(name: str, row: dict[str, Any]) -> Keyword:
    return GameWord(name, *row.pop("spellings"))


def _presets(table: str) -> dict[str, Preset]:
    presets = {}
    for name, row in _RULES[table].items():
        word = _word(name, row)
        recipes = {key: _recipe(value) for key, value in row.items() if isinstance(value, dict)}
        presets[name] = Preset(word, **(row | recipes))
    return presets


INITIATIVE, MOVING, DEATH = (_recipe(_RULES["rolls"][key]) for key in ("initiative", "moving", "death"))
TESTS, DISPUTES, ATTACKS, DEFENCES = map(_presets, ("tests", "disputes", "attacks", "defences"))
DIFFICULTIES = {_word(name, row): row["nd"] for name, row in _RULES["difficulties"].items()}
SPACES = {_word(name, row): row["spaces"] for name, row in _RULES["sizes"].items()}
OCCASIONS = {name: _word(name, row) for name, row in _RULES["occasions"].items()}
