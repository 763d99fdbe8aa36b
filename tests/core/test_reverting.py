"""Bringing an undone entry back into a game that has changed since."""

from answers import key_of
from playing import play

UNDONE = """
npc Boto: Blefe Bom
test Boto.Blefe vs Bom dice 0000
undo
"""


def test_a_roll_comes_back_only_if_it_would_still_come_out_the_same():
    play(f"{UNDONE}amend 1 npc Boto: Blefe Grande\nundo 3\nexpect success")
    assert key_of(play(f"{UNDONE}amend 1 npc Boto: Blefe Ruim"), "undo 3") == "refusal.would_turn"
