"""What the short recap keeps when it cannot keep all that lasts, and whom it counts as away."""

import pytest

from genesys_journal_projections import recap_of
from playing import play

TABLE = "player Ann, Ben\ncharacter Ivy of Ann\nsession The hoard\nscene The vault\nnote It is dark.\n"
LOOT = "".join(f"element Gem{number} of Ivy -- it glows\n" for number in range(1, 61))


def told(lines, short=True):
    moment = play(TABLE + lines).read("players")
    return " ".join(recap_of(moment, "en", sessions=range(1, 2), short=short).texts())


def test_of_too_much_that_lasts_the_latest_is_kept():
    story = told(LOOT)
    assert "The rest is in the full recap." in story
    assert "Gem60 " in story and "Gem1 " not in story


def test_an_open_thread_is_kept_before_later_loot():
    question = "Who left the door of the vault open on the night of the feast?"
    assert question in told(f"thread {question}\n{LOOT}")


def test_a_star_is_kept_before_later_loot():
    note = "The oldest of the statues turns its head to watch them go by."
    assert note in told(f"note {note}\nstar\n{LOOT}")


@pytest.mark.parametrize("short", [False, True], ids=["full", "short"])
def test_a_player_who_came_back_was_not_away(short):
    assert "Away from the table: Ben" in told("absent Ben", short)
    assert "Away" not in told("absent Ben\npresent Ben", short)


@pytest.mark.parametrize("short", [False, True], ids=["full", "short"])
def test_a_player_who_left_early_was_not_away(short):
    speaks = "say Otto: Good night.\n"
    assert "Away" not in told(f"character Otto of Ben\n{speaks}absent Ben", short)
