"""What 3DeT refuses, and which of it a ruling overrides."""

import pytest

from game_3det.bridge import at_table
from genesys_journal import LineError


@pytest.mark.parametrize(
    ("before", "line", "words", "is_soft"),
    [
        ("", "attribute Luna: P6", "cost 11 points, and has 10", True),
        ("", "disadvantage Luna: Fome 2, Frail 1", "3 points of disadvantages", True),
        ("", "test Luna P gain 2 spend 1 AP", "would add no die", True),
        ("", "test Luna P loss spend 1 AP", "would add no die", True),
        ("", "test Orc P spend 2 AP", "Orc has 1 AP and this costs 2", True),
        ("", "test Orc P spend 6 MP", "Orc has 5 MP and this costs 6", True),
        ("", "test Bento P beyond", "Human archetype", True),
        ("test Luna P beyond", "test Luna P beyond", "once a scene", True),
        ("damage Orc 15", "attack Orc vs Luna", "Orc is defeated", True),
        ("damage Orc 15", "attack Luna vs Orc", "Orc is defeated", True),
        ("initiative Luna", "attack Orc vs Luna", "no place in the order", True),
        ("initiative Luna", "initiative Luna", "once a combat", True),
        ("initiative Luna dice 1, Bento dice 1", "pass Luna", "Luna and Bento are tied", True),
        ("initiative Luna dice 2, Bento dice 1", "pass Bento", "Luna's turn in round 1", True),
        ("", "test Luna P dice 1 2", "rolls 1 die here, and the line gives 2", False),
        ("", "test Luna P gain dice 7", "from 1 to 6", False),
        ("", "attack Luna vs Luna", "both sides", False),
        ("", "defend Orc", "No attack awaits", False),
        ("", "heal Orc 1", "all 15 HP", False),
        ("", "combat end", "no combat", False),
        ("", "remove Luna.Power", "Every character has Power", False),
        ("", "attribute Luna: P1 P2", "Power", False),
        ("", "archetype Luna: Kemono", "Agile", False),
        ("", "secret attribute Luna: P1", "Luna is public", False),
        ("character Zé", "test Zé P", "no attributes", False),
        ("remove Luna\nremove Bento", "restore all", "none has attributes", False),
        ("absent Ana\nabsent Rui", "grant all 1", "none of them has an account", False),
    ],
)
def test_refusals(before, line, words, is_soft):
    journal = at_table(before)
    with pytest.raises(LineError) as refused:
        journal.record(line)
    assert words in refused.value.explain("en")
    if is_soft:
        assert journal.record(f"ruling {line}").step.events[-1].checks
    else:
        with pytest.raises(LineError):
            journal.record(f"ruling {line}")
