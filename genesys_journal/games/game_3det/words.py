"""The names that the rules know, and the sections of a sheet. Events hold a name's English spelling."""

from __future__ import annotations

from genesys_journal.notation.keywords import Keyword
from genesys_journal.sheetkit import Section

PA, PM = "PA", "PM"
CURRENCY_WORDS = {PA: Keyword("AP", "PA"), PM: Keyword("MP", "PM")}
HEALTH = Keyword("HP", "PV")
POINTS = Keyword("points", "pontos")

POWER = Keyword("Power", "Poder", "P")
ABILITY = Keyword("Ability", "Habilidade", "H")
RESISTANCE = Keyword("Resistance", "Resistência", "R")

FIGHTING = Keyword("Fighting", "Luta")
MYSTICISM = Keyword("Mysticism", "Misticismo")
PERCEPTION = Keyword("Perception", "Percepção")

HUMAN = Keyword("Human", "Humano", "Humana")
ELF = Keyword("Elf", "Elfo", "Elfa")
KEMONO = Keyword("Kemono", "Kemono")
ARCHETYPE_COSTS = {HUMAN: 0, ELF: 1, KEMONO: 1}

BEYOND = Keyword("Beyond", "Mais Além")
MYSTIC_NATURE = Keyword("Mystic Nature", "Natureza Mística")
KEEN_PERCEPTION = Keyword("Keen Perception", "Percepção Apurada")
CHARISMATIC = Keyword("Charismatic", "Carismático", "Carismática")
FRAIL = Keyword("Frail", "Frágil")
TALENTS = (
    Keyword("Agile", "Ágil"),
    CHARISMATIC,
    Keyword("Strong", "Forte"),
    Keyword("Genius", "Gênio", "Gênia"),
    Keyword("Resolute", "Resoluto", "Resoluta"),
    Keyword("Vigorous", "Vigoroso", "Vigorosa"),
)
QUIRKS = (
    Keyword("Unfriendly", "Antipático", "Antipática"),
    Keyword("Clumsy", "Atrapalhado", "Atrapalhada"),
    Keyword("Weakling", "Fracote"),
    FRAIL,
    Keyword("Indecisive", "Indeciso", "Indecisa"),
    Keyword("Dim", "Tapado", "Tapada"),
)
TRAITS = {HUMAN: (BEYOND,), ELF: (CHARISMATIC, MYSTIC_NATURE, FRAIL), KEMONO: (KEEN_PERCEPTION,)}
"""A Kemono also chooses a Talento and a Cacoete."""
RAISED_BY = {MYSTICISM: MYSTIC_NATURE, PERCEPTION: KEEN_PERCEPTION}
"""The trait that adds 1 to the attribute in a test of each skill."""

ATTRIBUTES = Section(
    "attribute",
    "3det.sheet.attributes",
    Keyword("attribute", "atributo", "attributes", "atributos"),
    words=(POWER, ABILITY, RESISTANCE),
    closed=True,
    least=0,
)
# In these three a name's number is its price, which the table gives.
SKILLS = Section(
    "skill",
    "3det.sheet.skills",
    Keyword("skill", "perícia", "skills", "perícias"),
    words=(FIGHTING, MYSTICISM, PERCEPTION),
    least=0,
    default=0,
)
ADVANTAGES = Section(
    "advantage",
    "3det.sheet.advantages",
    Keyword("advantage", "vantagem", "advantages", "vantagens"),
    words=TALENTS,
    least=0,
    default=0,
)
DISADVANTAGES = Section(
    "disadvantage",
    "3det.sheet.disadvantages",
    Keyword("disadvantage", "desvantagem", "disadvantages", "desvantagens"),
    words=QUIRKS,
    default=0,
)
"""Its numbers count the same with a minus sign and without."""

_SHEET = (HEALTH, POINTS, *ARCHETYPE_COSTS, BEYOND, MYSTIC_NATURE, KEEN_PERCEPTION)
WORDS = {word.english: word for word in (*_SHEET, *ATTRIBUTES.words, *SKILLS.words, *TALENTS, *QUIRKS)}


def said(name: str) -> Keyword | str:
    """A stored name, in the reader's language if it is one of the rules'."""
    return WORDS.get(name, name)
