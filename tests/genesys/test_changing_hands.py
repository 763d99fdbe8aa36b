"""An Element serves whoever holds it now."""

import pytest

from playing import play

TABLE = """
    player Ana, Ben
    character Iara of Ana
    character Bram of Ben
    minutia Iara: Health Fair, Swim Poor
    minutia Bram: Health Fair
    track Iara.Vitality from Health
    track Bram.Life from Health
    element Mail of Iara: Toughness Great
"""


@pytest.mark.parametrize("armour", ["Mail.Wear", "Iara.Wear"])
@pytest.mark.parametrize(
    ("lines", "iara", "bram"),
    [
        ("", "none", "Small"),
        ("give Mail to Bram", "Poor", "none"),
        ("give Mail to Mesa", "Poor", "Small"),
        ("remove Mail", "Poor", "Small"),
        ("defeat Mail", "Poor", "Small"),
        ("give Mail to Mesa\ngive Mail to Bram", "Poor", "none"),
        ("give Mail to Bram\ngive Mail to Iara", "none", "Small"),
        ("give Mail to Bram\nundo", "none", "Small"),
    ],
)
def test_armour_shields_its_holder(armour, lines, iara, bram):
    play(f"""{TABLE}
        track {armour} from Mail.Toughness shields Iara.Vitality
        {lines}
        damage Iara Poor
        damage Bram Small
        expect marks Iara.Vitality {iara}
        expect marks Bram.Life {bram}
    """)


def test_armour_that_breaks_on_its_new_holder_does_not_fell_the_old():
    play(f"""{TABLE}
        track Iara.Wear from Mail.Toughness shields Iara.Vitality
        give Mail to Bram
        damage Bram Legendary
        expect standing Iara
        expect standing Bram
    """)


def test_cover_that_nobody_holds_shields_what_it_names():
    play(f"""{TABLE}
        element Wall: Stone Great
        track Wall.Cracks from Stone shields Bram
        damage Bram Poor
        expect marks Wall.Cracks Poor
    """)


def test_a_use_of_an_element_stops_when_it_is_given_away():
    play(f"""{TABLE}
        evoke Iara.Swim with Mail.Toughness +2
        expect level Iara.Swim Fair
        give Mail to Bram
        expect level Iara.Swim Poor
    """)
