"""What completion, help, the turn order and the sentences say of a game of 3DeT."""

import pytest

from answers import sentences
from game_3det.bridge import at_table
from genesys_journal import Voice
from genesys_journal.games.game import game_of, load_game
from genesys_journal.guidance.completion import complete
from genesys_journal.guidance.reference import look_up


def test_completion_offers_whoever_must_defend():
    state = at_table("attack Luna vs Orc dice 1").read().state
    assert complete("", state)[0].display == "defend"
    assert complete("defend ", state)[0].display == "Orc"
    assert {found.display for found in complete("grant Luna 1 ", state, "pt-BR")} == {"PA", "PM"}
    assert "defend Orc" in Voice(state=state).text(game_of(state).awaiting(state))


@pytest.mark.parametrize("verb", ["grant", "charge", "transfer", "tally"])
@pytest.mark.parametrize(
    ("language", "character", "player"), [("en", "character", "player"), ("pt-BR", "personagem", "jogador")]
)
def test_help_says_that_characters_hold_the_points(verb, language, character, player):
    voice = Voice(language)
    (ours,), (shared,) = (look_up(load_game(game), verb) for game in ("3det", "genesys"))
    assert character.upper() in voice.text(ours.form)
    assert character in voice.text(ours.meaning)
    assert player.upper() not in voice.text(ours.form)
    assert player.upper() in voice.text(shared.form)


def test_the_turn_order_marks_the_fallen_and_shows_secrets_to_the_mesa_alone():
    journal = at_table("""
        secret npc Ghost: P1 H1 R1
        secret initiative Ghost dice 6
        initiative Luna dice 2, Orc dice 5
        damage Orc 15
    """)

    def order(view):
        state = journal.read(view).state
        return Voice().text(game_of(state).turn_order(state), ",")

    assert order("players") == "Orc 6 (defeated), Luna 4"
    assert order("mesa") == "Orc 6 (defeated), Luna 4, Ghost 8 (secret)"
    journal.record_all("scene The tower")
    assert order("mesa") == ""


@pytest.mark.parametrize(
    ("line", "english", "portuguese"),
    [
        ("skill Luna: Fighting", "Luna has Fighting", "Luna tem Luta"),
        ("advantage Luna: Cura 2", "Luna has Cura (2 points)", "Luna tem Cura (2 pontos)"),
        ("disadvantage Luna: Frail 1", "Luna has Frail (-1 point)", "Luna tem Frágil (-1 ponto)"),
        ("attribute Luna: R0", "Luna has Resistance 0", "Luna tem Resistência 0"),
    ],
)
def test_a_price_is_told_as_a_price_and_not_as_a_level(line, english, portuguese):
    step = at_table("").record(line).step
    assert (sentences(step), sentences(step, "pt-BR")) == ([english], [portuguese])
