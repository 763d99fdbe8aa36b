"""Whatever a game comes to can be said, in both languages."""

import re
from random import Random

from genesys_journal import LineError, Voice
from genesys_journal.core.messages import LANGUAGES
from genesys_journal.games.game import game_of
from genesys_journal_cli.terminal.render.telling import receipt_lines
from genesys_journal_projections.common.view import view_of
from properties.outputs import printed, questions

PYTHON_SHOWING = re.compile(r"\b[A-Z]\w+\(\w+=|Message\(|Keyword\(| object at |\bNone\b|\bTrue\b|\bFalse\b")


def assert_reads_well(text):
    assert text.strip()
    assert not PYTHON_SHOWING.search(text), text


def test_every_answer_can_be_said(played):
    for language in LANGUAGES:
        for typed in played.typed:
            if isinstance(error := typed.answer, LineError):
                assert_reads_well(error.explain(language))
                assert_reads_well(Voice(language, error.state).text(error.mesa_hint or "no hint"))
                assert 1 <= error.column <= len(error.line) + 1
            elif receipt := typed.answer:
                state = receipt.step.after
                voice, sentences = Voice(language, state), [event.sentence() for event in receipt.step.events]
                for message in (*sentences, *receipt.notices, *game_of(state).awaiting(state)):
                    assert_reads_well(voice.text(message))
                assert list(receipt_lines(receipt, voice))


def test_every_sheet_can_be_said(played):
    for typed in played.accepted[played.seed % 5 :: 5]:
        state = played.journal.read(at=typed.number).state
        readings = [row for owner in state.owners.values() for row in view_of(state).readings(state, owner)]
        for voice in (Voice(language, state) for language in LANGUAGES):
            for row in readings:
                assert_reads_well(voice.text([voice.say(row.section), row.part, row.value, *row.notes]))


def test_every_command_can_tell_the_mesa_the_game(played):
    chance = Random(played.seed)
    for command, arguments in questions(played.journal, "mesa", chance):
        for language, as_json in zip(chance.sample(LANGUAGES, 2), (False, True), strict=True):
            assert_reads_well(
                "\n".join(printed(played.journal, command, "mesa", language, as_json, **arguments))
            )
