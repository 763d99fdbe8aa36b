"""Experience Predicates."""

from genesys.quay import at_the_quay, topics


def test_it_starts_at_one_deepens_for_a_pcn_and_is_used_like_any_predicate():
    at_the_quay("""
        experience Iara: "Venceu a enchente"
        expect relevance Iara.enchente 1
        expect pcn Ana 3
        expect refused evoke Iara.Remo with enchente +2
        deepen Iara.enchente
        evoke Iara.Remo with enchente +2
        expect level Iara.Remo Excepcional
        expect pcn Ana 1
    """)


def test_consolidating_raises_a_descriptor_for_good_and_strikes_out_at_zero():
    journal = at_the_quay("""
        experience Iara: "Venceu a enchente" |2|
        consolidate Iara.enchente into Remo
        scene A ponte
        consolidate Iara.enchente into Força
        expect level Iara.Remo Grande
        expect level Iara.Interagir Bom
        expect relevance Iara.enchente 0
        expect pcn Ana 1
        expect refused deepen Iara.enchente
        expect refused consolidate Iara.enchente into Luta
    """)
    assert topics(journal) == ["experience_consolidated", "pcn_transferred", "descriptor_raised"]


def test_an_attribute_rises_directly_only_without_qualia():
    at_the_quay("""
        attribute Iara: Pensar Ruim
        experience Iara: "Leu os mapas" 2
        consolidate Iara.mapas into Pensar
        expect level Iara.Pensar Medíocre
        expect refused consolidate Iara.mapas into Existir
    """)


def test_the_mesas_characters_grow_for_nothing():
    journal = at_the_quay('experience Guarda: "Anos de ronda"\ndeepen Guarda.ronda')
    assert topics(journal) == ["experience_deepened"]
