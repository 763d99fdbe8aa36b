"""Tests: the Tentativa, the Scales, the Mesa's verdicts and opposed rolls."""

import pytest

from genesys.quay import all_plus, at_the_quay, latest, never_rolled, topics


@pytest.mark.parametrize(
    ("test", "attempt", "verdict"),
    [
        ("Iara.Luta vs Decente dice +0-+", "Decente", "success"),
        ("Iara.Luta vs Decente dice +0-0", "Razoável", "failure"),
        ("Iara.Luta vs Ruim dice -2", "Ruim", "success"),
        ("Iara.Remo vs Lendário dice ++++", "Lendário", "success"),
        ("Iara.Reflexos vs Insignificante dice ----", "Insignificante", "success"),
        ("Iara.Mover-se vs Grande dice 0", "Bom", "failure"),
        ("Iara.Luta vs Téo.Luta dice +000", "Decente", "success"),
        ("Iara.Luta vs Remo dice +000", "Decente", "failure"),
        ("Motor.Potência vs Razoável Extraordinária dice ++00", "Razoável Extraordinária", "success"),
        ("Motor.Potência vs Lendário dice ----", "Ruim Extraordinária", "success"),
        ("Motor.Faísca vs Insignificante dice ++++", "Boa Trivial", "failure"),
    ],
)
def test_the_attempt_is_the_level_plus_the_dice(test, attempt, verdict):
    at_the_quay(f"test {test}\nexpect attempt {attempt}\nexpect {verdict}", never_rolled)


def test_without_dice_the_program_rolls_and_records_the_faces():
    journal = at_the_quay("test Iara.Luta vs Bom\nexpect attempt Excepcional", all_plus)
    throw = latest(journal).events[0].roll.effort.throw
    assert (throw.faces, throw.physical) == ((1, 1, 1, 1), False)


def test_between_scales_no_dice_are_rolled_and_any_given_get_a_notice():
    journal = at_the_quay(dice=never_rolled)
    assert not journal.record("test Motor.Potência vs Bom").notices
    notices = journal.record("test Motor.Potência vs Bom dice ----").notices
    assert [notice.key for notice in notices] == ["genesys.notice.dice_not_counted.scales"]


@pytest.mark.parametrize(("dice", "attempt"), [("dice -000", "Medíocre"), ("", "Excepcional")])
def test_a_correction_that_calls_for_dice_uses_those_kept_or_else_rolls(dice, attempt):
    lines = f"test Iara.Luta vs Ruim Trivial {dice}\namend 16 test Iara.Luta vs Ruim"
    at_the_quay(f"{lines}\nexpect attempt {attempt}", all_plus)


def test_a_diceless_contract_counts_the_dice_as_zero():
    lines = """
        contract diceless yes
        test Iara.Luta vs Razoável
        expect success
        test Iara.Luta vs Decente dice ++++
        expect failure
        oppose Iara.Luta vs Téo.Luta
        expect failure
        contrato sem-dados não
        test Iara.Luta vs Decente dice ++++
        expect success
    """
    at_the_quay(lines, never_rolled)


def test_the_mesa_grants_or_denies_without_dice():
    lines = """
        track Iara.Travessia stages Rio 2
        test Iara.Remo impossible on Travessia
        expect failure
        test Iara.Reflexos auto on Travessia
        expect success
        expect steps Iara.Travessia 1
    """
    at_the_quay(lines, never_rolled)


def test_a_partial_success_marks_nothing_and_is_still_a_failure():
    journal = at_the_quay("""
        track Iara.Travessia stages Rio 2
        test Iara.Remo vs Grande on Travessia dice 0000
        partial -- chega, mas perde a carga
        expect failure
        expect steps Iara.Travessia 0
    """)
    assert topics(journal) == ["told_as_partial"]


def test_an_opposed_test_is_the_firsts_who_wins_a_tie():
    at_the_quay("""
        oppose Iara.Luta dice +000 vs Téo.Luta dice 0000
        expect attempt Decente
        expect success
        oppose Iara.Luta evoke Força dice +000 vs Téo.Luta evoke Escalada dice +000
        expect attempt Boa
        expect failure
        expect pcn Ana 2
        expect pcn Beto 2
    """)


def test_a_descriptor_that_stands_for_the_difficulty_has_its_uses_applied():
    at_the_quay("""
        compel Guarda.Luta with Força
        test Iara.Luta vs Guarda.Luta dice +000
        expect failure
    """)


def test_a_test_of_an_owned_element_is_its_owners():
    at_the_quay("""
        element Canoa of Iara: Leveza Razoável
        test Canoa.Leveza vs Boa evoke Iara.Remo +1 dice 0000
        expect pcn Ana 2
        consequence Iara: Remo -1
        expect success
        damage Iara Lendário
        expect refused test Canoa.Leveza vs Ruim dice 0000
    """)


def test_the_events_of_a_test_with_uses_and_a_track():
    journal = at_the_quay("""
        track Iara.Treino stages Pista 1 trains Corrida
        test Iara.Corrida vs Bom evoke Velocidade compel Reflexos on Treino dice +000
    """)
    assert topics(journal) == [
        *("evoked", "pcn_transferred", "compelled", "pcn_transferred"),
        *("test_made", "step_marked", "track_completed", "descriptor_raised"),
    ]
