"""Whose turn it is, what the table is waiting for, and what to type next."""

from __future__ import annotations

from collections.abc import Sequence

from genesys_journal.games.game_3det.model.state import VictoryState
from genesys_journal.games.game_3det.subjects.combat import AdvantageUsed, AttackMade, DefenceMade
from genesys_journal.games.game_3det.subjects.initiative import InitiativeRolled, TurnPassed
from genesys_journal.language import Message
from genesys_journal.model.events import Event
from genesys_journal.model.names import is_secret
from genesys_journal.notation.keywords import quote


def turn_order(state: VictoryState) -> list[Message]:
    """The secret characters' own order follows the public one."""
    return [*_places(state, secret=False), *_places(state, secret=True)]


def _places(state: VictoryState, *, secret: bool) -> list[Message]:
    return [
        Message(
            "3det.sheet.place",
            who=one.who,
            total=one.rank[0],
            defeated=state.is_defeated(one.who),
            secret=secret,
        )
        for one in state.order(secret=secret)
    ]


def awaiting(state: VictoryState) -> list[Message]:
    return [*_waiting(state, secret=False), *_waiting(state, secret=True)]


def advice(state: VictoryState, events: Sequence[Event]) -> list[Message]:
    kinds = (InitiativeRolled, AttackMade, DefenceMade, AdvantageUsed, TurnPassed)
    if not any(isinstance(event, kinds) for event in events):
        return []
    secret = is_secret(state.entry)
    order = Message("3det.sheet.order", order=_places(state, secret=secret))
    return [*[order] * isinstance(events[0], InitiativeRolled), *_waiting(state, secret=secret)]


def _waiting(state: VictoryState, *, secret: bool) -> list[Message]:
    if blows := [blow for blow in state.blows if is_secret(blow.entry) == secret]:
        return [
            Message("3det.sheet.awaits.defence", it=b, name=quote(state.name_of(b.target))) for b in blows
        ]
    order = state.order(secret=secret)
    if owing := [one.who for one in order if state.owes_a_roll(one)]:
        return [Message("3det.sheet.awaits.tie", who=owing)]
    first = state.next_to_act(secret=secret)
    return [Message("3det.sheet.awaits.turn", who=first.who, round=first.turns + 1)] if first else []
