"""A fictional cast for LudoSystem's tests, and lines that many of them start with."""

from playing import play

# No two of Ana's Attributes share a die but Percepção and Carisma, so a pool shows what was rolled.
TABLE = """
contract game ludosystem
contract starting-points 3
player Rita, Davi
character Ana of Rita
attribute Ana: Vigor d10, Movimento d8, Intelecto d6, Percepção d4, Vontade d12, Carisma d4
character Beto of Davi
attribute Beto: Vigor d6, Movimento d6, Intelecto d8, Percepção d6, Vontade d4, Carisma d10
npc Ogro: Vigor d8, Movimento d4, Percepção d4, Vontade d6, Luta d6
item Ana: Espada d6 large, Cota d4 medium
vehicle Jipe: Estrutura d12, Velocidade d10, Blindagem d6, Manobra d4
item Jipe: Canhão d12 heavy
"""
PUNCH = "attack Ogro unarmed on Ana dice 10\n"
HIT = PUNCH + "damage Ogro +3 dice 7\n"
INITIATIVE = "initiative Ana dice 9, Beto dice 5, Ogro dice 7\n"


def at_table(lines, dice=None):
    return play(lines, dice, after=TABLE)
