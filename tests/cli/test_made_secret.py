"""`amend N secret …`: a line typed in public by mistake becomes the secret that it was meant to be."""

from pathlib import Path

import pytest

from genesys_journal import Journal, JournalError, Refused, export_text
from genesys_journal.guidance.completion import line_to_amend
from playing import play

LINES = "note The butler is the MURDERER\namend 1 secret note The butler is the MURDERER"


def lines(journal, view):
    return [(step.number, step.line) for step in journal.read(view).steps() if not step.is_struck]


def test_players_see_an_undo_and_the_mesa_has_the_secret(transcript):
    transcript("""
        $ gj init
        ...
        $ gj do roll 1d20 dice 17 -- the MURDERER hides
        ...
        $ gj do corrigir 1 segredo rolar 1d20 -- the MURDERER hides
          s1  The Mesa rolls 1d20 (the MURDERER hides): [17] → 17 (secret)
              Players see only that entry 2 took back entry 1, which was: roll 1d20 ...
        $ gj history --view players
           1  … [17] (undone by 2) ...
           2  desfazer 1
        $ gj verify
        The journal is sound...
    """)


def test_it_can_be_revealed_and_each_half_undone():
    assert lines(play(f"{LINES}\nreveal s1"), "players")[-1] == ("3", "note The butler is the MURDERER")
    assert lines(play(f"{LINES}\nundo s1"), "players") == [("2", "undo 1")]
    assert lines(play(f"{LINES}\nundo 2"), "players")[0] == ("1", "note The butler is the MURDERER")


def test_a_public_character_becomes_a_secret_one():
    journal = play("npc Butler: Poison Good\namend 1 secret npc Butler: Poison Good")
    assert [owner.id for owner in journal.read().state.owners.values()] == ["s1.1"]
    assert not journal.read("players").state.owners
    assert line_to_amend("amend s1 ", journal.read())[0].replacement == "secret npc Butler: Poison Good"


@pytest.mark.parametrize(
    ("before", "line", "refusal"),
    [
        ("player Ana\ngrant Ana 1", "amend 2 secret grant Ana 1", "secret_changes_public"),
        ("npc Guard: Sight Fair\nroll Guard 1d6 dice 2", "amend 1 secret npc Guard", "has_dependents"),
    ],
)
def test_a_refusal_records_neither_half(before, line, refusal):
    journal = play(before)
    with pytest.raises(Refused) as caught:
        journal.record(line)
    assert (caught.value.message.key, journal.read().length) == (f"refusal.{refusal}", 2)


def test_its_export_loads_back():
    journal, doubts = play("roll 1d20 -- hides\namend 1 secret roll 1d20 -- hides"), []
    again = play("".join(export_text(journal, on_doubt=doubts.append)))
    assert doubts == []
    assert list(again.read().steps())[-1].events == list(journal.read().steps())[-1].events


def test_a_file_that_ends_with_it_is_not_loaded_twice(folder):
    Path("night.txt").write_text(LINES, encoding="utf-8")
    journal = Journal.in_memory()
    journal.load("night.txt")
    with pytest.raises(JournalError) as caught:
        journal.load("night.txt")
    assert caught.value.message.key == "file.held"
