"""Leads a newcomer from an empty journal to a first roll, one line at a time."""

from __future__ import annotations

from typing import NamedTuple

from genesys_journal.language import Message
from genesys_journal.model.state import State
from genesys_journal.notation.keywords import quote
from genesys_journal.table.rolling import DiceRolled
from genesys_journal.timeline.steps import Step


class Lesson(NamedTuple):
    ask: Message
    line: Message


def next_lesson(state: State) -> Lesson:
    """It follows from the state, so the lines may come in any order, or be undone."""
    if not state.players:
        return Lesson(Message("play.guide.players.ask"), Message("play.guide.players.line"))
    played = next((owner for owner in state.owners.values() if owner.is_character and owner.keeper), None)
    if played is None:
        name = next(iter(state.players.values())).name
        ask = Message("play.guide.character.ask", player=name)
        return Lesson(ask, Message("play.guide.character.line", player=quote(name)))
    if not state.sessions:
        return Lesson(Message("play.guide.session.ask"), Message("play.guide.session.line"))
    ask = Message("play.guide.roll.ask", character=played.name)
    return Lesson(ask, state.game.suggestions.first_roll(quote(played.name)))


def is_a_roll(step: Step) -> bool:
    usage = step.after.game.usage
    return any(
        isinstance(event, DiceRolled) or any(used.throw for used in usage(event)) for event in step.events
    )
