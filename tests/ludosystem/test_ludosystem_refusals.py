"""What LudoSystem refuses, and which of it a ruling overrides."""

import pytest

from genesys_journal import LineError
from genesys_journal.core.errors import SoftRefusal
from ludosystem.ogre_fight import HIT, INITIATIVE, PUNCH, at_table

HARD = [
    ("faces", "test Ana.Vigor+Movimento vs 5 dice 10 3"),
    ("no_pool", "test Ana vs 5"),
    ("lacks", "test Ogro riddle vs 5"),
    ("needs_vehicle", "attack Ana ram on Ogro"),
    ("no_skill_to_step", "test Ana.Vigor vs 5 help Beto"),
    ("helper_lacks", "test Ogro.Luta vs 5 help Beto"),
    ("no_item_here", "attack Ana unarmed on Ogro with Espada"),
    ("one_item", "attack Ana melee on Ogro"),
    ("item_has_no_die", "item Ana: Corda light\nattack Ana melee on Ogro with Corda"),
    ("not_a_challenge", "test Ana.Vigor on Jipe"),
    ("challenge_complete", "challenge Bomba complex 1 done 1\ntest Ana.Vigor vs 5 on Bomba"),
    ("no_such_clue", "challenge Crime mystery vs 5\ntest Ana.Vigor on Crime clue 2"),
    ("needs_difficulty", "challenge Bomba complex 1\ntest Ana.Vigor on Bomba"),
    ("not_dying", "death-test Ana"),
    ("test_is_free", "hurt Ana 20\ndeath-test Ana pay"),
    ("nobody_due", "next"),
    ("nothing_awaits.damage", "attack Ogro unarmed on Ana vs 11 dice 10\ndamage Ogro"),
    ("nothing_awaits.defence", HIT + "defend Ana dodge"),
    ("nothing_awaits.absorption", PUNCH + "defend Ana fortitude"),
    ("not_held", "release Ana"),
    ("not_a_vehicle", "condition Ana: wrecked"),
    ("not_a_character", "condition Jipe: dying"),
    ("named_twice", "condition Ana: held by Ana"),
    ("no_roll_yet", "expect success"),
    ("no_such_die", "item Ana: Faca d7 light"),
    ("not_a_hindrance", "consequence Ana: Febre +1"),
    ("secret_changes_public", "secret attack Ogro unarmed on Ana"),
]
SOFT = [
    ("two_skills", "skill Ogro: Remo d4\ntest Ogro.Luta+Remo vs 5"),
    ("near_skill", "skill Ana: Dança d4\nattack Ana.Dança unarmed on Ogro"),
    ("not_in_pool", "attack Ana.Intelecto unarmed on Ogro"),
    ("no_synergy", "contract synergy no\nskill Ogro: Remo d4\ntest Ogro.Luta vs 5 synergy Remo"),
    ("ruined", "item Ana: Cota d4 medium ruined\n" + HIT + "defend Ana armour with Cota"),
    ("feat_elsewhere", "feat Ana: Fúria +2 on damage\nmove Ana with Fúria"),
    ("overloaded", "item Ana: A heavy, B heavy, C light"),
    ("overdrawn", "charge Rita 3\nanswer Ana"),
    ("is_out", "hurt Ana 20\ndeath-test Ana dice 9\ndeath-test Ana pay"),
    ("is_out", "hurt Jipe 22\nattack Ana ram on Ogro driving Jipe"),
    ("is_out", "hurt Jipe 22\n" + PUNCH + "defend Ana manoeuvre driving Jipe"),
    ("is_out", "skill Ana: Luta d4\ndeath Ogro\ntest Ana.Luta vs 5 help Ogro"),
    ("is_dying", "hurt Ana 20\nmove Ana"),
    ("test_costs", "hurt Ana 20\ndeath-test Ana dice 10\nhurt Ana 5\ndeath-test Ana"),
    ("no_initiative", "initiative Ana\nact Beto"),
    ("has_initiative", INITIATIVE + "initiative Ana"),
    ("no_actions_left", INITIATIVE + "act Ana\nattack Ana unarmed on Ogro"),
    ("out_of_turn", INITIATIVE + "act Beto"),
    ("not_narrative", INITIATIVE + "next Beto"),
    ("nothing_to_counter", "attack Ana unarmed on Ogro counter"),
    ("one_between", "contract narrative-turn yes\n" + INITIATIVE + "act Ogro"),
    ("not_named", "contract narrative-turn yes\n" + INITIATIVE + "act Ana\nact Beto"),
    ("has_acted", "contract narrative-turn yes\n" + INITIATIVE + "act Ana\nnext Ana"),
]


@pytest.mark.parametrize(("key", "lines"), HARD + SOFT, ids=[key for key, _ in HARD + SOFT])
def test_refusal(key, lines):
    before, _, last = lines.rpartition("\n")
    journal = at_table(before)
    with pytest.raises(LineError) as refused:
        journal.record(last)
    assert refused.value.message.key.endswith(f".{key}")
    assert refused.value.explain("en") != refused.value.explain("pt-BR")
    assert isinstance(refused.value, SoftRefusal) == ((key, lines) in SOFT)
    if (key, lines) in SOFT:
        assert journal.record(f"ruling {last}").step.events[-1].checks[0].endswith(key)


def test_an_unknown_name_lists_the_sheet_in_the_readers_language():
    with pytest.raises(LineError) as refused:
        at_table("").record("test Ogro.xyz vs 5")
    assert "Vigor, Movimento, Percepção, Vontade, Luta" in refused.value.explain("pt-BR")
