"""The names that the rules know, which events hold in English, and what a sheet holds."""

import tomllib
from functools import partial
from pathlib import Path

from genesys_journal.core import Frozen, GameWord, Handle, Keyword, Message, Part
from genesys_journal.games.sheetkit import COUNTERS, Section

PA = "PA"
PM = "PM"
PV = "PV"
CURRENCY_WORDS = {PA: GameWord("AP", "PA"), PM: GameWord("MP", "PM")}
_RULES = tomllib.loads(Path(__file__).with_suffix(".toml").read_text(encoding="utf-8"))
_SPELLINGS = _RULES["words"] | _RULES["talents"] | _RULES["quirks"]
WORDS = {name: GameWord(name, *others) for name, others in _SPELLINGS.items()}
TALENTS = tuple(WORDS[name] for name in _RULES["talents"])
QUIRKS = tuple(WORDS[name] for name in _RULES["quirks"])
ARCHETYPES = tuple(WORDS[name] for name in _RULES["archetypes"])

HEALTH, POINTS = WORDS["HP"], WORDS["points"]
POWER, ABILITY, RESISTANCE = WORDS["Power"], WORDS["Ability"], WORDS["Resistance"]
RESOURCES = {PA: (POWER, 1), PM: (ABILITY, 5), PV: (RESISTANCE, 5)}
"""The attribute that gives each, and how many for each of its points."""
FIGHTING, MYSTICISM, PERCEPTION = WORDS["Fighting"], WORDS["Mysticism"], WORDS["Perception"]
KEMONO, BEYOND = WORDS["Kemono"], WORDS["Beyond"]
RAISED_BY = {MYSTICISM: WORDS["Mystic Nature"], PERCEPTION: WORDS["Keen Perception"]}
"""The trait that adds 1 to the attribute in a test of each skill."""


def said(name: str) -> Keyword | str:
    """A stored name, in the reader's language if it is one of the rules'."""
    return WORDS.get(name, name)


def _price(points: int) -> Message:
    """The number of a skill, an advantage or a disadvantage is its price, which the table gives."""
    return Message("3det.sheet.price", points=points)


ATTRIBUTES = Section(
    "3det.sheet.attributes",
    GameWord("attribute", "atributo", "attributes", "atributos"),
    words=(POWER, ABILITY, RESISTANCE),
    closed=True,
    least=0,
)
_priced = partial(Section, least=0, default=0, in_words=_price)
SKILLS = _priced(
    "3det.sheet.skills",
    GameWord("skill", "perícia", "skills", "perícias"),
    words=(FIGHTING, MYSTICISM, PERCEPTION),
)
ADVANTAGES = _priced(
    "3det.sheet.advantages", GameWord("advantage", "vantagem", "advantages", "vantagens"), words=TALENTS
)
DISADVANTAGES = Section(
    "3det.sheet.disadvantages",
    GameWord("disadvantage", "desvantagem", "disadvantages", "desvantagens"),
    words=QUIRKS,
    default=0,
    in_words=lambda points: _price(-abs(points)),
)
"""Its numbers count the same with a minus sign and without."""
SECTIONS = (ATTRIBUTES, SKILLS, ADVANTAGES, DISADVANTAGES, COUNTERS)


class Archetype(Frozen):
    kind: str
    called: str
    """The table's own name for a people with these traits."""
    choices: tuple[str, ...]
    """A Kemono's Talento and Cacoete."""

    @property
    def cost(self) -> int:
        return int(_RULES["archetypes"][self.kind]["cost"])

    @property
    def traits(self) -> tuple[Keyword, ...]:
        return tuple(WORDS[name] for name in (*_RULES["archetypes"][self.kind]["traits"], *self.choices))


def derived(who: Handle, word: Keyword) -> Part:
    """A row that the rules put on a sheet. It is as secret as its owner."""
    return Part(who, f"{who.id}/{word.english}", word.english)
