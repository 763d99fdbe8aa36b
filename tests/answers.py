"""Short ways for a test to ask a journal what it holds."""

import pytest

from genesys_journal import LineError, Voice
from genesys_journal.core.messages import LANGUAGES


def error_of(journal, line):
    """The error that a line gets, once it is known to have recorded nothing and to speak both languages."""
    before = numbers(journal)
    with pytest.raises(LineError) as caught:
        journal.record(line)
    assert numbers(journal) == before
    assert len({caught.value.explain(language) for language in LANGUAGES}) == len(LANGUAGES)
    return caught.value


def key_of(journal, line):
    return error_of(journal, line).message.key


def pointed_at(error):
    return error.line[error.span.start : error.span.end]


def numbers(journal, view="mesa"):
    return [step.number for step in journal.read(view).steps()]


def standing(journal, view="mesa", at=None):
    """The lines of the corrected story."""
    steps = journal.read(view, at).steps()
    return [step.line for step in steps if not step.is_struck and not step.is_correction]


def step_of(journal, number, view="mesa"):
    return next(journal.read(view).steps_from(str(number)))


def sentences(step, language="en"):
    voice = Voice(language, step.after)
    return [voice.text(event.sentence()) for event in step.events]


def balances(journal, at=None):
    state = journal.read(at=at).state
    return {player.name: state.balance(player.handle) for player in state.players.values()}


def owners(journal, view="mesa"):
    return [owner.name for owner in journal.read(view).state.owners.values()]
