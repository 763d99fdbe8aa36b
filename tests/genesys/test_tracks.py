"""Process Tracks, condition Tracks, armour, recovery and rest."""

import pytest

from genesys.quay import at_the_quay, told, topics

ARMOUR = "element Gibão of Iara: Couro Ruim\ntrack Gibão.Costura from Couro shields Iara\n"


def test_a_process_track_fills_stage_by_stage_and_then_takes_no_more():
    journal = at_the_quay("""
        track Iara.Barco stages Casco 2, Vela Mestra 1
        expect stages Iara.Barco 2
        mark Iara.Barco
        expect refused mark Iara.Barco Vela
        mark Iara.Barco
        mark Iara.Barco
        expect refused mark Iara.Barco
    """)
    assert told(journal) == ["Iara's Barco is marked at Vela Mestra", "Iara's Track Barco is complete"]


def test_any_order_lets_a_mark_name_its_stage():
    at_the_quay("""
        track Iara.Barco stages Casco 2, Vela Mestra 1 any-order
        mark Iara.Barco Vela Mestra
        mark Iara.Barco
        unmark Iara.Barco vela
        expect steps Iara.Barco 1
        expect refused unmark Iara.Barco vela
    """)


def test_a_full_track_trains_for_good_and_only_once():
    at_the_quay("""
        experience Iara: "Noites no rio"
        track Iara.Aulas stages Uma 1 trains Remo
        track Iara.Vigília stages Uma 1 trains Noites
        mark Iara.Aulas
        mark Iara.Vigília
        unmark Iara.Aulas
        mark Iara.Aulas
        scene A ponte
        expect level Iara.Remo Grande
        expect relevance Iara.Noites 2
        expect pcn Ana 3
    """)


# Iara's Saúde is Razoável.
@pytest.mark.parametrize(
    ("hits", "marks", "condition"),
    [
        ("Insignificante", "Insignificante", "standing"),
        ("Razoável", "Razoável", "standing"),
        ("Decente", "none", "defeated"),
        ("Ruim, Medíocre, Ruim", "Ruim, Medíocre, Razoável", "standing"),
        ("Razoável, Razoável", "Razoável", "defeated"),
        ("Insignificante Extraordinário", "none", "defeated"),
        ("Lendário Trivial", "none", "standing"),
    ],
)
def test_where_hits_land(hits, marks, condition):
    lines = "".join(f"damage Iara {hit}\n" for hit in hits.split(", "))
    at_the_quay(f"{lines}expect marks Iara {marks}\nexpect {condition} Iara")


def test_steps_give_each_stage_more_room():
    at_the_quay("""
        track Lama.Crosta from Firmeza steps 2
        damage Lama Ridículo
        damage Lama Ridículo
        expect standing Lama
        damage Lama Ridículo
        expect defeated Lama
    """)


def test_a_resource_is_exhausted_and_defeats_nobody():
    journal = at_the_quay("""
        track Iara.Fôlego from Reflexos resource
        damage Iara.Fôlego Bom
        expect standing Iara
    """)
    assert told(journal) == ["Iara takes Good damage: Fôlego is exhausted"]


def test_marks_on_stages_that_have_gone_stay_defeat_nobody_and_heal():
    at_the_quay("""
        evoke Iara.Saúde with Filha +2
        expect stages Iara 8
        damage Iara Bom
        damage Iara Ruim
        scene A ponte
        expect stages Iara 6
        expect standing Iara
        recover Iara
        expect marks Iara Ruim
    """)


def test_armour_takes_hits_until_one_breaks_it_and_that_one_goes_no_further():
    at_the_quay(f"""{ARMOUR}
        damage Iara Ruim
        expect marks Gibão Ruim
        damage Iara Pequeno bypass
        damage Iara Lendário
        expect defeated Gibão
        expect standing Iara
        damage Iara Medíocre
        expect marks Iara Pequeno, Medíocre
    """)


def test_armour_on_the_wearers_own_sheet_breaks_without_a_defeat():
    journal = at_the_quay("""
        track Iara.Guarda from Reflexos shields Vitalidade
        damage Iara Bom
        expect standing Iara
    """)
    assert topics(journal) == ["hit_taken", "shield_broken"]
    journal.record_all("damage Iara Ruim\nexpect marks Iara Ruim")


def test_the_main_track_is_vitality_or_else_the_first_condition_track():
    at_the_quay("""
        npc Eco: Calma Ruim, Corpo Bom
        track Eco.Plano stages Um 1
        track Eco.Nervos from Calma
        expect stages Eco 4
        track Eco.Vitality from Corpo
        expect stages Eco 8
    """)


def test_the_contracts_vitality_reaches_characters_old_and_new_under_every_name():
    at_the_quay("""
        npc Eco: Vigor Ruim
        contract vitality Vigor
        npc Boto: Vigor Bom
        element Poste: Vigor Bom
        expect stages Eco.Vitalidade 4
        expect stages Boto.Vitality 8
        expect stages Boto.Vigor 8
        expect refused damage Poste Ruim
    """)


def test_rest_clears_everyones_highest_mark_each_week_and_lifts_no_defeat():
    at_the_quay("""
        track Iara.Fôlego from Remo
        damage Iara, Guarda, Iara.Fôlego Medíocre
        damage Iara, Guarda Pequeno
        damage Guarda Bom
        rest 1 week
        expect marks Iara Pequeno
        expect marks Guarda Pequeno
        expect marks Iara.Fôlego Medíocre
        expect defeated Guarda
    """)


def test_time_left_over_counts_only_while_marks_remain():
    at_the_quay("""
        damage Iara Ruim
        rest 6 dias
        expect marks Iara Ruim
        rest 7 dias
        expect marks Iara none
        damage Iara Ruim
        rest 6 dias
        expect marks Iara Ruim
        rest 24 horas
        expect marks Iara none
    """)


@pytest.mark.parametrize("name", ["Recuperação", "Frequência de Recuperação", "Recovery"])
def test_the_period_is_the_mirror_of_recovery_and_needs_a_length(name):
    journal = at_the_quay(f"minutia Iara: {name} Boa\ndamage Iara Ruim")
    notices = journal.record("rest 1 year").notices
    assert [notice.key for notice in notices] == ["genesys.notice.period_has_no_length"]
    journal.record_all("""
        expect marks Iara Ruim
        contract recovery Ruim 2 days
        rest 2 days
        expect marks Iara none
    """)


def test_the_dead_keep_their_sheet_and_do_not_recover():
    at_the_quay("""
        damage Iara Ruim
        death Iara
        rest 2 weeks
        expect defeated Iara
        expect marks Iara Ruim
        revive Iara
        expect standing Iara
        expect level Iara.Remo Bom
    """)
