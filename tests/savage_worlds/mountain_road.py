"""A fictional cast for the chase's tests. Ana and Bia are Wild Cards, and Rui and Gil are Extras."""

from playing import play

CAST = """
contract game savage-worlds
player Helena
character Ana of Helena
trait Ana: Driving d8, Agility d6
character Bia of Helena
trait Bia: Shooting d6, Driving d4
npc Rui: Driving d10, Agility d6, Fighting d6
npc Gil: Driving d6, Agility d6
"""
CHASE = "chase Ana.Driving speed 100, Bia with Ana vs Rui.Driving speed 100, Gil.Driving speed 80\n"
"""Entry 9."""


def cast(lines="", dice=None):
    return play(lines, dice, after=CAST)


def chase(lines="", dice=None):
    return cast(CHASE + lines, dice)


def dealt(ana, rui, gil, lines="", dice=None):
    """The round is entry 10."""
    return chase(f"round Ana {ana}, Rui {rui}, Gil {gil}\n{lines}", dice)
