"""The game's own words: its Attributes, the Skills that its rules name, and the keywords of its lines."""

from __future__ import annotations

from functools import partial

from genesys_journal.notation.keywords import Keyword

# Every name in these lines stands where a name is required, so none of them ever needs quotes.
word = partial(Keyword, reserved=False)

VIGOUR = word("Vigour", "Vigor")
MOVEMENT = word("Movement", "Movimento")
INTELLECT = word("Intellect", "Intelecto")
PERCEPTION = word("Perception", "Percepção")
WILL = word("Will", "Vontade")
CHARISMA = word("Charisma", "Carisma")
ATTRIBUTES = (VIGOUR, MOVEMENT, INTELLECT, PERCEPTION, WILL, CHARISMA)

STRUCTURE = word("Structure", "Estrutura")
SPEED = word("Speed", "Velocidade")
PLATING = word("Plating", "Blindagem")
HANDLING = word("Handling", "Manobra")
VEHICLE_ATTRIBUTES = (STRUCTURE, SPEED, PLATING, HANDLING)

ACROBATICS = word("Acrobatics", "Acrobacia")
AIM = word("Aim", "Pontaria")
ATHLETICS = word("Athletics", "Atletismo")
DEXTERITY = word("Dexterity", "Destreza")
DODGE = word("Dodge", "Esquiva")
ENDURANCE = word("Endurance", "Resistência")
FIGHTING = word("Fighting", "Luta")
FIREARMS = word("Firearms", "Armas de Fogo")
FORTITUDE = word("Fortitude", "Fortitude")
GUNNERY = word("Gunnery", "Artilharia")
INTIMIDATION = word("Intimidation", "Intimidação")
MANIPULATION = word("Manipulation", "Manipulação")
MELEE = word("Melee", "Armas Brancas")
NEGOTIATION = word("Negotiation", "Negociação")
PILOTING = word("Piloting", "Pilotagem")
PROVOCATION = word("Provocation", "Provocação")
RESILIENCE = word("Resilience", "Resiliência")
SEDUCTION = word("Seduction", "Sedução")
SELF_CONTROL = word("Self-control", "Autocontrole")
THROWING = word("Throwing", "Arremesso")
SKILLS = (
    ACROBATICS, AIM, ATHLETICS, DEXTERITY, DODGE, ENDURANCE, FIGHTING, FIREARMS, FORTITUDE, GUNNERY,
    INTIMIDATION, MANIPULATION, MELEE, NEGOTIATION, PILOTING, PROVOCATION, RESILIENCE, SEDUCTION,
    SELF_CONTROL, THROWING,
)  # fmt: skip

HEALTH = word("health", "saúde")
ENERGY = word("energy", "energia")
SUCCESSES = word("successes", "sucessos")

DYING = word("dying", "morrendo")
BRINK = word("brink", "por-um-fio")
POSSESSED = word("possessed", "possuído", "possuída")
HELD = word("held", "preso", "presa")
