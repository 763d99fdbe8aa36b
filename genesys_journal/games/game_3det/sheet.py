"""The names that the rules know, which events hold in English, and what a sheet holds."""

from functools import partial

from genesys_journal.core import Frozen, GameWord, Handle, Keyword, Message, Part
from genesys_journal.games.sheetkit import COUNTERS, Section

PA = "PA"
PM = "PM"
CURRENCY_WORDS = {PA: GameWord("AP", "PA"), PM: GameWord("MP", "PM")}
HEALTH = GameWord("HP", "PV")
POINTS = GameWord("points", "pontos")

POWER = GameWord("Power", "Poder", "P")
ABILITY = GameWord("Ability", "Habilidade", "H")
RESISTANCE = GameWord("Resistance", "Resistência", "R")

FIGHTING = GameWord("Fighting", "Luta")
MYSTICISM = GameWord("Mysticism", "Misticismo")
PERCEPTION = GameWord("Perception", "Percepção")

HUMAN = GameWord("Human", "Humano", "Humana")
ELF = GameWord("Elf", "Elfo", "Elfa")
KEMONO = GameWord("Kemono", "Kemono")
ARCHETYPE_COSTS: dict[Keyword, int] = {HUMAN: 0, ELF: 1, KEMONO: 1}

BEYOND = GameWord("Beyond", "Mais Além")
MYSTIC_NATURE = GameWord("Mystic Nature", "Natureza Mística")
KEEN_PERCEPTION = GameWord("Keen Perception", "Percepção Apurada")
CHARISMATIC = GameWord("Charismatic", "Carismático", "Carismática")
FRAIL = GameWord("Frail", "Frágil")
TALENTS = (
    GameWord("Agile", "Ágil"),
    CHARISMATIC,
    GameWord("Strong", "Forte"),
    GameWord("Genius", "Gênio", "Gênia"),
    GameWord("Resolute", "Resoluto", "Resoluta"),
    GameWord("Vigorous", "Vigoroso", "Vigorosa"),
)
QUIRKS = (
    GameWord("Unfriendly", "Antipático", "Antipática"),
    GameWord("Clumsy", "Atrapalhado", "Atrapalhada"),
    GameWord("Weakling", "Fracote"),
    FRAIL,
    GameWord("Indecisive", "Indeciso", "Indecisa"),
    GameWord("Dim", "Tapado", "Tapada"),
)
TRAITS: dict[Keyword, tuple[Keyword, ...]] = {
    HUMAN: (BEYOND,),
    ELF: (CHARISMATIC, MYSTIC_NATURE, FRAIL),
    KEMONO: (KEEN_PERCEPTION,),
}
"""A Kemono also chooses a Talento and a Cacoete."""
RAISED_BY: dict[Keyword, Keyword] = {MYSTICISM: MYSTIC_NATURE, PERCEPTION: KEEN_PERCEPTION}
"""The trait that adds 1 to the attribute in a test of each skill."""

WORDS = {
    word.english: word
    for word in (
        HEALTH, POINTS, POWER, ABILITY, RESISTANCE, FIGHTING, MYSTICISM, PERCEPTION,
        *ARCHETYPE_COSTS, BEYOND, MYSTIC_NATURE, KEEN_PERCEPTION, *TALENTS, *QUIRKS,
    )
}  # fmt: skip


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
        return ARCHETYPE_COSTS[WORDS[self.kind]]

    @property
    def traits(self) -> tuple[Keyword, ...]:
        return (*TRAITS[WORDS[self.kind]], *(WORDS[choice] for choice in self.choices))


def derived(who: Handle, word: Keyword) -> Part:
    """A row that the rules put on a sheet. It is as secret as its owner."""
    return Part(who, f"{who.id}/{word.english}", word.english)
