"""Whose turn it is, what the table is waiting for, and what to type next."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from genesys_journal.games.ludosystem.model.state import LudoState
from genesys_journal.games.ludosystem.subjects.attacks import AttackMade, BlowEvent
from genesys_journal.games.ludosystem.subjects.conditions import InitiativeGiven
from genesys_journal.games.ludosystem.subjects.health import FateChanged
from genesys_journal.games.ludosystem.subjects.initiative import InitiativeRolled, TurnBegan, TurnPassed
from genesys_journal.language import Message
from genesys_journal.model.events import Event
from genesys_journal.notation.keywords import quote


def awaiting(state: LudoState) -> list[Message]:
    waits = [Message(f"ludosystem.notice.awaits.{blow.awaits}", blow=blow) for blow in state.blows.values()]
    return waits + [
        Message("ludosystem.notice.awaits.death_test", owner=state.owners[owner].handle)
        for owner in state.conditions.keys_labelled("dying")
    ]


def turn_order(state: LudoState) -> list[Message]:
    return [
        Message("ludosystem.notice.place", owner=state.owners[owner].handle, total=state.initiative[owner])
        for owner in state.order
    ]


def in_force(state: LudoState, order: Sequence[Message] = ()) -> list[Message]:
    due = state.owners[state.due].handle if state.due else None
    return [Message("ludosystem.notice.order", turn=state.turn, order=order, due=due)] * state.is_in_combat


def advice(state: LudoState, events: Sequence[Event]) -> list[Message]:
    return list(dict.fromkeys(message for event in events for message in _advice(state, event)))


def _advice(state: LudoState, event: Event) -> Iterator[Message]:
    if isinstance(event, InitiativeRolled | InitiativeGiven | TurnBegan | TurnPassed):
        yield from in_force(state, turn_order(state))
    elif isinstance(event, FateChanged) and event.fate in ("dying", "slain"):
        yield Message(f"ludosystem.notice.next.{event.fate}", name=quote(state.name_of(event.owner)))
    elif isinstance(event, AttackMade | BlowEvent) and (
        blow := state.blows.get(event.attack if isinstance(event, BlowEvent) else state.entry)
    ):
        attacker, target = (quote(state.name_of(who)) for who in (blow.attacker, blow.target))
        yield Message(f"ludosystem.notice.next.{blow.awaits}", attacker=attacker, target=target)
