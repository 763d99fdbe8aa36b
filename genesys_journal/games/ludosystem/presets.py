"""The pools that the rules give, as tables. No verb knows any one row."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Literal

from genesys_journal.games.ludosystem import words as w
from genesys_journal.games.ludosystem.words import word
from genesys_journal.notation.keywords import Keyword

Choice = tuple[Keyword, ...]
"""Any one of these. If the line names none, it is the highest die on the sheet."""
Gauge = Literal["health", "energy"]


@dataclass(frozen=True, slots=True)
class Recipe:
    attributes: tuple[Choice, ...] = ()
    skill: Choice = ()
    synergy: Choice = ()
    is_open: bool = False
    """Any Skill that fits the story will do, without Desvantagem."""
    item: Literal["", "optional", "needed"] = ""
    """Whether an item's die is added."""
    of_vehicle: Choice = ()
    """All of these, from the vehicle's sheet."""


def _pool(attribute: Keyword, skill: Keyword, *synergy: Keyword) -> Recipe:
    return Recipe(((attribute,),), (skill,), synergy)


def _open(*attributes: Keyword, skill: Choice = ()) -> Recipe:
    return Recipe((attributes,), skill, is_open=True)


FREE = Recipe(is_open=True)
INITIATIVE = Recipe(((w.MOVEMENT,), (w.PERCEPTION,)))
MOVING = _open(w.MOVEMENT)
DEATH = Recipe(((w.VIGOUR,), (w.WILL,)))


@dataclass(frozen=True, slots=True)
class Preset:
    word: Keyword
    recipe: Recipe
    answer: Recipe = FREE
    """What the other side rolls, when it is opposed."""
    drains: Gauge | None = None
    possesses: bool = False


_PERSUASION = (w.MANIPULATION, w.SEDUCTION, w.PROVOCATION, w.INTIMIDATION, w.NEGOTIATION)
_BODY = _open(w.VIGOUR, w.MOVEMENT)

TESTS = (
    Preset(word("trap", "armadilha"), _BODY),
    Preset(word("exertion", "esforço"), _open(w.VIGOUR, skill=(w.ATHLETICS,))),
    Preset(word("wounds", "ferimentos"), Recipe(((w.VIGOUR,),), (w.FORTITUDE, w.ENDURANCE))),
    Preset(word("riddle", "charada"), _open(w.INTELLECT)),
    Preset(word("procedure", "procedimento"), _open(w.INTELLECT, w.PERCEPTION)),
    Preset(word("mystery", "mistério"), _open(w.INTELLECT, w.PERCEPTION)),
    Preset(word("secrets", "segredos"), _open(w.WILL, skill=(w.PROVOCATION,))),
    Preset(word("lies", "mentiras"), _pool(w.PERCEPTION, w.MANIPULATION)),
    Preset(word("manipulation", "manipulação"), _open(w.CHARISMA, w.WILL, skill=_PERSUASION)),
    Preset(word("possession", "possessão"), _pool(w.WILL, w.SELF_CONTROL, w.RESILIENCE), possesses=True),
    Preset(word("psychic", "psíquico"), _pool(w.WILL, w.RESILIENCE), drains="energy"),
    Preset(word("spiritual", "espiritual"), Recipe(((w.WILL,), (w.CHARISMA,))), drains="health"),
)

DISPUTES = (
    Preset(word("physical", "física"), _BODY, _BODY),
    Preset(word("mental", "mental"), _open(w.INTELLECT), _open(w.INTELLECT)),
    Preset(word("social", "social"), _open(w.CHARISMA), _open(w.WILL)),
    Preset(word("combat", "combate"), _open(w.VIGOUR), _BODY),
    Preset(word("supernatural", "sobrenatural"), _open(w.WILL), _open(w.WILL)),
)


@dataclass(frozen=True, slots=True)
class AttackKind:
    word: Keyword
    recipe: Recipe
    damage: Recipe | None
    """A grapple has none: it counts successes."""
    from_vehicle: bool = False
    is_unarmed: bool = False


