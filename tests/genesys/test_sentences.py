"""What the table reads, and how a Portuguese level agrees with its noun."""

import pytest

from answers import error_of
from genesys.quay import at_the_quay, told
from genesys_journal import Voice


def test_a_test_is_told_with_its_arithmetic_in_both_languages():
    journal = at_the_quay("t Iara.Corrida Boa e Velocidade +0-0 -- foge")
    assert told(journal) == [
        "Iara evokes Velocidade (+3): Corrida Mediocre → Good",
        "Ana pays 1 PCN (evocation)",
        "Iara tests Corrida Good [+ 0 - 0] → Good against Good: succeeds (foge)",
    ]
    assert told(journal, "pt-BR") == [
        "Iara evoca Velocidade (+3): Corrida Medíocre → Boa",
        "Ana paga 1 PCN (evocação)",
        "Iara testa Corrida Boa [+ 0 - 0] → Boa contra Boa: consegue (foge)",
    ]


@pytest.mark.parametrize(
    "agreeing",
    [
        "Direção Boa, Vigor Bom, Reflexos Bons, Armas de Fogo Boas, Carisma Bom, Saúde Boa, Agilidade Boa",
        "Blindagem Boa, Recursos Bons, Alcance Bom, Rapidez Boa, Investigações Boas, Mira Boa, Poder Bom",
        "Estirpe Boa, Análise Boa, Hipnose Boa, Moral Boa, Visão Boa, Religião Boa, Precisão Boa",
        "Artes Marciais Boas, Primeiros Socorros Bons, Leis Boas, Animais Bons, Status Bom, Xadrez Bom",
    ],
)
def test_a_level_agrees_with_a_name_that_was_declared_without_a_gender(agreeing):
    journal = at_the_quay()
    for item in agreeing.split(", "):
        journal.record(f"minutia Lama: {item.rpartition(' ')[0]} Good")
        assert told(journal, "pt-BR") == [f"Lama tem {item}"]


def test_the_tables_own_adjective_wins_and_is_remembered():
    journal = at_the_quay("skill Téo: Krav Maga Boa\nskill Téo: Krav Maga Ruim\nmodify Ana Téo.Krav Small")
    assert told(journal, "pt-BR")[0] == "Ana modifica Krav Maga de Téo para Pequena"


@pytest.mark.parametrize(
    ("before", "line", "words"),
    [
        (
            "",
            "e Iara.Corrida com Velocidade +4",
            "Velocidade está 3 níveis acima de Corrida, então +4 é demais",
        ),
        ("dano Iara Bom", "absorver Iara com Luta -3", "Luta está 2 níveis abaixo de um dano Bom"),
        ("dano Iara Bom", "consequência Iara: Reflexos -4", "Com Reflexos Ruins, dá para perder 3 níveis"),
        ("", "marcar Iara Bom", "não tem a Etapa Boa"),
        ("", "modificar Ana Iara.Reflexos Ruim", "Iara já tem Reflexos Ruins"),
    ],
)
def test_refusals_agree_too(before, line, words):
    assert words in error_of(at_the_quay(before), line).explain("pt-BR")


def test_a_defeat_lists_the_ways_to_stand_cheapest_first():
    receipt = at_the_quay().record("damage Iara Excepcional")
    assert [Voice("en", receipt.step.after).text(notice) for notice in receipt.notices] == [
        "To stay standing, Iara must bring the hit down to Fair. Ana has 3 PCNs:",
        "1 PCN: consequence Iara: Velocidade -4",
        "1 PCN: absorb Iara with Reflexos",
        "4 PCNs (not enough in hand): absorb Iara to Fair",
    ]


def test_an_element_is_kept_from_breaking_rather_than_standing():
    journal = at_the_quay("element Canoa of Iara: Casco Ruim\ntrack Canoa.Estado from Casco")
    receipt = journal.record("damage Canoa Medíocre")
    assert [Voice("en", receipt.step.after).text(notice) for notice in receipt.notices] == [
        "For Canoa not to break, the hit must come down to Poor. Ana has 3 PCNs:",
        "1 PCN: absorb Canoa to Poor",
    ]


def test_armour_is_saved_at_its_wearers_cost():
    journal = at_the_quay("element Gibão of Iara: Couro Ruim\ntrack Gibão.Costura from Couro shields Iara")
    receipt = journal.record("damage Iara Lendário")
    heading, cheapest, *_ = (Voice("en", receipt.step.after).text(notice) for notice in receipt.notices)
    assert heading.startswith("For Gibão not to break")
    assert cheapest == "1 PCN: consequence Iara: Velocidade -7"
    journal.record_all("consequence Iara: Velocidade -7\nexpect marks Gibão Ruim\nexpect standing Gibão")
