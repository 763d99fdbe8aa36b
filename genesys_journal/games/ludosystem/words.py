"""The game's own words: its Attributes, the Skills that its rules name, and its dice."""

from genesys_journal.core import GameWord

VIGOUR = GameWord("Vigour", "Vigor")
MOVEMENT = GameWord("Movement", "Movimento")
INTELLECT = GameWord("Intellect", "Intelecto")
PERCEPTION = GameWord("Perception", "Percepção")
WILL = GameWord("Will", "Vontade")
CHARISMA = GameWord("Charisma", "Carisma")
ATTRIBUTE_WORDS = (VIGOUR, MOVEMENT, INTELLECT, PERCEPTION, WILL, CHARISMA)

STRUCTURE = GameWord("Structure", "Estrutura")
SPEED = GameWord("Speed", "Velocidade")
PLATING = GameWord("Plating", "Blindagem")
HANDLING = GameWord("Handling", "Manobra")
VEHICLE_ATTRIBUTES = (STRUCTURE, SPEED, PLATING, HANDLING)

ACROBATICS = GameWord("Acrobatics", "Acrobacia")
AIM = GameWord("Aim", "Pontaria")
ATHLETICS = GameWord("Athletics", "Atletismo")
DEXTERITY = GameWord("Dexterity", "Destreza")
DODGE = GameWord("Dodge", "Esquiva")
ENDURANCE = GameWord("Endurance", "Resistência")
FIGHTING = GameWord("Fighting", "Luta")
FIREARMS = GameWord("Firearms", "Armas de Fogo")
FORTITUDE = GameWord("Fortitude", "Fortitude")
GUNNERY = GameWord("Gunnery", "Artilharia")
INTIMIDATION = GameWord("Intimidation", "Intimidação")
MANIPULATION = GameWord("Manipulation", "Manipulação")
MELEE = GameWord("Melee", "Armas Brancas")
NEGOTIATION = GameWord("Negotiation", "Negociação")
PILOTING = GameWord("Piloting", "Pilotagem")
PROVOCATION = GameWord("Provocation", "Provocação")
RESILIENCE = GameWord("Resilience", "Resiliência")
SEDUCTION = GameWord("Seduction", "Sedução")
SELF_CONTROL = GameWord("Self-control", "Autocontrole")
THROWING = GameWord("Throwing", "Arremesso")
SKILL_WORDS = (
    ACROBATICS, AIM, ATHLETICS, DEXTERITY, DODGE, ENDURANCE, FIGHTING, FIREARMS, FORTITUDE, GUNNERY,
    INTIMIDATION, MANIPULATION, MELEE, NEGOTIATION, PILOTING, PROVOCATION, RESILIENCE, SEDUCTION,
    SELF_CONTROL, THROWING,
)  # fmt: skip

HEALTH = GameWord("health", "saúde")
ENERGY = GameWord("energy", "energia")
SUCCESSES = GameWord("successes", "sucessos")

DYING = GameWord("dying", "morrendo")
BRINK = GameWord("brink", "por-um-fio")
POSSESSED = GameWord("possessed", "possuído", "possuída")
HELD = GameWord("held", "preso", "presa")
