"""Faults that random games once found, each cut down to a few lines."""

import pytest

from genesys_journal import Voice
from playing import play
from properties.random_games import states
from properties.test_the_fold import assert_canonical_lines_hold

RILEY = """
player Pedro
contract vitality Saúde
character Riley of Pedro
minutia Riley: Saúde Ruim, Força Boa
"""


def test_a_secret_line_brings_back_no_public_track():
    journal = play(RILEY + "remove Riley.Vitalidade\nsecret minutia Riley: Sorte Boa")
    assert [sheet.tracks for state in states(journal).values() for sheet in state["sheets"].values()] == [
        {},
        {},
    ]


def test_no_way_to_stand_is_offered_for_a_hit_that_is_not_the_latest():
    receipt = play(RILEY).record("damage Riley, Riley Bom")
    assert [notice.key for notice in receipt.notices] == ["genesys.notice.hit_again"]


@pytest.mark.parametrize(
    "lines",
    [
        "secret npc Vulto\nsecret rename Vulto to Lobo\npublic npc Lobo\nsecret minutia Vulto: Faro Bom",
        "rename Pedro to Lobo\nnpc Lobo\nsay Pedro: Quem vem lá?",
        "track Riley.Mana from Força\nrename Riley.Mana to Força\nremove Riley.Mana",
    ],
)
def test_a_thing_found_by_its_old_name_is_not_taken_for_its_namesake_later(lines):
    assert_canonical_lines_hold(play(RILEY + lines))


def test_the_way_to_stand_after_a_secret_hit_is_a_secret_line():
    journal = play(RILEY + "secret npc Vulto: Saúde Ruim")
    (way,) = journal.record("secret damage Vulto Bom").notices
    assert Voice().text(way).endswith("secret absorb Vulto to Poor")


def test_no_way_that_costs_pcns_is_offered_after_a_secret_hit():
    journal = play(RILEY + "secret character Sósia of Pedro\nsecret minutia Sósia: Saúde Ruim")
    notices = journal.record("secret damage Sósia Bom").notices
    assert [notice.key for notice in notices] == ["genesys.notice.hit_is_secret"]


def test_the_dead_are_not_asked_to_save_their_armour():
    journal = play(RILEY + "element Elmo: Aço Ruim\ntrack Elmo.Casco from Aço shields Riley\ndeath Riley")
    (way,) = journal.record("damage Riley Bom").notices
    assert Voice().text(way).endswith("absorb Elmo to Poor")
