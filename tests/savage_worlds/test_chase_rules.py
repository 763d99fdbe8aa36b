from pathlib import Path

import pytest

from answers import sentences, step_of
from genesys_journal import Voice
from genesys_journal.core.dice import no_dice
from genesys_journal.games.game import game_of
from playing import play
from savage_worlds.mountain_road import cast, chase, dealt


def test_the_sample_gives_all_its_cards_and_dice():
    sample = Path(__file__).parents[2] / "sample_sessions" / "savage-worlds-serra.txt"
    assert play(sample.read_text(encoding="utf-8"), no_dice).read().state.has_chase is False


def test_whoever_is_atrasado_redraws_a_king_and_keeps_a_seven():
    chase("shake Rui\nround Rui K♠ 7♦\nexpect delayed Rui\nexpect card Rui 7♦\nexpect zone Rui rear")


def test_a_pursuer_with_a_lower_card_stops_an_escape_by_a_tie():
    journal = dealt(
        "Q♥", "9♠", "2♦", "flee Ana dice 6 1\noppose Rui dice 8\nexpect fleeing Ana no\nround\nexpect round 2"
    )
    assert sentences(step_of(journal, 12)) == [
        "Rui opposes Ana's escape with Driving: d10 [8] -2 (higher card) = 6 against 6. The escape fails"
    ]


@pytest.mark.parametrize(
    ("line", "total", "raises"),
    [
        ("Rui.Agility dice 4", 4, 0),
        ("Rui.Agility dice 6 6 1", 13, 2),
        ("Rui.Agility dice 13", 13, 2),
        ("Ana.Driving dice 2, 6 2", 8, 1),
        ("Ana.Driving dice 7 5", 7, 0),
        ("Ana.Driving -1 dice 8 3, 5 vs 6", 10, 1),
    ],
)
def test_a_trait_roll(line, total, raises):
    cast(f"test {line}\nexpect success\nexpect total {total}\nexpect raises {raises}")


def test_the_program_aces_too_and_only_a_wild_card_has_the_d6():
    faces = iter([8, 8, 1, 6, 2, 3, 3, 1, 5])
    cast(
        "test Ana.Driving\nexpect total 17\nkind Ana: Extra\ntest Ana.Driving\nexpect failure\n"
        "test Rui.Driving\nexpect total 3\nkind Rui: Carta Selvagem\ntest Rui.Driving\nexpect total 5",
        lambda sides: next(faces),
    )


@pytest.mark.parametrize(
    ("entrant", "count"),
    [
        ("Driving speed 100", 1),
        ("Driving speed 101", 2),
        ("Driving speed 199", 2),
        ("Driving speed 200", 3),
        ("Agility", 2),
        ("Agility speed 500 on-foot", 2),
        ("Agility a pé velocidade 500", 2),
    ],
)
def test_cards_go_by_the_fastest_opponent_and_ligeiro_counts_only_on_foot(entrant, count):
    journal = cast(
        f"edge Ana: Ligeiro\nchase Ana.{entrant} vs Rui.Driving speed 100, Gil.Driving speed 10\nround"
    )
    assert len(journal.read().state.drivers[0].choices) == count


def test_any_card_drawn_may_be_kept_and_only_a_kept_club_is_a_complication():
    cast("""chase Ana.Driving speed 9 vs Rui.Driving speed 3
        round Ana K♣ 9♥ 2♣, Rui 10♠
        expect card Ana K♣
        keep Ana 9♥
        expect order Rui, Ana
        round""")


def test_suits_part_equal_ranks_and_passengers_share_the_drivers_card():
    dealt("J♦", "J♥", "10♠", "expect order Rui, Ana, Bia, Gil\nexpect zone Bia front\nexpect zone Gil rear")
    dealt("J♦", "J♥", "10♠", "attack Bia.Shooting on Rui dice 5 1\nexpect total 3")
    dealt("A♣", "Joker", "A♠", "expect order Rui, Gil, Ana, Bia")


def test_a_joker_gives_two_to_driver_and_passenger_and_ties_with_the_other():
    dealt(
        "Joker", "Joker", "2♠",
        "attack Bia.Shooting on Rui dice 2 1\nexpect total 4\n"
        "force Rui dice 3 vs Ana dice 3 1\nexpect failure",
    )  # fmt: skip


def test_whoever_drops_back_keeps_the_higher_card():
    dealt("K♠", "9♠", "2♦", """drop Ana
        expect zone Bia rear
        expect refused flee Ana
        attack Bia.Shooting on Rui dice 4 1
        expect total 4
        attack Rui.Fighting on Ana dice 5
        expect total 3
        round Ana Q♠
        expect zone Ana front""")  # fmt: skip


