"""Leads a newcomer from an empty journal to a first roll, one line at a time."""

from typing import NamedTuple

from genesys_journal import Message, State, Step
from genesys_journal.games import game_of
from genesys_journal.games.common import DiceRolled
from genesys_journal.notation import quote
from genesys_journal_projections.common import view_of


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
    return Lesson(ask, game_of(state).suggestions.first_roll(quote(played.name)))


def is_a_roll(step: Step) -> bool:
    usage = view_of(step.after).usage
    return any(
        isinstance(event, DiceRolled) or any(used.throw for used in usage(event)) for event in step.events
    )
