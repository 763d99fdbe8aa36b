"""`status` in a long campaign, where most of the Mesa's cast has left the story."""

import pytest

from genesys_journal import Journal, Voice
from genesys_journal_cli.terminal.commands.present import status_json, status_lines
from genesys_journal_projections.status import LATELY, status_of

CAST = """
player Ana
character Iara of Ana
element Boat of Iara
track Boat.Hull stages Leaking 1, Sunk 1
mark Boat.Hull
npc Rat: Bite Fair
npc Wolf: Bite Good
element Chain of Wolf
track Chain.Wear stages Bent 1, Snapped 1
mark Chain.Wear
death Iara
death Rat
death Wolf
"""


@pytest.fixture
def journal():
    journal = Journal.in_memory()
    journal.record_all(CAST)
    return journal


def shown(journal, view="mesa"):
    found = status_of(journal.read(view))
    return [owner.name for owner in found.standings], found.out_of_play


def test_the_mesas_characters_drop_out_and_are_counted(journal):
    journal.record_all("note Rain.\n" * (LATELY - 2))
    assert shown(journal) == (["Iara", "Rat", "Wolf", "Boat", "Chain"], 0)
    journal.record("note Rain.")
    assert shown(journal) == (["Iara", "Wolf", "Boat", "Chain"], 1)
    journal.record("note Rain.")
    assert shown(journal) == (["Iara", "Boat"], 3)
    found = status_of(moment := journal.read())
    voice = Voice("en", moment.state)
    said = ["".join(piece.text for piece in line.pieces) for line in status_lines(found, voice)]
    assert said[-1] == "Not shown: 3 of the Mesa's, out of play lately. See: gj sheet NAME"
    assert status_json(found, voice)["out_of_play"] == 3


def test_a_secret_brings_nobody_back_for_the_players(journal):
    journal.record_all("note Rain.\n" * LATELY)
    journal.record("secret skill Rat: Hiding Good")
    assert shown(journal) == (["Iara", "Rat", "Boat"], 2)
    assert shown(journal, "players") == (["Iara", "Boat"], 3)
