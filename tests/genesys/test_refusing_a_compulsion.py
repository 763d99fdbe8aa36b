"""`refuse`: two movements, and a roll that is judged again."""

from answers import key_of
from genesys.quay import all_plus, at_the_quay, topics


def test_the_pcn_goes_back_and_the_player_pays_one():
    journal = at_the_quay("""
        compel Iara.Luta with Reflexos
        refuse
        expect pcn Ana 2
        expect level Iara.Luta Razoável
        expect refused refuse
    """)
    assert topics(journal) == ["compulsion_refused", "pcn_transferred", "pcn_transferred"]


def test_another_players_pcn_goes_back_the_way_it_came():
    at_the_quay("""
        compel Iara.Luta with Reflexos by Beto
        compel Iara.Remo with Reflexos by Caio pay reward Beto
        refuse on 16
        expect pcn Beto 4
        refuse
        expect pcn Beto 3
        expect pcn Caio 3
        expect pcn Ana 1
    """)


def test_an_evocation_or_a_compulsion_of_an_ended_scene_is_not_refused():
    at_the_quay("""
        evoke Iara.Luta with Reflexos
        expect refused refuse on 16
        compel Iara.Remo with Reflexos
        scene A ponte
        expect refused refuse
    """)


def test_the_roll_is_judged_again_and_marks_its_step():
    journal = at_the_quay("""
        track Iara.Travessia stages Rio 2
        test Iara.Remo vs Grande compel Reflexos -1 on Travessia dice +000
        expect failure
        refuse
        expect attempt Grande
        expect steps Iara.Travessia 1
        expect refused consequence Iara: Remo -1
    """)
    assert topics(journal)[3:] == ["roll_rejudged", "step_marked"]


def test_a_success_that_turns_gives_back_its_step_and_what_it_trained():
    at_the_quay("""
        track Iara.Treino stages Pista 1 trains Remo
        test Iara.Corrida vs Boa compel Velocidade on Treino dice 0000
        expect level Iara.Remo Grande
        refuse
        expect failure
        expect steps Iara.Treino 0
        expect level Iara.Remo Bom
    """)


def test_a_defence_that_now_holds_loses_its_hit():
    at_the_quay("""
        attack Guarda.Luta on Iara vs Ruim dice 0000
        defend Iara.Esquiva compel Reflexos dice 0000
        expect defeated Iara
        refuse
        expect success
        expect standing Iara
    """)


def test_an_attack_that_now_succeeds_awaits_its_answer():
    at_the_quay("""
        attack Iara.Luta on Téo vs Razoável compel Reflexos dice 0000
        expect refused take Téo
        refuse
        take Téo
        expect marks Téo Decente
    """)


def test_an_attack_that_now_fails_awaits_nothing():
    at_the_quay("""
        attack Iara.Luta on Téo vs Decente compel Força dice 0000
        refuse
        expect refused take Téo
    """)


def test_two_compulsions_of_one_roll_are_refused_one_after_the_other():
    at_the_quay("""
        attack Guarda.Luta on Iara vs Ruim damage Ruim dice 0000
        defend Iara.Esquiva compel Força compel Reflexos dice -000
        expect marks Iara Ruim
        refuse
        expect marks Iara none
        refuse
        expect failure
        expect marks Iara Ruim
        expect pcn Ana 1
    """)


def test_a_roll_that_returns_to_its_scale_uses_its_kept_dice_or_else_rolls():
    lines = """
        test Iara.Luta vs Ruim compel Motor.Faísca dice -000
        refuse
        expect attempt Medíocre
        test Iara.Luta vs Ruim compel Motor.Faísca
        refuse
        expect attempt Excepcional
    """
    at_the_quay(lines, all_plus)


def test_a_hit_that_was_reworked_closes_the_refusal():
    journal = at_the_quay("""
        attack Guarda.Luta on Iara vs Ruim damage Ruim dice 0000
        defend Iara.Esquiva compel Reflexos dice -000
        absorb Iara to Pequeno
    """)
    assert key_of(journal, "ruling refuse") == "genesys.refusal.roll_was_answered"


def test_a_late_refusal_by_ruling_leaves_the_roll_as_it_was():
    at_the_quay("""
        compel Iara.Luta with Reflexos
        test Iara.Luta vs Razoável dice 0000
        expect refused refuse
        ruling refuse
        expect failure
        expect level Iara.Luta Razoável
    """)


def test_one_of_a_lines_compulsions_is_named_by_its_source():
    at_the_quay("""
        test Iara.Remo vs Boa compel Reflexos -2 compel Luta -1 dice 0000
        refuse with Iara.Reflexos
        expect attempt Decente
        expect refused refuse with Remo
        recusar com lut
        expect attempt Boa
    """)
