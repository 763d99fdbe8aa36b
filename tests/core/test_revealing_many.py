"""One `reveal` may take a whole sheet, a group, a list, or what an entry declared."""

import pytest

from genesys_journal import JournalError, Voice
from genesys_journal_projections import sheets_of
from playing import play

PREPARED = """contract vitality Health
    secret npc Ghoul: Health Good, Claws Great -- it was the priest
    secret npc Wisp x3: Health Poor
    secret element Lantern of Ghoul: Light Fair
    secret skill Ghoul: Stealth Good
    secret damage Ghoul Poor
"""
THE_GHOUL = "Ghoul.Health", "Ghoul.Claws", "Ghoul.Stealth", "Lantern.Light"


def sheets(journal, view):
    state = journal.read(view).state
    say = Voice("en", state).text

    def told(sheet):
        rows = [(say(row.reading.part), say(row.reading.value)) for it in sheet.sections for row in it.rows]
        return say(sheet.owner), sheet.concept, sorted(rows), [told(held) for held in sheet.holdings]

    return sorted(map(told, sheets_of(state)))


@pytest.mark.parametrize(
    ("at_once", "one_by_one"),
    [
        ("Ghoul all", THE_GHOUL),
        ("Ghoul tudo", THE_GHOUL),
        ("Ghoul", ["Ghoul"]),
        ("s1", THE_GHOUL[:2]),
        ("s4", ["Ghoul.Stealth"]),
        ("Ghoul.Claws, Health and Vitality", THE_GHOUL[:2]),
        ("Wisp", ["Wisp1", "Wisp2", "Wisp3"]),
        ("Wisp all", ["Wisp1.Health", "Wisp2.Health", "Wisp3.Health"]),
        ("s2", ["Wisp1.Health", "Wisp2.Health", "Wisp3.Health"]),
        ("Wisp2, Ghoul.Claws, Wisp1 all", ["Wisp2", "Ghoul.Claws", "Wisp1.Health"]),
    ],
)
def test_it_comes_to_the_same_as_a_line_for_each_and_is_undone_as_one(at_once, one_by_one):
    journal = play(f"{PREPARED}reveal {at_once}")
    slowly = play(PREPARED + "\n".join(f"reveal {it}" for it in one_by_one))
    for view in ("players", "mesa"):
        assert sheets(journal, view) == sheets(slowly, view)
    assert "priest" not in str([(step.line, step.events) for step in journal.read("players").steps()])
    journal.record("undo")
    assert (sheets(journal, "players"), sheets(journal, "mesa")) == ([], sheets(play(PREPARED), "mesa"))


@pytest.mark.parametrize(
    ("before", "line"),
    [
        ("", "Ghoul.Claws, Banshee"),
        ("reveal Ghoul all", "Ghoul all"),
        ("reveal s1", "s1"),
        ("reveal Wisp", "Wisp"),
    ],
)
def test_a_wrong_name_or_nothing_new_reveals_nothing(before, line):
    journal = play(PREPARED + before)
    with pytest.raises(JournalError):
        journal.record(f"reveal {line}")
    assert journal.read("players").entries == 1 + bool(before)


def test_the_rest_of_one_that_is_partly_known_can_follow():
    journal = play(f"{PREPARED}reveal Ghoul.Claws\nreveal Wisp\nreveal Ghoul all, Wisp all")
    assert sheets(journal, "players") == sheets(play(f"{PREPARED}reveal Ghoul all, Wisp all"), "players")
