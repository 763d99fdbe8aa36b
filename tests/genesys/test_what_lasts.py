"""What ends with its scene, and what stays with a character."""

import pytest

from answers import key_of
from genesys.quay import at_the_quay
from genesys_journal.games.game import game_of


@pytest.mark.parametrize("ending", ["scene A ponte", "session A volta"])
def test_a_failed_test_cannot_be_reworked_once_its_scene_is_over(ending):
    failure, rework = "test Iara.Remo vs Grande dice 0000", "consequence Iara: Corrida -1"
    at_the_quay(f"{failure}\n{rework}\nexpect success")
    assert key_of(at_the_quay(f"{failure}\n{ending}"), rework) == "genesys.refusal.nothing_to_rework"


def test_a_declared_action_is_awaited_only_in_its_scene():
    journal = at_the_quay("declare Iara: corre")

    def awaited():
        state = journal.read().state
        return len(list(game_of(state).awaiting(state)))

    assert awaited() == 1
    journal.record("scene A ponte")
    assert awaited() == 0


def test_a_harm_made_permanent_pays_its_bearer_though_the_element_has_changed_hands():
    at_the_quay("""
        element Canoa of Iara: Casco Bom
        damage Iara Ruim
        consequence Iara: "Rombo na proa" 1 on Canoa.Casco
        expect pcn Ana 2
        give Canoa to Téo
        permanent Iara.Rombo
        expect pcn Ana 3
        expect pcn Beto 3
    """)
