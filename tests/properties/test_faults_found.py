"""Faults that random games once found, each cut down to a few lines."""

from playing import play
from properties.random_games import states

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
