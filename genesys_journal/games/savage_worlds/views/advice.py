"""Whose turn it is, what the table is waiting for, and what to type next."""

from __future__ import annotations

from collections.abc import Sequence

from genesys_journal.games.savage_worlds.model.runners import Chase, Runner
from genesys_journal.games.savage_worlds.model.state import SavageState
from genesys_journal.games.savage_worlds.rules.efforts import RollEvent
from genesys_journal.games.savage_worlds.subjects.actions import TurnPassed
from genesys_journal.games.savage_worlds.subjects.chase import ChaseJoined, ChaseStarted
from genesys_journal.games.savage_worlds.subjects.escapes import FlightAttempted
from genesys_journal.games.savage_worlds.subjects.hands import HandDealt
from genesys_journal.language import Message
from genesys_journal.model.events import Event


def still_to_act(chase: Chase) -> list[Runner]:
    """In order, without those who were passed over."""
    reached = min((chase.height_of(r) for r in chase.order if r.has_acted), default=None)
    return [r for r in chase.order if not r.has_acted and (reached is None or chase.height_of(r) <= reached)]


def awaiting(state: SavageState) -> list[Message]:
    if not (chase := state.chase):
        return []
    if not chase.round:
        return [Message("savage-worlds.notice.first_round")]
    found = [_turns(chase)]
    for runner in chase.order:
        if runner.flight:
            found.append(
                Message("savage-worlds.notice.fleeing", owner=runner.owner, total=runner.flight.total)
            )
        if runner.owes_complication:
            found.append(Message("savage-worlds.notice.club", owner=runner.owner, card=runner.card))
    return found


def _turns(chase: Chase) -> Message:
    if undealt := [runner.owner for runner in chase.drivers if not runner.card]:
        return Message("savage-worlds.notice.to_draw", round=chase.round, names=undealt)
    turns = [_turn(chase, runner) for runner in still_to_act(chase)]
    return Message(
        f"savage-worlds.notice.{'to_act' if turns else 'all_acted'}", round=chase.round, turns=turns
    )


def _turn(chase: Chase, runner: Runner) -> Message:
    return Message("savage-worlds.notice.turn", owner=runner.owner, card=chase.driver_of(runner).card)


def turn_order(state: SavageState) -> list[Message]:
    return [_turn(state.chase, runner) for runner in state.chase.order] if state.chase else []


def in_force(state: SavageState) -> list[Message]:
    return [Message("savage-worlds.notice.deck", left=len(state.table_deck.left))] if state.chase else []


def advice(state: SavageState, events: Sequence[Event]) -> list[Message]:
    if not (chase := state.chase):
        return []
    found = [_turns(chase)] if any(isinstance(event, HandDealt) for event in events) else []
    for event in events:
        if isinstance(event, ChaseStarted | ChaseJoined):
            found += _unknown_speeds(chase)
            found += [] if chase.round else [Message("savage-worlds.notice.first_round")]
        if isinstance(event, FlightAttempted) and event.success:
            found.append(Message("savage-worlds.notice.may_oppose", total=event.effort.total))
        if isinstance(event, RollEvent | TurnPassed):
            runner = chase.runner(event.owner)
            if runner and runner.has_acted and runner.owes_complication:
                found.append(Message("savage-worlds.notice.club", owner=runner.owner, card=runner.card))
    return found


def _unknown_speeds(chase: Chase) -> list[Message]:
    entrants = [runner.entrant for runner in chase.drivers]
    driving = {entrant.side for entrant in entrants if not entrant.on_foot}
    unknown = [entrant.owner for entrant in entrants if not entrant.speed and driving - {entrant.side}]
    return [Message("savage-worlds.notice.no_speed", names=unknown)] if unknown else []
