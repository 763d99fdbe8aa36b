from collections import Counter
from random import Random

import pytest

from answers import error_of, key_of, pointed_at, sentences, step_of
from genesys_journal.core.dice import no_dice
from genesys_journal.games.savage_worlds.cards import FULL_DECK, JOKER
from genesys_journal.games.savage_worlds.deck import DeckShuffled, Drawing
from properties.random_games import play, seeds
from savage_worlds.mountain_road import cast, chase, dealt

OUT = "savage-worlds.refusal.out."


def luck(seed):
    chance = Random(seed)
    return lambda sides: chance.randint(1, sides)


def cards_of(step):
    return [card.written() for event in step.events if isinstance(event, Drawing) for card in event.cards]


@pytest.mark.parametrize(
    ("typed", "card"),
    [
        *(
            (typed, "K♠")
            for typed in ("K♠", "KS", "ks", "K ♠", "K♠\ufe0f", "K espadas", "rei de espadas", "KE")
        ),
        *((typed, "10♥") for typed in ("10 copas", "10H", "TH", "ten of hearts", "10copas")),
        *((typed, "A♠") for typed in ("AS", "ás de espadas", "A spades")),
        *((typed, "Joker") for typed in ("curinga", "Coringa", "joker", "🃏")),
        ("ás paus", "A♣"),
        ("dama de ouros", "Q♦"),
        ("7C", "7♣"),
    ],
)
def test_a_card_is_typed_as_people_would(typed, card):
    assert cards_of(cast().record(f"draw Ana {typed}").step) == [card]


@pytest.mark.parametrize(("typed", "fault"), [("11S", "11S"), ("K", "K"), ("KX", "KX"), ("K♠ Rei 9♠", "Rei")])
def test_what_is_no_card_is_pointed_at(typed, fault):
    error = error_of(cast(), f"draw Ana {typed}")
    assert (error.message.key, pointed_at(error)) == ("savage-worlds.notation.not_a_card", fault)


def test_the_whole_deck_comes_once_before_it_runs_out():
    journal = cast("draw K♠ Joker 2♦", luck(1))
    drawn = ["K♠", "Joker", "2♦"] + [
        card for _ in range(51) for card in cards_of(journal.record("draw").step)
    ]
    assert Counter(drawn) == Counter(card.written() for card in FULL_DECK)
    assert (
        sentences(journal.record("draw K♠").step)[0] == "The deck has run out, so the discards are shuffled"
    )


def test_a_deck_that_runs_out_in_a_deal_leaves_the_hands_on_the_table():
    rest = " ".join(card.written() for card in FULL_DECK[1:-2])
    journal = chase(f"draw {rest}\nround Ana Joker, Rui Joker, Gil 2♣\ndraw 5♠\nexpect deck 50")
    assert key_of(journal, "draw 2♣") == OUT + "held"
    assert sentences(journal.record("ruling round Ana 5♠").step)[0].startswith("A Joker came up")


def test_a_hand_cannot_take_more_than_the_deck():
    everything = " ".join(card.written() for card in FULL_DECK)
    assert key_of(chase(), f"ruling round Ana {everything}, Rui") == "savage-worlds.refusal.no_cards_left"


def test_no_ruling_lets_a_card_come_twice():
    journal = dealt("K♠", "9♠", "2♦")
    assert key_of(journal, "ruling round Ana 9♠") == OUT + "drawn"
    assert key_of(journal, "ruling round Ana 3♠, Rui 3♠") == OUT + "held"
    assert key_of(journal, "draw Joker Joker Joker") == OUT + "jokers"


def test_a_joker_brings_a_shuffle_only_after_the_round():
    dealt("Joker", "9♠", "2♦", "expect deck 51\nexpect refused draw 9♠\nround Ana 9♠\nexpect deck 53")


