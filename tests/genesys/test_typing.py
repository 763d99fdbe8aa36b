"""Clauses in any order, either language, and lines typed in a hurry."""

from itertools import permutations

import pytest

from genesys.quay import CAST, at_the_quay, latest
from playing import play

SETUP = """
track Iara.Travessia stages Rio 3
experience Iara: "Venceu a enchente"
create Beto event "A maré sobe"
contest Ana, Caio
attack Guarda.Luta on Iara vs Ruim dice 0000
damage Téo Grande
"""


def events_of(line):
    return latest(play(line, after=CAST + SETUP)).events


@pytest.mark.parametrize(
    ("head", "clauses"),
    [
        ("test Iara.Corrida", ["vs Boa", "evoke Velocidade +1", "on Travessia", "dice +0-+"]),
        ("t Iara.Corrida", ["boa", "c Reflexos", "-000"]),
        ("test Iara.Corrida", ["auto", "on Travessia"]),
        ("compel Iara.Remo with Reflexos", ["-1", "by Beto", "pay", "reward Caio"]),
        ("attack Iara.Luta", ["on Guarda", "vs Ruim", "damage Força", "dice 0000"]),
        ("attack Iara.Luta on Guarda vs Ruim 0000", ["direct", "bypass", "evoke Filha +1"]),
        ("defend Iara.Esquiva", ["vs +1", "evoke Filha +1", "+000"]),
        ("oppose Iara.Luta 0000 vs Guarda.Luta", ["compel Guarda.Força", "dice -1"]),
        ("track Iara.Couraça from Força", ["steps 2", "shields Vitalidade", "resource"]),
        ("track Iara.Aulas stages Uma 1, Outra 2", ["any-order", "trains Remo"]),
    ],
)
def test_optional_clauses_come_in_any_order(head, clauses):
    first, *others = (events_of(" ".join((head, *order))) for order in permutations(clauses))
    assert others == [first] * len(others)


@pytest.mark.parametrize(
    ("typed", "in_full"),
    [
        ("t iara.rem raz +0-+", "test Iara.Remo vs Fair dice +0-+"),
        ("T IARA.REM EXC ---- — foge", "test Iara.Remo vs Exceptional dice ---- -- foge"),
        ("teste iara.rem contra boa dados −1", "test Iara.Remo vs Good dice -1"),
        ("t iara.rem boa dados + 0 - +", "test Iara.Remo vs Good dice +0-+"),
        (
            "t iara.cor gra e vel +2 c ref -000",
            "test Iara.Corrida vs Great evoke Vel +2 compel Ref dice -000",
        ),
        ("t iara.lut dec e “filha do rio” +1 +000", "test Iara.Luta vs Decent evoke Filha +1 dice +000"),
        ("t iara.rem impossivel na trav", "test Iara.Remo impossible on Travessia"),
        ("t cão.Faro=med rui 0000", 'test "cão".Faro=Medíocre vs Ruim dice 0000'),
        ("opor iara.lut 0000 contra gua.lut +000", "oppose Iara.Luta dice 0000 vs Guarda.Luta dice +000"),
        ("e iara.cor com vel gratis", "evoke Iara.Corrida with Velocidade free"),
        ("c gua.lut com lama.fir pela ana ganhar", "compel Guarda.Luta with Lama.Firmeza by Ana gain"),
        ("c iara.rem com ref por caio premio ana", "compel Iara.Remo with Reflexos by Caio reward Ana"),
        (
            "a iara.lut no gua rui dano med direto 0000",
            "a Iara.Luta on Guarda Poor damage Mediocre direct 0000",
        ),
        ("d iara.esq contra -1 0000", "defend Iara.Esquiva vs Mediocre dice 0000"),
        ("sofrer iara", "take Iara"),
        ("dano iara, gua ruim atravessa", "damage Iara.Vitalidade, Guarda.Saúde Poor bypass"),
        ("absorver teo pra dec", "absorb Téo to Decent"),
        ('consequencia teo: "Galo" (1) na luta, esc –1', 'consequence Téo: "Galo" |1| on Luta, Escalada -1'),
        ("dano iara e gua ruim", "damage Iara, Guarda Poor"),
        (
            'consequencia teo: "Galo" 1 na luta e "Corte" 1 na esc',
            'consequence Téo: "Galo" 1 on Luta, "Corte" 1 on Escalada',
        ),
        ("descanso 14 dias", "rest 2 weeks"),
        ("insistir", "insist on 18"),
        ("desistir em 18", "withdraw"),
        ("vetar", "veto"),
        ("criar ana evento “Chove” classe épica", 'create Ana event "Chove" class Extreme'),
        ('criar ana predicado teo: "Deve" 1', 'create Ana predicate Téo: "Deve" |1|'),
        ('aceitar caio evento "Chove"', 'accept Caio event "Chove"'),
        ("consolidar iara.ench no remo", "consolidate Iara.Venceu into Remo"),
        ("aprofundar iara.ench", "deepen Iara.Venceu"),
        ("marcar iara.trav", "mark Iara.Travessia Rio"),
        ("trilha iara.Mana de forca passos 2 recurso", "track Iara.Mana from Força steps 2 resource"),
        ('predicado teo: "Órfão" 2 historico', 'predicate Téo: "Órfão" |2| historical'),
        ("espelho iara.rem como Deriva", "mirror Iara.Remo as Deriva"),
        ("reanimar teo", "revive Téo"),
    ],
)
def test_a_hurried_line_means_the_same_as_the_full_one(typed, in_full):
    assert events_of(typed) == events_of(in_full)


@pytest.mark.parametrize(
    ("line", "notices"),
    [
        ("skill Iara: Nado Bom Pesca Ruim", ["level_inside_name"]),
        ("skill Iara: Nado Bom e Pesca Ruim", ["level_inside_name"]),
        ("skill Iara: Nado Bom; Pesca Ruim", ["level_inside_name"]),
        ("counter Iara: Balas 6 e Moedas 3", ["level_inside_name"]),
        ("counter Iara: Balas calibre 38 6", []),
        ("skill Iara: Escudo Grande Ruim, Bom Senso Bom", []),
        ("minutia Iara: Saúde Boa", ["no_longer_a_quale"]),
        ("quale Iara existir: Saúde Boa", []),
    ],
)
def test_a_likely_slip_is_recorded_and_pointed_out(line, notices):
    receipt = at_the_quay().record(line)
    assert [notice.key for notice in receipt.notices] == [f"genesys.notice.{key}" for key in notices]