@pytest.mark.parametrize("ranged", ["ranged", "at range", "à distância"])
def test_a_ranged_attack_crosses_zones(ranged):
    dealt("2♠", "K♠", "2♦", f"attack Bia.Shooting on Rui {ranged} dice 5 1\nexpect total 3")


def test_a_failed_complication_delays_for_one_round():
    dealt("2♠", "9♣", "2♦", """pass Rui
        complication Rui dice 5
        expect failure
        expect delayed Rui no
        round Rui A♠ Q♦ 10♥
        expect delayed Rui
        round Rui K♠
        expect zone Rui front""")  # fmt: skip


@pytest.mark.parametrize(
    ("edge", "means", "total"),
    [("Acrobata", "", 5), ("Acrobat", "speed 9", 3), ("Ás", "speed 9", 5), ("Ace", "", 3)],
)
def test_an_edge_spares_the_complications_penalty_only_in_its_element(edge, means, total):
    cast(f"""edge Rui: {edge}
        chase Rui.Agility {means} vs Gil.Agility
        round Rui 5♣
        complication Rui dice 5
        expect total {total}""")


@pytest.mark.parametrize(
    ("face", "delayed", "shaken"), [(5, "no", "no"), (6, "yes", "no"), (8, "yes", "no"), (9, "yes", "yes")]
)
def test_forcing_from_a_lower_card_against_a_total_of_three(face, delayed, shaken):
    lines = f"""force Rui dice {face} vs Ana dice 3 2
        expect shaken Ana {shaken}
        round
        expect delayed Ana {delayed}"""
    dealt("9♠", "5♠", "2♦", lines)


def test_an_escape_completes_at_the_end_of_the_round_and_opposing_takes_no_turn():
    dealt("K♠", "J♠", "2♦", """flee Ana dice 7 1
        oppose Gil dice 5
        oppose Rui dice 8
        attack Rui.Fighting on Ana
        expect escaped Ana no
        round
        expect escaped Ana
        expect escaped Bia
        expect chase no""")  # fmt: skip


def test_fleeing_needs_a_success_after_penalties():
    dealt("K♠", "A♠", "2♦", "flee Ana -2 dice 5 1\nexpect failure\nexpect fleeing Ana no")


def test_forcing_from_the_dianteira_stops_an_escape_with_its_usual_effects():
    dealt("K♠", "J♠", "2♦", """flee Ana dice 7 1
        force Rui dice 9 vs Ana dice 2 1
        expect fleeing Ana no
        expect shaken Ana
        round
        expect delayed Ana""")  # fmt: skip


def test_the_chase_goes_on_while_both_sides_have_somebody():
    dealt("2♠", "J♠", "2♦", "flee Rui dice 4\nround\nexpect escaped Rui\nleave Gil\nexpect chase no")


def test_finishing_completes_an_escape_unless_the_other_side_has_won():
    dealt("K♠", "J♠", "2♦", "flee Ana dice 7 1\nfinish\nexpect escaped Ana")
    dealt("K♠", "J♠", "2♦", "flee Ana dice 7 1\nfinish Rui\nexpect escaped Ana no")


@pytest.mark.parametrize(
    ("sheet", "means", "delayed"),
    [
        ("Manco", "", "yes"),
        ("Uma perna só", "", "yes"),
        ("Teimoso", "hampered", "yes"),
        ("Teimoso", "", "no"),
        ("Lame", "speed 9", "no"),
    ],
)
def test_a_limp_delays_only_on_foot(sheet, means, delayed):
    cast(
        f"""hindrance Rui: {sheet}
        chase Rui.Agility {means} vs Gil.Agility
        round
        expect delayed Rui {delayed}"""
    )


def test_abalado_delays_until_recovery_and_a_joker_is_never_redrawn():
    chase("shake Rui\nround Rui Joker\nround Rui A♠ 3♠\nrecover Rui\nround Rui K♠\nexpect delayed Rui no")


def test_a_passenger_may_jump_out_and_run():
    dealt("K♠", "J♠", "2♦", "join Bia.Driving\ndraw Bia 5♥\nexpect order Ana, Rui, Bia, Gil")


def test_the_turn_order_goes_by_card_with_passengers_after_their_driver():
    def order(journal):
        state = journal.read().state
        return Voice().text(game_of(state).turn_order(state), ",")

    assert order(dealt("9♠", "Q♥", "2♦", "pass Rui")) == "Rui Q♥, Ana 9♠, Bia 9♠, Gil 2♦"
    assert order(chase()) == order(dealt("9♠", "Q♥", "2♦", "finish")) == ""
