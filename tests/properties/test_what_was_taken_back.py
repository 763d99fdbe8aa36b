"""Players can read no word that was taken back, in any view or at any moment. The Mesa keeps them all."""

import re
from itertools import count
from random import Random

import pytest

from genesys_journal import Journal, Transfer, export_jsonl
from genesys_journal.core.dice import Throw
from genesys_journal.core.messages import LANGUAGES
from genesys_journal.core.names import is_secret
from genesys_journal.core.registry import GAMES
from properties.outputs import printed, questions
from properties.random_games import Typed, playing, seeds
from properties.typist import Typist


def markers(text):
    return set(re.findall(r"qz\d+x", text.lower()))


@pytest.fixture(scope="module", params=[(game, seed) for game in GAMES for seed in seeds()], ids=str)
def marked(request):
    """A game in which each text and new name is a word of its own, and the words that no longer stand."""
    (game, seed), numbers, journal = request.param, count(), Journal.in_memory()
    with pytest.MonkeyPatch.context() as patch:
        for slot in ("text", "person", "new_owner"):
            patch.setattr(Typist, slot, lambda self: f"Qz{next(numbers)}x")
        typed = list(playing(journal, game, seed, lines=120))
    chance = Random(seed)
    for step in chance.sample(list(journal.read("players").steps())[1:], 8):
        correction = f"undo {step.number} cascade", f"amend {step.number} note Qz{next(numbers)}x"
        typed.append(Typed.into(journal, chance.choice(correction)))
    steps = [step for step in journal.read().steps() if not is_secret(step.number)]
    undone = {step.events[0].entry for step in steps if step.is_correction}
    standing = [
        step.line + repr(step.events) * step.line.startswith(("rev", "ruling rev"))
        for step in steps
        if not step.is_struck and not (step.is_correction and step.number in undone)
        if not (step.is_correction and step.events[0].topic == "core.entry_amended.v1")
    ]
    gone = markers(" ".join(it.line for it in typed if it.number)) - markers(" ".join(standing))
    assert gone
    return journal, gone, chance


def test_no_step_or_state_of_the_players_holds_a_word_that_was_taken_back(marked):
    journal, gone, chance = marked
    entries = journal.read().entries
    for at in (None, *chance.sample(range(1, entries), 4)):
        moment = journal.read("players", at)
        held = [moment.state, [moment.events_at(place) for place in range(1, moment.length + 1)]]
        for step in moment.steps():
            held += [step, step.as_seen()] if at is None else [step.line, step.events, step.superseded]
        assert not markers(repr(held)) & gone, at


def test_nothing_that_is_printed_for_players_holds_one(marked):
    journal, gone, chance = marked
    for at in (None, str(chance.randrange(1, journal.read().entries))):
        for command, arguments in (*questions(journal, "players", chance), ("search", {"words": ["qz"]})):
            asked = command, "players", chance.choice(LANGUAGES), chance.random() < 0.5, at
            assert not markers(" ".join(printed(journal, *asked, **arguments))) & gone, asked


def test_the_mesa_keeps_every_word(marked):
    journal, gone, _ = marked
    stored = markers(b"".join(export_jsonl(journal)).decode())
    assert gone <= stored
    steps = journal.read().steps()
    assert gone <= markers(repr([(step.line, step.events, step.superseded) for step in steps]))


def test_players_still_see_the_points_and_dice_of_every_version(marked):
    def moved(step):
        return [
            [
                [(e.currency, e.amount) for e in old.events if isinstance(e, Transfer)],
                [throw for e in old.events for throw in e.mentions(Throw)],
            ]
            for old in step.superseded
        ]

    known = (step for step in marked[0].read().steps() if not is_secret(step.number))
    assert list(map(moved, marked[0].read("players").steps())) == list(map(moved, known))


def test_as_recorded_the_balances_are_those_that_each_answer_gave(played):
    def held(state):
        holders = (holder for holder in state.account_holders() if not is_secret(holder.id))
        return {(h.name, unit): state.balance(h, unit) for h in holders for unit in state.currencies}

    answers = {typed.number: typed.answer.step for typed in played.accepted}
    # A remedy has no answer of its own.
    for step in (it for it in played.journal.read().steps() if it.number in answers):
        assert held(step.as_seen().after) == held(answers[step.number].after), step.number
    for step in (it for it in played.journal.read("players").steps() if it.number in answers):
        seen, given = held(step.as_seen().after), held(answers[step.number].after)
        assert all(seen[account] == given[account] for account in seen.keys() & given.keys()), step.number
