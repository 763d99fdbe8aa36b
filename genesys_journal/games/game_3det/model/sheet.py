"""What a sheet holds: its sections, an archetype, and the rows that the rules derive."""

from __future__ import annotations

from dataclasses import dataclass

from genesys_journal.games.game_3det.model.words import (
    ABILITY,
    ARCHETYPE_COSTS,
    FIGHTING,
    MYSTICISM,
    PERCEPTION,
    POWER,
    QUIRKS,
    RESISTANCE,
    TALENTS,
    TRAITS,
    WORDS,
)
from genesys_journal.language import Message
from genesys_journal.model.names import Handle, Part
from genesys_journal.notation.keywords import GameWord, Keyword
from genesys_journal.sheetkit import Section


def _price(points: int) -> Message:
    """The number of a skill, an advantage or a disadvantage is its price, which the table gives."""
    return Message("3det.sheet.price", points=points)


ATTRIBUTES = Section(
    "attribute",
    "3det.sheet.attributes",
    GameWord("attribute", "atributo", "attributes", "atributos"),
    words=(POWER, ABILITY, RESISTANCE),
    closed=True,
    least=0,
)
SKILLS = Section(
    "skill",
    "3det.sheet.skills",
    GameWord("skill", "perícia", "skills", "perícias"),
    words=(FIGHTING, MYSTICISM, PERCEPTION),
    least=0,
    default=0,
    in_words=_price,
)
ADVANTAGES = Section(
    "advantage",
    "3det.sheet.advantages",
    GameWord("advantage", "vantagem", "advantages", "vantagens"),
    words=TALENTS,
    least=0,
    default=0,
    in_words=_price,
)
DISADVANTAGES = Section(
    "disadvantage",
    "3det.sheet.disadvantages",
    GameWord("disadvantage", "desvantagem", "disadvantages", "desvantagens"),
    words=QUIRKS,
    default=0,
    in_words=lambda points: _price(-abs(points)),
)
"""Its numbers count the same with a minus sign and without."""


@dataclass(frozen=True, slots=True)
class Archetype:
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
