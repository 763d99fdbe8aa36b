"""A fictional cast for 3DeT's tests."""

from playing import play

TABLE = """
contract game 3det
player Ana, Rui
character Luna of Ana
archetype Luna: Human
attribute Luna: P3 H2 R3
character Bento of Rui
attribute Bento: P2 H2 R2
npc Orc: P1 H1 R3
scene The bridge
"""


def at_table(text, dice=None):
    return play(text, dice, after=TABLE)
