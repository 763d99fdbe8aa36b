"""The names that the rules know. Events hold a name's English spelling."""

from __future__ import annotations

from genesys_journal.notation.keywords import GameWord, Keyword

PA, PM = "PA", "PM"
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
