"""A bare `undo` takes back the last thing that this person did."""

import pytest

from answers import balances, key_of, numbers, standing
from playing import play

TABLE = "player Ana\ngrant Ana 1\nnote Dawn.\n"
LINES = TABLE.splitlines()


def test_after_a_secret_line_it_takes_back_the_secret():
    journal = play("player Ana\ngrant Ana 1\nsecret note boo\nundo")
    assert (standing(journal), balances(journal)) == (["player Ana", "grant Ana 1"], {"Ana": 4})
    assert numbers(journal, "players") == ["1", "2"]
    assert key_of(journal, "secret undo") == "refusal.nothing_to_undo"


@pytest.mark.parametrize(
    "mistake",
    [
        "undo 2",
        "amend 2 grant Ana 5",
        "secret note Boo.",
        "undo 1 cascade",
        "secret note Boo.\nundo\noff Hm.",
    ],
)
def test_it_takes_back_a_correction_too(mistake):
    assert standing(play(f"{TABLE}{mistake}\nundo")) == LINES


def test_after_a_secret_correction_it_takes_that_back():
    journal = play(f"secret note One.\n{TABLE}amend s1 note Two.\nundo")
    assert standing(journal) == ["secret note One.", *LINES]


def test_each_one_goes_further_back():
    assert standing(play(f"{TABLE}secret note Boo.\nundo\nundo\nundo")) == ["player Ana"]


def test_it_leaves_other_peoples_entries_alone():
    journal = play(TABLE)
    journal.record("off Brb.", author="Ana")
    journal.record("undo")
    assert standing(journal) == ["player Ana", "grant Ana 1", "off Brb."]
    journal.record("undo", author="Ana")
    assert standing(journal) == ["player Ana", "grant Ana 1"]
