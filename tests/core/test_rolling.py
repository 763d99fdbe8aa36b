"""`roll`: expressions, physical and program dice, limits, corrections and secrets."""

import random

import pytest

from answers import error_of, key_of, pointed_at, sentences, step_of
from genesys_journal.core import limits
from genesys_journal.core.events import encode_event
from playing import play, timeline_of

TABLE = "player Ana\ncharacter Riley of Ana\nskill Riley: Driving Good"


def falling(*faces):
    remaining = iter(faces)
    return lambda sides: next(remaining)


def canonical(journal, number):
    timeline = timeline_of(journal)
    entry = timeline.entry(timeline.index.position_of(number))
    return timeline.standing(entry, timeline.index.length).canonical


def rolled(journal, line):
    return journal.record(line).step.events[0]


@pytest.mark.parametrize(
    ("line", "said"),
    [
        ("roll 4dF+1 dice +0-+", "The Mesa rolls 4dF+1: [+ 0 - +] → 2"),
        ("roll 4df dice [+ 0 − +]", "The Mesa rolls 4dF: [+ 0 - +] → 1"),
        ("roll 4dF+1 dice -2", "The Mesa rolls 4dF+1: [-2] → -1"),
        ("roll 2dF dice - - -- luck", "The Mesa rolls 2dF (luck): [- -] → -2"),
        ("roll ril 2d6 dice 3 5", "Riley rolls 2d6: [3 5] → 8"),
        ("rolar Ana 2D6 - 1 dados 8", "Ana rolls 2d6-1: [+8] → 7"),
        ("roll Mesa d20 dice 20", "The Mesa rolls 1d20: [20] → 20"),
        ("roll d% dice 73", "The Mesa rolls 1d100: [73] → 73"),
        ("roll 1d8!+2 dice 8 8 3", "The Mesa rolls 1d8!+2: [8 8 3] → 21"),
        ("roll 1d8!+2 dice 19", "The Mesa rolls 1d8!+2: [+19] → 21"),
        ("roll 4d6kh3 dice 2 6 1 5", "The Mesa rolls 4d6kh3: [2 6 1 5], dropping 1 → 13"),
        ("roll 2d20kl dice 17 4", "The Mesa rolls 2d20kl1: [17 4], dropping 17 → 4"),
        ("roll 2d6!k1 dice 5 6 1", "The Mesa rolls 2d6!kh1: [5 6 1], dropping 5 → 7"),
        ("roll 2+2d6−d4+1 dice 3 5 4", "The Mesa rolls 2d6-1d4+3: [3 5], [4] → 7"),
        ("roll 2d6+2d4 dice 8, 3", "The Mesa rolls 2d6+2d4: [+8], [+3] → 11"),
        ("roll 2d6+2d4+1 dice 11", "The Mesa rolls 2d6+2d4+1: [+11] → 12"),
        ("roll 4dF+d6 dice +000 6", "The Mesa rolls 4dF+1d6: [+ 0 0 0], [6] → 7"),
    ],
)
def test_physical_dice(line, said):
    step = play(after=TABLE).record(line).step
    assert sentences(step) == [said]
    assert all(throw.physical for throw in step.events[0].throws)


@pytest.mark.parametrize(
    ("line", "key", "fault"),
    [
        ("roll", "notation.missing", ""),
        ("roll Riley", "notation.missing", ""),
        ("roll 7", "dice.not_an_expression", "7"),
        ("roll 2d6*2", "dice.not_an_expression", "2d6*2"),
        ("roll 2d6+", "dice.not_an_expression", "+"),
        ("roll 0d6", "dice.count", "0d6"),
        ("roll 101d6", "dice.count", "101d6"),
        ("roll 60d6+41d4", "dice.count", "60d6+41d4"),
        pytest.param(f"roll {'9' * 5000}d6", "dice.count", f"{'9' * 5000}d6", id="thousands of digits"),
        ("roll d1!", "dice.sides", "d1!"),
        ("roll d1001", "dice.sides", "d1001"),
        ("roll 2d6kh3", "dice.keep", "2d6kh3"),
        ("roll d6+1000001", "dice.modifier", "1000001"),
        ("roll 4dF!", "dice.fudge_explodes", "4dF!"),
        ("roll 2d6 dice", "dice.faces", ""),
        ("roll 2d6 dice 3 7", "dice.faces", "3 7"),
        ("roll 3d6 dice 3 4", "dice.faces", "3 4"),
        ("roll 2d6 dice 3 4 5", "dice.too_many_faces", "5"),
        ("roll 2d6+5 dice 13", "dice.sum", "13"),
        ("roll 2d6-d4 dice 12", "dice.sum", "12"),
        ("roll d8! dice 8", "dice.exploding", "8"),
        ("roll 4dF dice +0-", "dice.fudge_faces", "+0-"),
        ("roll Nobody d6", "refusal.unknown", "Nobody"),
    ],
)
def test_a_bad_roll_is_pointed_at(line, key, fault):
    error = error_of(play(after=TABLE), line)
    assert (error.message.key, pointed_at(error)) == (key, fault)


