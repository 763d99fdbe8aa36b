"""The properties say nothing of a verb that is never typed, or an event that never happens."""

from random import Random

import pytest

from genesys.quay import at_the_quay, topics
from genesys_journal import LineError
from genesys_journal.core.events import EVENT_TYPES
from genesys_journal.core.registry import GAMES
from genesys_journal.games.common import NEED_A_CURRENCY
from genesys_journal.games.common.disputes import Tallied
from genesys_journal.games.game import load_game
from genesys_journal.journal.recording.grammar import Public, Ruling, Secret, parse, verbs_of
from properties.genesys_typist import GenesysTypist
from properties.random_games import play, seeds


def strictly(typed):
    """A garbled line may still be understood."""
    notices = typed.answer.notices if typed.answer else ()
    return next((it.params["line"] for it in notices if it.key == "spoken.ask.read_as"), typed.line)


def exercised(played):
    for typed in played.typed:
        if not isinstance(typed.answer, LineError):
            step = typed.answer and typed.answer.step
            line = parse(strictly(typed), step.before if step else played.journal.read().state)
            yield from (type(line.command), *[Ruling] * line.ruling, *[Secret] * line.secret)
            yield from [Public] * line.public
            yield from map(type, step.events if step else ())
    # A player's receipt lacks what only the Mesa is told.
    yield from (type(event) for step in played.journal.read().steps() for event in step.events)


@pytest.mark.parametrize("game", [pytest.param(it, marks=pytest.mark.xdist_group(it)) for it in GAMES])
def test_the_random_games_use_every_verb_and_every_event(game):
    rules = load_game(game)
    unpaid = set() if rules.state.currencies else {*NEED_A_CURRENCY, Tallied}
    missing = set(verbs_of(rules)) | {
        event
        for topic, event in EVENT_TYPES.items()
        if topic.startswith(("core.", f"{game}.")) and event.__module__.startswith("genesys_journal")
    }
    missing -= unpaid
    for seed in range(max(len(seeds()), 60)):
        # First the games that the other tests play too, then games that aim at what those missed.
        wanted = frozenset(kind.verb.english for kind in missing if hasattr(kind, "verb"))
        played = play(game, seed) if seed in seeds() else play(game, seed, wanted=wanted)
        missing -= set(exercised(played))
        if not missing:
            break
    assert sorted(kind.__name__ for kind in missing) == [], (
        "No random line got there. Give the game's typist a form, or a routine, that does."
    )


def test_the_fields_that_an_event_names_hold_ids(played):
    for event in (event for step in played.journal.read().steps() for event in step.events):
        assert isinstance(event.keeps_secret(), bool)
        assert all(isinstance(matter, str) for matter in (*event.recalls(), *event.leaves_open()))


@pytest.mark.parametrize(
    ("described", "form"),
    [
        ("end", ""),
        ("push NAME, … [by PLAYER]", "<owner>[ by <player>]"),
        ("shift [on N] REF up|down LEVEL", "[on <entry>] <part> up/down <level>"),
        ('vow NAME: "TEXT" RELEVÂNCIA', '<owner>: "<text>" 1/2'),
    ],
)
def test_a_verb_without_a_form_is_typed_as_its_help_describes_it(described, form):
    assert GenesysTypist.form_from(described) == form


def test_a_verb_without_a_form_finds_the_one_thing_that_it_is_for(monkeypatch):
    monkeypatch.delitem(GenesysTypist.forms, "deepen")
    journal = at_the_quay('experience Iara: "Enchente"')
    typist = GenesysTypist(load_game("genesys"), Random(0))
    typist.journal, typist.state, typist.is_secret = journal, journal.read().state, False
    journal.record(typist.line("deepen"))
    assert topics(journal)[0] == "experience_deepened"


def test_help_that_the_typist_cannot_follow_asks_for_a_form():
    with pytest.raises(AssertionError, match="give “cast SPELL” a row"):
        GenesysTypist.form_from("cast SPELL")