_GRAPPLE = word("grapple", "apresamento")
_GRAPPLING = _pool(w.VIGOUR, w.FIGHTING, w.DEXTERITY, w.ATHLETICS)
_WEAPON = Recipe(item="needed")
_ARM_AND_WEAPON = Recipe(((w.VIGOUR,),), item="needed")

ATTACKS = {
    kind.word.english: kind
    for kind in (
        AttackKind(
            word("unarmed", "desarmado"),
            _pool(w.MOVEMENT, w.FIGHTING),
            Recipe(((w.VIGOUR,),), (w.FORTITUDE, w.DEXTERITY)),
            is_unarmed=True,
        ),
        AttackKind(word("melee", "arma"), _pool(w.MOVEMENT, w.MELEE, w.FIGHTING), _ARM_AND_WEAPON),
        AttackKind(word("ranged", "distância"), _pool(w.PERCEPTION, w.AIM, w.FIREARMS), _WEAPON),
        AttackKind(word("thrown", "arremesso"), _pool(w.VIGOUR, w.THROWING, w.AIM), _ARM_AND_WEAPON),
        AttackKind(_GRAPPLE, _GRAPPLING, None),
        AttackKind(
            word("gunnery", "artilharia"), _pool(w.MOVEMENT, w.GUNNERY, w.AIM), _WEAPON, from_vehicle=True
        ),
        AttackKind(
            word("ram", "colisão"),
            _pool(w.MOVEMENT, w.PILOTING, w.DEXTERITY),
            Recipe(of_vehicle=(w.STRUCTURE, w.SPEED)),
            from_vehicle=True,
        ),
    )
}


@dataclass(frozen=True, slots=True)
class DefenceKind:
    word: Keyword
    recipe: Recipe
    is_active: bool
    """An active defence avoids the hit, and a passive one absorbs its damage."""
    has_contact: bool = False
    """The difference between the rolls is the damage."""


_TOUGHNESS = (((w.VIGOUR,),), (w.FORTITUDE,), (w.ENDURANCE,))

DEFENCES = {
    kind.word.english: kind
    for kind in (
        DefenceKind(word("fortitude", "fortitude"), Recipe(*_TOUGHNESS), is_active=False),
        DefenceKind(word("armour", "armadura", "armor"), Recipe(*_TOUGHNESS, item="needed"), is_active=False),
        DefenceKind(
            word("block", "bloqueio"),
            Recipe(((w.VIGOUR,),), (w.FIGHTING,), item="optional"),
            is_active=True,
            has_contact=True,
        ),
        DefenceKind(
            word("dodge", "esquiva"), _pool(w.MOVEMENT, w.DODGE, w.ACROBATICS, w.ATHLETICS), is_active=True
        ),
        DefenceKind(_GRAPPLE, _GRAPPLING, is_active=True),
        DefenceKind(
            word("plating", "blindagem"), Recipe(of_vehicle=(w.STRUCTURE, w.PLATING)), is_active=False
        ),
        DefenceKind(
            word("manoeuvre", "manobra", "maneuver"),
            Recipe(skill=(w.PILOTING,), synergy=(w.DEXTERITY,), of_vehicle=(w.HANDLING,)),
            is_active=True,
        ),
    )
}

DIFFICULTIES = {
    word("very-easy", "muito-fácil"): 5,
    word("easy", "fácil"): 10,
    word("average", "mediano"): 15,
    word("hard", "difícil"): 20,
    word("very-hard", "muito-difícil"): 25,
}

SPACES = {
    word("small", "pequeno", "pequena"): 0,
    word("light", "leve"): 1,
    word("medium", "médio", "média"): 2,
    word("large", "grande"): 2,
    word("heavy", "pesado", "pesada"): 3,
}

OCCASIONS = {
    name.english: name
    for name in (
        word("initiative", "iniciativa"),
        word("movement", "deslocamento"),
        word("attack", "ataque"),
        word("defence", "defesa", "defense"),
        word("damage", "dano"),
        word("absorption", "absorção"),
    )
}
"""The rolls that a Façanha may add to."""
