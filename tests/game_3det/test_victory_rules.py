"""The rules of 3DeT Victory. The `expect` lines are the assertions."""

import re
from pathlib import Path

import pytest

from game_3det.bridge import at_table
from playing import play


def latest(journal):
    return list(journal.read().steps())[-1]


def test_resources_follow_the_attributes_but_spent_points_are_not_taken_back():
    at_table("""
        expect AP Luna 3
        expect MP Luna 10
        expect HP Luna 15
        attribute Luna: Poder 4, Habilidade 1
        expect PA Luna 4
        expect PM Luna 5
        charge Luna 3 AP
        attribute Luna: P1
        expect AP Luna 0
    """)


@pytest.mark.parametrize(
    ("attack", "total", "cap", "defence", "defended", "damage"),
    [
        ("Luna vs Orc gain dice 3 4", 10, 3, "dice 1", 4, 3),
        ("Bento vs Orc gain dice 3 6", 13, 4, "dice 1", 4, 4),
        ("Bento vs Orc dice 2", 4, 2, "dice 4", 7, 1),
        ("Bento vs Orc dice 2", 4, 2, "dice 5", 8, 0),
        ("Luna vs Orc dice 3", 6, 3, "dice 1", 4, 2),
        ("Luna vs Orc spend 2 AP dice 6 6 6", 30, 12, "dice 6", 12, 12),
        ("Bento vs Orc +1 gain dice 6 5", 17, 6, "dice 1", 4, 6),
        ("Luna vs Orc with H gain dice 5 5", 12, 2, "dice 1", 4, 2),
        ("Luna vs Orc -3 gain dice 5 5", 10, 0, "dice 1", 4, 1),
    ],
)
def test_damage(attack, total, cap, defence, defended, damage):
    attacker = attack.split()[0]
    at_table(f"""
        attack {attack}
        expect total {attacker} {total}
        expect cap {attacker} {cap}
        defend Orc {defence}
        expect total Orc {defended}
        expect damage Orc {damage}
        expect HP Orc {15 - damage}
    """)


@pytest.mark.parametrize(
    ("line", "dice"),
    [
        ("test Bento P", 1),
        ("test Bento P spend 2 AP", 3),
        ("test Bento P gain 5", 3),
        ("test Bento P loss 3", 1),
        ("test Bento P gain 3 loss", 3),
        ("test Bento P spend 2 AP loss", 2),
        ("test Luna P", 1),
        ("test Luna P beyond", 2),
        ("test Luna P with Luta", 2),
        ("test Bento P with Luta", 1),
        ("initiative Luna", 2),
        ("attack Luna vs Orc", 2),
        ("attack Orc vs Luna\ndefend Luna", 2),
    ],
)
def test_how_many_dice(line, dice):
    journal = at_table(f"skill Luna: Luta\n{line}", lambda sides: 2)
    assert latest(journal).events[0].effort.throw.faces == (2,) * dice


def test_archetypes_cost_points_and_their_traits_raise_the_attribute_that_sixes_multiply():
    at_table("""
        expect points Luna 8
        archetype Bento: Elf as Tritão
        expect points Bento 7
        test Bento H with Misticismo vs 12 dice 6
        expect total Bento 12
        expect result Bento success
        test Bento H with Perception vs 12 dice 6
        expect total Bento 10
        expect result Bento failure
        archetype Bento: Kemono, Forte, Tapado
        expect points Bento 7
        test Bento H with perc dice 6
        expect total Bento 12
        use Bento.Strong spend 2 MP
        expect MP Bento 8
    """)


def test_beyond_costs_a_point_of_mana_and_comes_back_with_the_scene():
    at_table("""
        test Luna P beyond dice 1 1
        expect MP Luna 9
        expect refused test Luna P beyond dice 1 1
        scene The tower
        test Luna P beyond dice 1 1
        expect MP Luna 8
    """)


def test_a_novice_has_ten_points_and_two_of_disadvantages():
    at_table("""
        expect refused attribute Luna: P6
        disadvantage Luna: Fome -2
        attribute Luna: P7
        expect points Luna 12
        expect refused archetype Luna: Elf
        points Luna 11
        archetype Luna: Elf
        contract points 20
        attribute Bento: P16
        attribute Orc: P30
    """)


def test_initiative_goes_by_total_then_ability_then_a_new_roll():
    at_table("""
        initiative Orc dice 4, Luna dice 3, Bento dice 3
        expect refused attack Luna vs Orc dice 1
        expect refused initiative Orc dice 6
        initiative Luna dice 2, Bento dice 2
        initiative Luna dice 1
        expect refused initiative Luna dice 5
        initiative Bento dice 2
        expect order Bento, Luna, Orc
        expect refused initiative Bento dice 1
        combat end
        initiative Orc dice 6, Bento dice 5
        expect order Orc, Bento
    """)


def test_turns_go_round_and_skip_the_defeated():
    at_table("""
        initiative Luna dice 5, Orc dice 3, Bento dice 1
        attack Luna vs Orc dice 1
        expect turn Orc
        damage Orc 99
        expect defeated Orc
        expect HP Orc 0
        pass Bento
        pass Luna
        pass Bento
        heal Orc 1
        expect defeated Orc no
        pass Luna
        pass Orc
        expect turn Bento
    """)


def test_no_resistance_falls_at_the_first_hit():
    at_table("npc Rat: P1\nexpect defeated Rat no\ndamage Rat 1\nexpect defeated Rat")


def test_restore_fills_what_was_spent_and_takes_nothing_away():
    at_table("""
        damage Luna 20
        charge Luna 4 MP
        grant Luna 2 AP
        damage Orc 1
        restore all
        expect HP Luna 15
        expect MP Luna 10
        expect AP Luna 5
        expect HP Orc 14
    """)


def test_an_amended_roll_keeps_its_dice_and_rolls_only_what_it_lacks():
    faces = iter([5, 2, 1, 4])
    journal = at_table("test Luna P\namend 10 test Luna P gain\nexpect total Luna 10", lambda _: next(faces))
    journal.record_all("""
        initiative Luna, Orc
        amend 12 initiative Orc, Luna
        expect total Luna 3
        expect total Orc 5
    """)


def test_the_examples_in_the_docs_hold():
    page = (Path(__file__).parents[2] / "docs" / "mesa" / "games" / "3det.md").read_text(encoding="utf-8")
    play("".join(re.findall(r"```text\n(.*?)```", page, re.DOTALL)) + "expect disputes 0")


def test_three_sixes_count_the_attribute_four_times():
    at_table("attack Luna vs Orc spend 2 AP dice 6 6 6\nexpect total Luna 30\nexpect cap Luna 12")
