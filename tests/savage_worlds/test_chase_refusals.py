"""What a chase refuses, and which of it a ruling overrides."""

import pytest

from answers import error_of, key_of
from savage_worlds.mountain_road import cast, dealt

SOFT = [
    ("", "round", "complication_owed"),
    ("complication Gil dice 1", "round Gil K♦", "redraw"),
    ("complication Gil dice 1", "round Ana 2♠ 3♠", "hand_size"),
    ("complication Gil dice 1", "complication Gil", "complication_faced"),
    ("", "complication Rui", "no_club"),
    ("pass Ana", "flee Ana", "has_acted"),
    ("pass Ana", "keep Rui 9♠", "too_late_to_keep"),
    ("pass Rui", "pass Bia", "out_of_turn"),
    ("", "attack Rui.Fighting on Bia", "other_zone"),
    ("", "force Ana vs Rui", "other_zone"),
    ("", "flee Rui", "flee_from_behind"),
    ("flee Ana dice 7 1\noppose Rui dice 1", "oppose Rui", "has_opposed"),
]


@pytest.mark.parametrize(("before", "line", "key"), SOFT)
def test_a_soft_refusal_yields_to_a_ruling(before, line, key):
    journal = dealt("K♠", "9♠", "2♣", before)
    assert key_of(journal, line) == f"savage-worlds.refusal.{key}"
    assert f"savage-worlds.{key}" in journal.record(f"ruling {line}").step.events[-1].checks


@pytest.mark.parametrize(
    ("before", "line", "key"),
    [
        ("finish", "round", "no_chase"),
        ("", "chase Ana.Agility vs Rui.Agility", "chase_is_on"),
        ("", "secret round", "chase_is_public"),
        ("flee Ana dice 7 1", "round Rui 3♠", "chase_is_over"),
        ("leave Gil", "pass Gil", "not_in_chase"),
        ("finish", "chase Bia with Rui vs Rui.Driving", "no_driver"),
        ("", "flee Bia", "passenger"),
        ("", "force Rui vs Bia", "passenger"),
        ("", "join Rui.Driving speed 9 hampered", "hampered_in_vehicle"),
        ("finish\nchase Ana.Agility vs Rui.Agility", "pass Ana", "no_round"),
        ("round Ana 3♠", "attack Bia.Shooting on Rui ranged", "no_card"),
        ("", "keep Ana 9♠", "not_in_hand"),
        ("", "drop Rui", "already_behind"),
        ("flee Ana dice 7 1", "drop Ana", "in_flight"),
        ("", "force Rui vs Gil", "same_side"),
        ("remove Rui.Driving", "flee Rui", "no_manoeuvre_trait"),
        ("", "oppose Rui", "nobody_in_flight"),
        ("ruling flee Rui dice 5\nruling flee Gil dice 5", "oppose Ana", "several_in_flight"),
        ("shake Rui", "shake Rui", "already_shaken"),
        ("", "recover Rui", "not_shaken"),
        ("", "test Rui.Agility dice 6", "dice.extra"),
        ("", "test Rui.Agility dice 12", "dice.extra"),
        ("", "test Rui.Agility dice 3 4", "dice.extra"),
        ("", "test Ana.Agility dice 3", "dice.wild_card"),
        ("", "expect total 3", "no_roll"),
    ],
)
def test_a_refusal_that_no_ruling_overrides(before, line, key):
    assert key_of(dealt("K♠", "9♠", "2♦", before), f"ruling {line}") == f"savage-worlds.refusal.{key}"


@pytest.mark.parametrize(
    ("before", "line"), [("", "round Ana, Ana"), ("finish", "chase Ana.Agility vs Ana.Driving")]
)
def test_no_ruling_lets_a_line_name_somebody_twice(before, line):
    assert key_of(dealt("K♠", "9♠", "2♦", before), f"ruling {line}") == "refusal.named_twice"


@pytest.mark.parametrize(
    "fact",
    [
        *("failure", "total 6", "raises 1", "deck 54", "round 2", "chase no", "card Ana 9♠", "zone Ana rear"),
        *("order Rui, Ana, Bia, Gil", "delayed Ana", "shaken Ana", "fleeing Ana no", "escaped Ana"),
    ],
)
def test_a_false_expectation_is_an_error(fact):
    journal = dealt("K♠", "9♠", "2♦", "flee Ana dice 7 1")
    assert error_of(journal, f"expect {fact}").message.key == "refusal.unmet"


def test_an_entrant_needs_a_trait_or_a_driver():
    assert key_of(cast(), "chase Ana vs Rui.Driving") == "savage-worlds.notation.entrant"
