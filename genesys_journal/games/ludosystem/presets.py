"""The pools that the rules give, as tables. No verb knows any one row."""

from dataclasses import dataclass
from typing import Literal

from genesys_journal.core import GameWord, Keyword

from . import words as w

Choice = tuple[Keyword, ...]
"""Any one of these. If the line names none, it is the highest die on the sheet."""
Gauge = Literal["health", "energy"]
GAUGES: tuple[Gauge, ...] = ("health", "energy")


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
    Preset(GameWord("trap", "armadilha"), _BODY),
    Preset(GameWord("exertion", "esforço"), _open(w.VIGOUR, skill=(w.ATHLETICS,))),
    Preset(GameWord("wounds", "ferimentos"), Recipe(((w.VIGOUR,),), (w.FORTITUDE, w.ENDURANCE))),
    Preset(GameWord("riddle", "charada"), _open(w.INTELLECT)),
    Preset(GameWord("procedure", "procedimento"), _open(w.INTELLECT, w.PERCEPTION)),
    Preset(GameWord("mystery", "mistério"), _open(w.INTELLECT, w.PERCEPTION)),
    Preset(GameWord("secrets", "segredos"), _open(w.WILL, skill=(w.PROVOCATION,))),
    Preset(GameWord("lies", "mentiras"), _pool(w.PERCEPTION, w.MANIPULATION)),
    Preset(GameWord("manipulation", "manipulação"), _open(w.CHARISMA, w.WILL, skill=_PERSUASION)),
    Preset(GameWord("possession", "possessão"), _pool(w.WILL, w.SELF_CONTROL, w.RESILIENCE), possesses=True),
    Preset(GameWord("psychic", "psíquico"), _pool(w.WILL, w.RESILIENCE), drains="energy"),
    Preset(GameWord("spiritual", "espiritual"), Recipe(((w.WILL,), (w.CHARISMA,))), drains="health"),
)

DISPUTES = (
    Preset(GameWord("physical", "física"), _BODY, _BODY),
    Preset(GameWord("mental", "mental"), _open(w.INTELLECT), _open(w.INTELLECT)),
    Preset(GameWord("social", "social"), _open(w.CHARISMA), _open(w.WILL)),
    Preset(GameWord("combat", "combate"), _open(w.VIGOUR), _BODY),
    Preset(GameWord("supernatural", "sobrenatural"), _open(w.WILL), _open(w.WILL)),
)


@dataclass(frozen=True, slots=True)
class AttackKind:
    word: Keyword
    recipe: Recipe
    damage: Recipe | None
    """A grapple has none: it counts successes."""
    from_vehicle: bool = False
    is_unarmed: bool = False


_GRAPPLE = GameWord("grapple", "apresamento")
_GRAPPLING = _pool(w.VIGOUR, w.FIGHTING, w.DEXTERITY, w.ATHLETICS)
_WEAPON = Recipe(item="needed")
_ARM_AND_WEAPON = Recipe(((w.VIGOUR,),), item="needed")

ATTACKS = {
    kind.word.english: kind
    for kind in (
        AttackKind(
            GameWord("unarmed", "desarmado"),
            _pool(w.MOVEMENT, w.FIGHTING),
            Recipe(((w.VIGOUR,),), (w.FORTITUDE, w.DEXTERITY)),
            is_unarmed=True,
        ),
        AttackKind(GameWord("melee", "arma"), _pool(w.MOVEMENT, w.MELEE, w.FIGHTING), _ARM_AND_WEAPON),
        AttackKind(GameWord("ranged", "distância"), _pool(w.PERCEPTION, w.AIM, w.FIREARMS), _WEAPON),
        AttackKind(GameWord("thrown", "arremesso"), _pool(w.VIGOUR, w.THROWING, w.AIM), _ARM_AND_WEAPON),
        AttackKind(_GRAPPLE, _GRAPPLING, None),
        AttackKind(
            GameWord("gunnery", "artilharia"), _pool(w.MOVEMENT, w.GUNNERY, w.AIM), _WEAPON, from_vehicle=True
        ),
        AttackKind(
            GameWord("ram", "colisão"),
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
        DefenceKind(GameWord("fortitude", "fortitude"), Recipe(*_TOUGHNESS), is_active=False),
        DefenceKind(
            GameWord("armour", "armadura", "armor"), Recipe(*_TOUGHNESS, item="needed"), is_active=False
        ),
        DefenceKind(
            GameWord("block", "bloqueio"),
            Recipe(((w.VIGOUR,),), (w.FIGHTING,), item="optional"),
            is_active=True,
            has_contact=True,
        ),
        DefenceKind(
            GameWord("dodge", "esquiva"),
            _pool(w.MOVEMENT, w.DODGE, w.ACROBATICS, w.ATHLETICS),
            is_active=True,
        ),
        DefenceKind(_GRAPPLE, _GRAPPLING, is_active=True),
        DefenceKind(
            GameWord("plating", "blindagem"), Recipe(of_vehicle=(w.STRUCTURE, w.PLATING)), is_active=False
        ),
        DefenceKind(
            GameWord("manoeuvre", "manobra", "maneuver"),
            Recipe(skill=(w.PILOTING,), synergy=(w.DEXTERITY,), of_vehicle=(w.HANDLING,)),
            is_active=True,
        ),
    )
}

DIFFICULTIES = {
    GameWord("very-easy", "muito-fácil"): 5,
    GameWord("easy", "fácil"): 10,
    GameWord("average", "mediano"): 15,
    GameWord("hard", "difícil"): 20,
    GameWord("very-hard", "muito-difícil"): 25,
}

SPACES = {
    GameWord("small", "pequeno", "pequena"): 0,
    GameWord("light", "leve"): 1,
    GameWord("medium", "médio", "média"): 2,
    GameWord("large", "grande"): 2,
    GameWord("heavy", "pesado", "pesada"): 3,
}

OCCASIONS = {
    name.english: name
    for name in (
        GameWord("initiative", "iniciativa"),
        GameWord("movement", "deslocamento"),
        GameWord("attack", "ataque"),
        GameWord("defence", "defesa", "defense"),
        GameWord("damage", "dano"),
        GameWord("absorption", "absorção"),
    )
}
"""The rolls that a Façanha may add to."""
