"""Attributes, Qualia, Minúcias, Skills, Predicates, counters and moderation."""

import pytest

from answers import owners
from genesys.quay import at_the_quay, topics


@pytest.mark.parametrize(
    ("qualia", "median"),
    [
        ("A Ruim", "Ruim"),
        ("A Grande, B Ruim", "Grande"),
        ("A Grande, B Ruim, C Decente", "Decente"),
        ("A Lendário, B Ruim, C Pequeno, D Bom", "Bom"),
        ("A Ridículo Extremo, B Lendário Trivial, C Ruim", "Ruim"),
        ("A Insignificante Extraordinário, B Lendário", "Insignificante Extraordinário"),
    ],
)
def test_an_attribute_is_the_truncated_median_of_its_qualia(qualia, median):
    at_the_quay(f"quale Téo think: {qualia}\nexpect level Téo.Pensar {median}")


def test_uses_and_consequences_on_a_quale_leave_its_attribute_alone():
    at_the_quay("""
        evoke Iara.Força with Filha +2
        expect level Iara.Interact Decente
        damage Iara Ruim
        consequence Iara: Força -1
        expect level Iara.Força Boa
        expect level Iara.Interact Decente
    """)


def test_an_attribute_is_declared_only_while_it_has_no_qualia():
    at_the_quay("""
        attribute Téo: Pensar Bom, Move Ruim
        expect level Téo.Mover-se Ruim
        quale Téo pensar: Memória Pequena
        expect level Téo.Pensar Pequeno
        expect refused attribute Téo: Pensar Bom
    """)


def test_elements_have_everything_but_attributes_and_qualia():
    at_the_quay("""
        skill Motor: Ignição Boa
        predicate Motor: "Tosse no frio" |1|
        counter Motor: Óleo Diesel 4
        expect count Motor.Diesel 4
        expect refused quale Motor existir: Casco Bom
        expect refused attribute Motor: Existir Bom
    """)


def test_declaring_again_changes_a_descriptor():
    at_the_quay("""
        skill Iara: REMO Grande
        predicate Iara: "filha do rio" (3) conceptual
        expect level Iara.Remo Grande
        expect relevance Iara.Filha 3
    """)


def test_a_name_may_be_several_words_and_hold_a_level():
    at_the_quay("""
        minutia Téo: Escudo Grande Ruim, Magia Divina Boa, "Local: Cais" Decente
        expect level Téo."Escudo Grande" Ruim
        expect level Téo."Magia Divina" Boa
        expect level Téo.cais Decente
    """)


def test_minutiae_and_bare_attributes_spend_the_qualia_budget():
    at_the_quay("""
        attribute Téo: Pensar Grande
        quale Téo mover-se: Agilidade Pequena
        # Saúde 2, Pensar 5 and Agilidade -2; Luta 13 and Escalada 21.
        expect cost Téo 5 34
    """)


def test_what_is_earned_or_bought_in_play_costs_no_points():
    at_the_quay("""
        experience Téo: "Subiu o farol"
        consolidate Téo.farol into Escalada
        modify Beto Téo.Luta Grande
        test Téo.Nado=Bom vs Ruim dice 0000
        expect cost Téo 2 34
    """)


def test_moderation_changes_at_most_half_in_all():
    at_the_quay("""
        expect refused moderate Téo: Luta Ruim, Escalada Ruim
        moderate Téo: Escalada Decente
        moderate Téo: Escalada Razoável
        expect level Téo.Escalada Razoável
        expect refused moderate Téo: Luta Ruim
    """)


def test_a_mirror_follows_the_sheet_level_and_no_use():
    at_the_quay("""
        mirror Iara.Remo as Deriva
        evoke Iara.Remo with Filha +1
        expect level Iara.Deriva Ruim
        damage Iara Ruim
        consequence Iara: Remo -2
        expect level Iara.Deriva Razoável
    """)


def test_copies_of_an_npc_are_numbered_and_each_has_its_own_track():
    journal = at_the_quay("""
        npc Rato x3: Saúde Pequena
        damage Rato1, Rato3 Ruim
        expect defeated Rato1
        expect standing Rato2
        expect defeated Rato3
    """)
    assert owners(journal)[-3:] == ["Rato1", "Rato2", "Rato3"]


def test_a_counter_counts():
    at_the_quay("""
        counter Iara: Moedas 2, Flechas 0
        count Iara.Moedas -2
        count Iara.Flechas +12
        expect count Iara.Moedas 0
        expect count Iara.Flechas 12
    """)


@pytest.mark.parametrize(
    ("line", "is_character", "kind"),
    [
        ("test Vigia.Faro=Bom vs Ruim dice 0000", True, "skill"),
        ("test Iara.Luta vs Vigia.Faro=Bom dice 0000", True, "skill"),
        ("evoke Iara.Luta with Vigia.Faro=Bom", False, "minutia"),
        ("damage Iara Vigia.Faro=Bom", False, "minutia"),
        ("attack Téo.Luta on Iara vs Ruim damage Vigia.Faro=Bom dice 0000", False, "minutia"),
    ],
)
def test_a_line_declares_on_the_spot_what_it_needs(line, is_character, kind):
    journal = at_the_quay(f"{line}\nexpect level Vigia.Faro Bom")
    state = journal.read().state
    owner = [*state.owners.values()][-1]
    assert (owner.is_character, state.controller(owner.handle)) == (is_character, None)
    assert [descriptor.kind for descriptor in state.sheet(owner.handle).descriptors.values()] == [kind]
    assert topics(journal)[:2] == ["owner_entered", "level_declared"]


def test_names_declared_on_the_spot_are_never_completed():
    journal = at_the_quay("""
        test Iara.Rem=Ruim vs Ruim dice 0000
        expect level Iara.Remo Bom
        test Iara.Remo=Bom vs Ruim dice 0000
        expect refused test Gua.Luta=Ruim vs Ruim dice 0000
        character Gua
        test Gua.Luta=Ruim vs Ruim dice 0000
        expect level Guarda.Luta Razoável
    """)
    assert owners(journal)[-1] == "Gua"
