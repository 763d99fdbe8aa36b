"""Who can stop an escape."""

from genesys_journal.guidance.completion import complete
from savage_worlds.mountain_road import dealt


def test_forcing_from_the_retaguarda_has_its_usual_effects_and_stops_no_escape():
    dealt("K♠", "9♠", "2♦", """flee Ana dice 7 1
        ruling force Rui dice 9 vs Ana dice 2 1
        expect shaken Ana
        expect fleeing Ana
        round
        expect escaped Ana""")  # fmt: skip


def test_completion_starts_with_those_who_may_oppose_an_escape():
    state = dealt("K♠", "9♠", "2♦", "flee Ana dice 7 1").read().state
    assert complete("o", state)[0].display == "oppose"
    assert {it.display.rstrip(".") for it in complete("oppose ", state)[:2]} == {"Rui", "Gil"}
