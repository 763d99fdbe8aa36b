"""The odds, against icepool and against the tests that their own lines make."""

from fractions import Fraction

import icepool
import pytest

from genesys_journal import JournalError, LineError, Voice
from genesys_journal.core.dice import OUTCOMES
from genesys_journal.games.genesys.model.levels import adjective
from genesys_journal_projections.common.view import report_on
from genesys_journal_projections.games.genesys.odds import Odds
from playing import play

FOUR_FUDGE = 4 @ icepool.Die([-1, 0, 1])
TABLE = """
player Ana, Ben
character Riley of Ana
character Max of Ben
attribute Riley: Move Good
skill Riley: Driving Fair
minutia Riley: Reflexes Poor, Nerve Fair
predicate Riley: "Born on the road" 2
counter Riley: Coins 9
element Smart of Riley: Agility Great
element Truck of Max: Weight Legendary
element Storm: Wind Poor Extraordinary, Drizzle Good Trivial
npc Guard: Sight Decent
"""


def chance_by_icepool(rank, difficulty):
    attempt = (FOUR_FUDGE + rank).map(lambda total: max(0, min(10, total)))
    return attempt.probability(">=", difficulty)


def answer(journal, typed, view="mesa", language="en"):
    moment = journal.read(view)
    return report_on("odds", moment, typed, Voice(language, moment.state))[0]


def test_every_level_against_every_difficulty():
    state = play("").read().state
    for rank in range(11):
        for difficulty in range(11):
            found = Odds(state, f"A.B={adjective(rank, 'en')} vs {adjective(difficulty, 'en')}", Voice())
            assert Fraction(found.chance.ways, OUTCOMES) == chance_by_icepool(rank, difficulty)


def test_each_descriptor_at_hand_that_pulls_upward_is_offered_at_its_largest_shift():
    found = answer(play(after=TABLE), "ril.dri goo")
    offered = [(e["source"], e["shift"], Fraction(e["successes"], OUTCOMES)) for e in found["evocations"]]
    assert offered == [
        ("Wind", None, 1),
        ("Agility", 3, chance_by_icepool(8, 7)),
        ("Move", 2, chance_by_icepool(7, 7)),
        ("Born on the road", 2, chance_by_icepool(7, 7)),
    ]
    assert (found["needs"], found["payer"], found["balance"]) == (2, "Ana", 3)


@pytest.mark.parametrize(
    ("before", "typed", "successes"),
    [
        ("", "Riley.Driving vs Guard.Sight", 31),
        ("", "Riley.Driving vs Driving", 50),
        ("", "Smart.Agility vs Legendary", 15),
        ("", "Guard.Sight vs Good -- keeps watch", 31),
        ("", "Riley.Swimming=Mediocre vs Fair c Reflexes", 15),
        ("", "Riley.Driving vs Insignificant Extraordinary", 0),
        ("", "Riley.Driving vs Legendary Trivial", 81),
        ("contract diceless yes", "Riley.Driving vs Decent", 0),
        ("evoke Riley.Driving with Smart.Agility +1", "Riley.Driving vs Good", 31),
        ("compel Riley.Driving with Storm.Drizzle", "Riley.Driving vs Good", 0),
        ("charge Ana 3", "Riley.Driving vs Good", 15),
        ("defeat Riley", "Riley.Driving vs Good", 15),
        (
            'test Riley.Driving vs Good dice 0\nconsequence Riley: "Cut" 1 on Driving',
            "Riley.Driving vs Fair",
            31,
        ),
        ("test Riley.Driving vs Good dice 0\nconsequence Riley: Driving -2", "Riley.Driving vs Fair", 15),
        ("secret element Nitro: Boost Legendary", "Riley.Driving vs Good", 15),
        ("secret skill Riley: Hexing Fair", "Riley.Hexing vs Good", 15),
        ("secret npc Ghost: Chill Good", "Ghost.Howl=Fair vs Riley.Nerve", 50),
    ],
)
def test_each_line_offered_makes_a_test_with_just_that_chance(before, typed, successes):
    found = answer(play(TABLE + before), typed, language="pt-BR")
    assert found["successes"] == successes
    for offer in (found, *found["evocations"]):
        # Success only grows with the dice, so the two sums around the threshold settle the chance.
        wins = [total for total in FOUR_FUDGE if FOUR_FUDGE.quantity(">=", total) <= offer["successes"]]
        assert sum(map(FOUR_FUDGE.quantity, wins)) == offer["successes"]
        least = min(wins, default=5)
        for total in {max(least - 1, -4), min(least, 4)}:
            verdict = "success" if total in wins else "failure"
            play("\n".join(offer["lines"]) + f" dice {total}\nexpect {verdict}", after=TABLE + before)


def test_a_source_in_use_is_not_offered_again():
    found = answer(play(TABLE + "evoke Riley.Driving with Smart.Agility +1"), "Riley.Driving vs Good")
    assert "Agility" not in [evocation["source"] for evocation in found["evocations"]]
    assert found["notes"] == ["Fair on the sheet; Smart's Agility +1"]


def test_players_get_the_odds_of_a_game_without_secrets():
    secretive = play(TABLE + "secret element Nitro: Boost Legendary\nsecret skill Riley: Hexing Great")
    assert answer(secretive, "ril.dri goo", "players") == answer(play(after=TABLE), "ril.dri goo")
    assert answer(secretive, "ril.dri goo") != answer(play(after=TABLE), "ril.dri goo")


def test_what_is_supposed_leaves_the_game_as_it_was():
    journal = play(after=TABLE)
    answer(journal, "Thief.Stealth=Good vs Fair")
    answer(journal, "Riley.Driving vs Good evoke Smart.Agility")
    assert journal.read().state == play(after=TABLE).read().state


@pytest.mark.parametrize(
    ("typed", "key"),
    [
        ("Riley.Driving", "notation.missing"),
        ("Riley.Driving vs Good +0-+", "genesys.odds.takes_no_dice"),
        ("Riley.Coins vs Good", "genesys.refusal.not_on_ladder"),
        ("Riley.Drving vs Good", "refusal.unknown_near"),
        ("Riley.Driving vs \x1b[31m", "notation.control_character"),
    ],
)
def test_a_bad_question_is_an_error_on_its_own_line(typed, key):
    with pytest.raises(LineError) as caught:
        answer(play(after=TABLE), typed)
    assert (caught.value.message.key, caught.value.line) == (key, typed)


def test_another_game_is_told_whose_these_views_are():
    moment = play("contract game ludosystem").read()
    for name in ("odds", "validate", "experience"):
        with pytest.raises(JournalError, match="rules of GeneSys, and this campaign plays LudoSystem"):
            report_on(name, moment, "A.B vs Good", Voice())
