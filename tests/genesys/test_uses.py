"""Evocation and compulsion: the level that they give, and the PCN that they move."""

import pytest

from answers import balances
from genesys.quay import at_the_quay, topics


# Corrida is Medíocre (4). Velocidade is 7, Força 6, Reflexos 3, Firmeza 1 and Espessura 8.
@pytest.mark.parametrize(
    ("uses", "level"),
    [
        ("Velocidade", "Boa"),
        ("Velocidade +1", "Razoável"),
        ("Lama.Firmeza", "Ridícula"),
        ("Lama.Firmeza -2", "Pequena"),
        ("Filha +2", "Decente"),
        ("Filha -1", "Ruim"),
        ("Velocidade; Força", "Boa"),
        ("Velocidade +1; Força +1", "Decente"),
        ("Velocidade; Força; Reflexos", "Boa"),
        ("Lama.Firmeza; Reflexos", "Ridícula"),
        ("Velocidade; Lama.Firmeza", "Medíocre"),
        ("Filha +2; Velocidade; Força", "Excepcional"),
        ("Lama.Firmeza; Filha -2", "Insignificante"),
        ("Motor.Potência", "Insignificante Extraordinária"),
        ("Motor.Empuxo; Motor.Potência", "Insignificante Extrema"),
        ("Motor.Faísca", "Lendária Trivial"),
        ("Velocidade; Motor.Potência", "Insignificante Extraordinária"),
        ("Motor.Potência; Filha +2", "Pequena Extraordinária"),
        ("Motor.Potência; Filha -2", "Insignificante Extraordinária"),
        ("Motor.Faísca; Filha +2", "Lendária Trivial"),
        ("Motor.Faísca; Motor.Potência to Lendária Trivial", "Lendária Trivial"),
        ("Motor.Faísca; Motor.Potência to Insignificante Extraordinária", "Insignificante Extraordinária"),
        ("Motor.Faísca; Motor.Potência to Ruim; Velocidade; Filha +2", "Razoável"),
        ("Motor.Faísca; Motor.Potência to Ruim; Motor.Empuxo", "Ruim"),
    ],
)
def test_the_level_that_uses_give(uses, level):
    lines = "".join(f"evoke Iara.Corrida with {use}\n" for use in uses.split("; "))
    at_the_quay(f"grant Ana 5\n{lines}expect level Iara.Corrida {level}")


def test_higher_and_lower_are_judged_from_the_targets_own_scale():
    at_the_quay("""
        evoke Motor.Potência with Iara.Remo
        expect level Motor.Potência Lendária
        evoke Motor.Faísca with Iara.Reflexos
        expect level Motor.Faísca Insignificante
        evoke Motor.Empuxo with Potência
        evoke Motor.Empuxo with Faísca
        expect level Motor.Empuxo Lendário Trivial
    """)


def test_a_pick_holds_only_while_both_sides_remain():
    at_the_quay("""
        test Iara.Corrida vs Ruim evoke Motor.Faísca evoke Motor.Potência to Boa dice 0000
        expect attempt Boa
        release Iara.Corrida with Motor.Potência
        expect level Iara.Corrida Lendária Trivial
        expect refused evoke Iara.Corrida with Motor.Potência
    """)


def test_gaps_are_measured_between_sheet_levels():
    at_the_quay("""
        evoke Iara.Força with Filha +2
        evoke Iara.Corrida with Força
        expect level Iara.Corrida Decente
        damage Iara Ruim
        consequence Iara: Remo -1
        expect refused evoke Iara.Remo with Força
    """)


def test_a_use_keeps_the_sources_level_of_that_moment():
    at_the_quay("""
        evoke Iara.Corrida with Velocidade
        quale Iara mover-se: Velocidade Ruim
        expect level Iara.Corrida Boa
    """)


@pytest.mark.parametrize("ending", ["release Iara.Corrida", "scene A ponte", "session Outra", "end"])
def test_a_use_lasts_until_it_is_released_or_the_scene_ends(ending):
    at_the_quay(f"""
        test Iara.Corrida vs Boa evoke Velocidade +1 evoke Filha +1 dice 0000
        test Iara.Corrida vs Boa dice 0000
        expect attempt Decente
        {ending}
        expect level Iara.Corrida Medíocre
        expect pcn Ana 1
    """)


