"""Reworking a hit or a failed test, and what becomes of the harm."""

import pytest

from answers import balances
from genesys.quay import at_the_quay, topics
from genesys_journal import Voice
from genesys_journal.games.genesys.choices.advice import ways_to_stand


def test_a_consequence_lifts_the_defeat_and_lands_the_lowered_hit():
    journal = at_the_quay("""
        damage Iara Grande
        consequence Iara: "Braço quebrado" |2| on Remo, Corrida -1
        expect standing Iara
        expect marks Iara Razoável
        expect level Iara.Remo Razoável
        expect level Iara.Corrida Ruim
        expect relevance Iara.Braço 2
        expect pcn Ana 2
    """)
    assert topics(journal) == [
        *("hit_reduced", "pcn_transferred", "hit_lifted", "defeat_lifted"),
        *("harm_suffered", "harm_suffered", "hit_taken", "step_marked"),
    ]


def test_reworks_are_chained_and_touch_only_the_latest_hit():
    at_the_quay("""
        damage Iara Razoável
        damage Iara Bom
        consequence Iara: Remo -1
        expect defeated Iara
        absorb Iara to Razoável
        expect defeated Iara
        absorb Iara with Filha -2
        expect standing Iara
        expect marks Iara Ruim, Razoável
        expect pcn Ana 0
    """)


@pytest.mark.parametrize(
    ("hit", "line", "cost", "mark"),
    [
        ("Bom", "consequence Iara to Razoável: Remo -2", 1, "Razoável"),
        ("Pequeno Extraordinário", "consequence Iara to Razoável: Remo -7", 3, "Razoável"),
        ("Insignificante Extraordinário", "consequence Iara to Razoável: Remo -5", 2, "Razoável"),
        ("Pequeno Extraordinário", "consequence Iara to Lendário: Remo -2", 2, "none"),
        ("Insignificante Extraordinário", "consequence Iara to Lendário", 1, "none"),
        ("Ridículo Extremo", "consequence Iara to Razoável: Remo -7, Luta -5, Corrida -4", 5, "Razoável"),
        ("Grande", "absorb Iara to Ruim", 5, "Ruim"),
        ("Pequeno Extraordinário", "absorb Iara to Razoável", 8, "Razoável"),
        ("Insignificante Extremo", "absorb Iara to Razoável", 17, "Razoável"),
        ("Grande", "absorb Iara with Reflexos", 1, "Ruim"),
        ("Grande", "absorb Iara with Lama.Firmeza -4", 1, "Medíocre"),
        ("Grande", "absorb Iara with Motor.Faísca", 1, "none"),
        ("Bom Extremo", "absorb Iara with Reflexos\nabsorb Iara with Corrida", 2, "Medíocre"),
    ],
)
def test_the_three_ways_down(hit, line, cost, mark):
    at_the_quay(
        f"grant Ana 17\ndamage Iara {hit}\n{line}\nexpect marks Iara {mark}\nexpect pcn Ana {20 - cost}"
    )


def test_the_mesas_characters_rework_for_nothing():
    journal = at_the_quay("damage Guarda Lendário\nabsorb Guarda to Ruim\nexpect standing Guarda")
    assert "pcn_transferred" not in topics(journal)


def test_a_consequence_raises_a_failed_test_which_then_marks_its_track():
    at_the_quay("""
        track Iara.Travessia stages Rio 2
        test Iara.Remo vs Excepcional on Travessia dice 0000
        consequence Iara: "Bolhas" 1 on Remo
        expect attempt Grande
        expect failure
        consequence Iara: Luta -1
        expect success
        expect steps Iara.Travessia 1
        expect pcn Ana 1
        expect refused consequence Iara: Luta -1
    """)


def test_an_attack_that_now_succeeds_awaits_its_answer():
    at_the_quay("""
        attack Iara.Luta on Téo vs Decente dice 0000
        consequence Iara: Remo -1
        defend Téo.Luta dice -000
        expect marks Téo Decente
    """)


def test_whichever_came_last_is_reworked():
    at_the_quay("""
        damage Iara Ruim
        test Iara.Luta vs Decente dice 0000
        consequence Iara: Remo -1
        expect success
        expect marks Iara Ruim
        attack Guarda.Luta on Iara vs Ruim damage Razoável dice 0000
        defend Iara.Esquiva dice -000
        consequence Iara: Remo -1
        expect failure
        expect marks Iara Ruim, Medíocre
        scene A ponte
        expect refused consequence Iara: Remo -1
    """)


def test_harms_together_stop_at_insignificant_from_the_current_level():
    at_the_quay("""
        compel Iara.Corrida with Filha -2
        damage Iara Grande
        expect refused consequence Iara: Corrida -3
        expect refused consequence Iara: Corrida -1, "Manca" 2 on Corrida
        consequence Iara: Corrida -2
        expect level Iara.Corrida Insignificante
    """)


def test_a_harm_may_fall_on_an_owned_element():
    at_the_quay("""
        element Canoa of Iara: Casco Duplo Bom
        damage Iara Bom
        consequence Iara: Canoa.Casco Duplo -1, "Furo" (1) on Canoa.Casco
        expect level Canoa.Casco Razoável
        heal Iara.Furo
        heal Canoa.Casco
        expect level Canoa.Casco Bom
    """)


def test_harms_outlast_the_scene_until_released_or_healed():
    at_the_quay("""
        damage Iara Grande
        consequence Iara: "Braço quebrado" 2 on Remo, Corrida -1
        scene A ponte
        expect level Iara.Remo Razoável
        release Iara.Remo with Braço
        expect level Iara.Remo Bom
        expect relevance Iara.Braço 2
        heal Iara.Braço
        expect refused evoke Iara.Luta with Braço -1
        heal Iara.Corrida
        expect level Iara.Corrida Medíocre
    """)


def test_each_harm_made_permanent_earns_one():
    at_the_quay("""
        damage Iara Grande
        consequence Iara: "Braço quebrado" 2 on Remo, Corrida -1
        permanent Iara.Braço
        permanent Iara.Corrida
        expect pcn Ana 4
        expect refused heal Iara.Braço
    """)


@pytest.mark.parametrize("language", ["en", "pt-BR"])
@pytest.mark.parametrize(
    "hits", ["Decente", "Lendário", "Razoável, Razoável", "Ruim Extraordinário", "Insignificante Extremo"]
)
def test_each_way_offered_to_stay_standing_works_at_its_price(hits, language):
    journal = at_the_quay("grant Ana 17\n" + "\n".join(f"damage Iara {hit}" for hit in hits.split(", ")))
    state = journal.read().state
    _, *ways = ways_to_stand(state, [*state.hits.values()][-1])
    assert len(ways) >= 2
    for way in ways:
        journal.record_all(f"{Voice(language, state).text(way.params['line'])}\nexpect standing Iara")
        assert balances(journal)["Ana"] == 20 - way.params["cost"]
        journal.record("undo")


def test_a_harm_on_the_tracks_own_descriptor_shortens_it_before_the_hit_lands():
    at_the_quay("""
        damage Iara Decente
        consequence Iara: Saúde -1
        expect stages Iara 5
        expect defeated Iara
    """)


def test_in_an_opposed_test_only_the_first_named_reworks_a_failure():
    at_the_quay("""
        oppose Téo.Luta 0000 vs Iara.Luta 0000
        expect refused consequence Iara: Remo -1
        oppose Iara.Luta 0000 vs Téo.Luta 0000
        consequence Iara: Remo -1
        expect success
    """)