def test_a_die_stops_exploding_at_the_limit():
    event = rolled(play("", dice=lambda sides: sides), f"roll {limits.DICE}d{limits.SIDES}!")
    assert event.total == limits.DICE * limits.SIDES * (limits.EXPLOSIONS + 1)


@pytest.mark.parametrize(
    "expression", ["dF", "2dF", "3dFkh2", "4dF+1", "d2!", "3d2!kl2-2dF+d4", "-d6+9", "2dF+2dF", "100d1000"]
)
def test_the_canonical_line_is_the_same_roll_without_any_dice(expression):
    chance = random.Random(1)
    journal = play(TABLE + "\ncharacter D20x", dice=lambda sides: chance.randint(1, sides))
    for _ in range(20):
        step = journal.record(f'roll "d20" {expression} -- why not').step
        assert not any(throw.physical for throw in step.events[0].throws)
        assert (
            rolled(play(TABLE + "\ncharacter D20x", dice=falling()), canonical(journal, step.number))
            == step.events[0]
        )


def test_an_amendment_keeps_the_dice_that_fit_and_rolls_only_the_rest():
    journal = play(TABLE + "\nroll 2d6 dice 3 5", dice=falling(2, 1, 1, 1))
    assert not journal.record("amend 4 roll Riley 2d6kh1+1").notices
    assert sentences(step_of(journal, 4)) == ["Riley rolls 2d6kh1+1: [3 5], dropping 3 → 6"]
    receipt = journal.record("amend 4 roll d4+2d6")
    assert [notice.key for notice in receipt.notices] == ["dice.rolled_afresh"]
    assert canonical(journal, "4") == "roll d4+2d6 rolled 2, dice 3 5"
    journal.record("amend 4 roll 3d6")
    assert step_of(journal, 4).events[0].total == 3


def test_an_amendment_keeps_a_sum():
    journal = play(
        "roll 2d6+d4 dice 9\namend 1 roll 2d6+d4+1\nroll 2dF dice 0\namend 3 roll 2dF+1", falling()
    )
    assert [step_of(journal, number).events[0].total for number in (1, 3)] == [10, 1]


def test_a_roll_becomes_a_test_with_its_dice_only_if_four_could_have_made_them():
    play(TABLE + "\nroll 4dF dice ++0-\namend 4 test Riley.Driving vs Good\nexpect attempt Great", falling())
    text = "\nroll 6dF dice -6\namend 4 test Riley.Driving vs Good\nexpect attempt Good"
    play(TABLE + text, falling(2, 2, 2, 2))


def test_an_undo_before_a_roll_does_not_roll_it_again():
    journal = play(TABLE + "\nnote x\nroll Riley d6!\nundo 4", dice=falling(6, 2))
    assert step_of(journal, 5).events[0].total == 8
    assert key_of(journal, "undo 2") == "refusal.has_dependents"


def test_a_secret_roll_is_seen_only_once_revealed_and_leads_back_to_nothing_secret():
    journal = play("secret character Ghost\nsecret roll Ghost d20+1 -- sneaks", dice=falling(12))
    assert list(journal.read("players").steps()) == []
    journal.record_all("reveal s2\nundo s1 cascade")
    step = step_of(journal, 1, "players")
    assert sentences(step) == ["The Mesa reveals that somebody rolled 1d20+1 (sneaks): [12] → 13"]
    assert sentences(step, "pt-BR") == ["A Mesa revela que alguém rolou 1d20+1 (sneaks): [12] → 13"]
    assert encode_event(step.events[0])["data"]["who"] == "?"