def test_a_shuffle_returns_this_rounds_cards_when_it_ends():
    dealt("K♠", "9♠", "2♦", "draw 3♠\nshuffle\nexpect deck 51\nexpect refused draw K♠\nround Ana K♠")


def test_no_correction_lets_a_card_come_twice():
    journal = dealt("K♠", "9♠", "2♦", "round Ana 3♠, Rui 4♠, Gil 5♠\nshuffle\nround Ana K♠")
    assert key_of(journal, "amend 10 round Gil 5♠") == "refusal.would_be_refused"
    assert key_of(journal, "undo 12") == "refusal.has_dependents"
    journal = dealt("Joker", "9♠", "2♦", "round Ana 9♠")
    assert key_of(journal, "amend 10 round Ana K♠") == "refusal.would_be_refused"
    journal = cast("draw K♠\nundo 9\ndraw K♠")
    assert key_of(journal, "undo 10") == "refusal.has_dependents"


def test_corrections_draw_and_roll_nothing():
    journal = chase("round\ndraw\ntest Ana.Driving", luck(3))
    first, loose = cards_of(step_of(journal, 10)), cards_of(step_of(journal, 11))
    journal.dice = no_dice
    for line in (
        "10 round none",
        "10 round",
        "11 draw Rui",
        "12 test Ana.Driving +1",
        "8 npc Gil: Driving d8",
    ):
        journal.record(f"amend {line}")
    assert (cards_of(step_of(journal, 10)), cards_of(step_of(journal, 11))) == (first, loose)
    faster = (
        "amend 9 chase Ana.Driving speed 300, Bia with Ana vs Rui.Driving speed 100, Gil.Driving speed 80"
    )
    assert key_of(journal, faster) == "refusal.would_be_refused"


def test_amending_one_hand_leaves_the_others():
    journal = dealt("K♠", "9♠", "2♦", dice=no_dice)
    journal.record("amend 10 round Rui A♥")
    journal.record("amend 7 npc Rui: Driving d8")
    assert cards_of(step_of(journal, 10)) == ["A♥", "K♠", "2♦"]


def test_the_next_card_is_chosen_only_when_it_is_drawn():
    def next_card(face):
        return cards_of(cast("draw K♠ 2♣", lambda sides: face).record("draw").step)[0]

    assert [next_card(face) for face in (1, 2, 52)] == ["2♦", "2♥", "Joker"]


def test_secret_draws_have_a_deck_of_their_own():
    journal = chase("draw 3♠\nsecret draw K♠ 3♠ Joker\nround Ana K♠\nsecret draw Rui 9♠\nexpect deck 52")
    assert key_of(journal, "secret draw K♠") == OUT + "drawn"
    assert [runner.owner.name for runner in journal.read().state.order] == ["Ana", "Bia"]
    for line in ("secret shuffle", "secret draw K♠", "reveal s2", "draw Rui 9♠", "expect deck 51"):
        journal.record(line)
    assert sentences(step_of(journal, 12, "players")) == [
        "The Mesa reveals that Rui had drawn 9♠ from the secret deck"
    ]


@pytest.mark.parametrize("seed", seeds())
def test_no_corrected_random_game_repeats_a_card_between_shuffles(seed):
    seen = {False: Counter(), True: Counter()}
    for step in play("savage-worlds", seed).journal.read().steps():
        for event in () if step.is_correction else step.events:
            cards = seen[step.number.startswith("s")]
            if isinstance(event, DeckShuffled):
                cards.clear()
            elif isinstance(event, Drawing):
                cards.update(event.cards)
                assert all(times <= 1 + (card == JOKER) for card, times in cards.items()), step.line


def test_a_draw_that_is_no_hand_says_so_to_somebody_in_the_chase():
    journal = dealt("K♠", "9♠", "2♦")
    assert [notice.key for notice in journal.record("draw Ana 3♠").notices] == ["savage-worlds.notice.loose"]
    journal.record("expect card Ana K♠")
