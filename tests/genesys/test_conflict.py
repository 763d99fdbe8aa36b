"""Attacks and their answers."""

import pytest

from genesys.quay import at_the_quay, told, topics

ATTACK = "attack Guarda.Luta on Iara vs Ruim damage Ruim dice +000\n"


@pytest.mark.parametrize(
    ("answer", "marks"),
    [
        ("defend Iara.Esquiva dice +000", "none"),
        ("defend Iara.Esquiva dice 0000", "Ruim"),
        ("defend Iara.Esquiva vs Razoável dice 0000", "none"),
        ("defend Iara.Esquiva vs -1 dice 0000", "none"),
        ("defend Iara.Esquiva vs +1 dice +000", "Ruim"),
        ("defend Iara.Esquiva evoke Velocidade +1 dice 0000", "none"),
        ("take Iara", "Ruim"),
    ],
)
def test_an_attack_is_answered_once_against_its_attempt(answer, marks):
    at_the_quay(
        f"{ATTACK}expect marks Iara none\n{answer}\nexpect marks Iara {marks}\nexpect refused take Iara"
    )


def test_a_direct_attack_hits_at_once_if_it_succeeds():
    journal = at_the_quay("""
        attack Guarda.Luta on Iara vs Boa damage Pequeno direct dice 0000
        attack Guarda.Luta on Iara vs Ruim damage Ruim direct dice 0000
        expect marks Iara Ruim
        expect refused defend Iara.Esquiva dice 0000
    """)
    assert topics(journal) == ["attack_made", "hit_taken", "step_marked"]


def test_the_latest_attack_on_that_owner_is_answered_first():
    at_the_quay(f"""{ATTACK}
        attack Guarda.Luta on Iara vs Ruim damage Pequeno dice 0000
        attack Guarda.Luta on Téo vs Ruim damage Medíocre dice 0000
        take Iara
        expect marks Iara Pequeno
        take Iara
        expect marks Iara Pequeno, Ruim
        scene A ponte
        expect refused take Téo
    """)


def test_an_attack_may_name_a_track_and_pass_armour():
    at_the_quay("""
        track Iara.Nervos from Remo
        track Iara.Couraça from Força shields Nervos
        attack Guarda.Luta on Iara.Nervos vs Ruim bypass dice 0000
        take Iara
        expect marks Iara.Nervos Bom
        expect marks Iara.Couraça none
    """)


@pytest.mark.parametrize(
    ("sheet", "damage"),
    [
        ("", "Ridículo"),
        ("minutia Téo: Strength Pequena", "Pequeno"),
        ("minutia Téo: Força Pequena, Damage Ruim", "Ruim"),
        ("minutia Téo: Força Pequena\nelement Faca of Téo: Dano Medíocre", "Medíocre"),
        ("element Faca of Téo: Dano Medíocre\nevoke Faca.Dano with Téo.Luta +1", "Razoável"),
        ("element Faca of Guarda: Dano Medíocre", "Ridículo"),
    ],
)
def test_damage_is_dano_or_else_strength_or_else_interact(sheet, damage):
    at_the_quay(f"""
        attribute Téo: Interagir Ridículo
        {sheet}
        attack Téo.Luta on Iara vs Ruim direct dice 0000
        expect marks Iara {damage}
    """)


def test_the_mesa_orders_what_is_declared():
    journal = at_the_quay("declare Iara: corre -- sem olhar\ndeclare Téo: escala\norder Téo, Iara")
    assert told(journal) == ["The order of action: Téo, Iara"]
    actions = journal.read().state.actions.values()
    assert [action.text for action in actions] == ["escala", "corre -- sem olhar"]


def test_the_events_of_a_failed_defence_that_defeats():
    journal = at_the_quay("attack Guarda.Luta on Iara vs Ruim dice 0000\ndefend Iara.Esquiva dice -000")
    assert topics(journal) == ["defence_made", "hit_taken", "defeated"]


def test_attacking_with_a_weapon_chooses_its_damage_and_a_broken_one_has_none():
    at_the_quay("""
        element Faca of Téo: Dano Pequeno, Corte Bom
        element Arpão of Téo: Dano Ruim
        attack Faca.Corte on Iara vs Ruim direct dice 0000
        expect marks Iara Pequeno
        defeat Faca
        attack Téo.Luta on Guarda vs Ruim direct dice 0000
        expect marks Guarda Ruim
    """)
