"""Who can stop an escape."""

from savage_worlds.mountain_road import dealt


def test_forcing_from_the_retaguarda_has_its_usual_effects_and_stops_no_escape():
    dealt("K♠", "9♠", "2♦", """flee Ana dice 7 1
        ruling force Rui dice 9 vs Ana dice 2 1
        expect shaken Ana
        expect fleeing Ana
        round
        expect escaped Ana""")  # fmt: skip