def test_release_with_a_source_ends_that_use_alone():
    at_the_quay("""
        evoke Iara.Corrida with Velocidade
        evoke Iara.Corrida with Filha +1
        release Iara.Corrida with Velocidade
        expect level Iara.Corrida Razoável
        evoke Iara.Corrida with Velocidade +1
        expect pcn Ana 0
    """)


def test_a_ruling_lets_a_shift_pass_its_source():
    at_the_quay("ruling evoke Iara.Corrida with Velocidade +4\nexpect level Iara.Corrida Grande")


UP, DOWN = "Lama.Espessura", "Lama.Firmeza"


@pytest.mark.parametrize(
    ("line", "ana_beto_caio"),
    [
        (f"evoke Iara.Luta with {UP}", (2, 3, 3)),
        (f"evoke Iara.Luta with {DOWN}", (4, 3, 3)),
        (f"compel Iara.Luta with {UP}", (2, 3, 3)),
        (f"compel Iara.Luta with {DOWN}", (4, 3, 3)),
        (f"compel Iara.Luta with {DOWN} by Mesa", (4, 3, 3)),
        (f"evoke Guarda.Luta with {UP}", (3, 3, 3)),
        (f"compel Guarda.Luta with {DOWN}", (3, 3, 3)),
        ("evoke Guarda.Luta with Iara.Remo", (3, 3, 3)),
        (f"compel Guarda.Luta with {UP} by Beto", (3, 4, 3)),
        (f"compel Guarda.Luta with {DOWN} by Beto", (3, 2, 3)),
        (f"compel Iara.Luta with {UP} by Beto", (3, 2, 3)),
        (f"compel Iara.Luta with {DOWN} by Beto", (3, 4, 3)),
        (f"compel Iara.Luta with {DOWN} by Beto pay", (3, 2, 3)),
        (f"compel Guarda.Luta with {DOWN} by Beto gain", (3, 4, 3)),
        (f"compel Iara.Luta with {DOWN} by Beto reward Ana", (4, 3, 3)),
        (f"compel Iara.Luta with {DOWN} by Beto pay reward Ana", (4, 2, 3)),
        (f"evoke Iara.Luta with {UP} free", (3, 3, 3)),
        (f"evoke Iara.Luta with {UP} reward Caio", (2, 3, 4)),
        (f"evoke Iara.Luta with {UP} by Caio", (3, 3, 2)),
        (f"evoke Guarda.Luta with {UP} by Caio", (3, 3, 2)),
        (f"evoke Guarda.Luta with {DOWN} by Caio", (3, 3, 4)),
        ("evoke Iara.Luta with Motor.Potência", (2, 3, 3)),
        ("evoke Iara.Luta with Motor.Faísca", (4, 3, 3)),
        ("evoke Iara.Corrida with Velocidade\nevoke Iara.Corrida with Força", (1, 3, 3)),
        (f"absent Ana by Caio\nevoke Iara.Luta with {UP}", (3, 3, 2)),
        (f"give Iara to Beto\nevoke Iara.Luta with {UP}", (3, 2, 3)),
        (f"give Iara to Mesa\nevoke Iara.Luta with {UP}", (3, 3, 3)),
        ("give Lama to Téo\nevoke Lama.Firmeza with Espessura", (3, 2, 3)),
    ],
)
def test_who_pays_and_who_gains(line, ana_beto_caio):
    assert tuple(balances(at_the_quay(line)).values()) == ana_beto_caio


def test_a_use_that_moves_nothing_has_no_transfer():
    assert topics(at_the_quay("evoke Guarda.Luta with Força")) == ["evoked"]


def test_a_balance_is_judged_once_after_all_of_a_lines_movements():
    at_the_quay("""
        charge Ana 3
        expect refused evoke Iara.Corrida with Velocidade
        test Iara.Corrida vs Ruim evoke Velocidade compel Reflexos dice 0000
        expect pcn Ana 0
        ruling charge Ana 2
        compel Iara.Luta with Reflexos
        expect pcn Ana -1
    """)


def test_starting_pcns_come_from_the_contract_and_balances_carry_over():
    at_the_quay("""
        contract starting-pcn 5
        player Duda
        charge Duda 1
        session Outra noite
        expect pcn Duda 4
        expect pcn Ana 3
    """)
