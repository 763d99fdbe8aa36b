"""The chase as sheets and the status show it, and what the table is waiting for."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from genesys_journal import sheetkit
from genesys_journal.games.savage_worlds.actions import Rolled, TurnPassed
from genesys_journal.games.savage_worlds.chase import ChaseJoined, ChaseStarted
from genesys_journal.games.savage_worlds.manoeuvres import FlightAttempted
from genesys_journal.games.savage_worlds.rounds import HandDealt
from genesys_journal.games.savage_worlds.state import SavageState
from genesys_journal.games.savage_worlds.table import Chase, Runner
from genesys_journal.language import Message
from genesys_journal.model.events import Event
from genesys_journal.model.names import Handle, Part
from genesys_journal.model.state import Owner
from genesys_journal.notation.keywords import quote
from genesys_journal.rules.readings import Reading


def readings(state: SavageState, owner: Owner) -> list[Reading]:
    return [*_conditions(state, owner.handle), *sheetkit.readings(state, owner)]


def glances(state: SavageState) -> dict[str, list[Reading]]:
    rows = sheetkit.glances(state)
    runners = [runner.owner.id for runner in state.chase.runners] if state.chase else []
    for key in dict.fromkeys([*runners, *state.shaken]):
        rows[key] = [*_conditions(state, state.owners[key].handle), *rows.get(key, [])]
    return rows


def disclose(state: SavageState, owner: Owner, part: Part | None) -> list[str]:
    if part is None and owner.id in state.shaken:
        return [f"shake {quote(owner.name)}"]
    return sheetkit.disclose(state, owner, part)


def _conditions(state: SavageState, owner: Handle) -> Iterator[Reading]:
    if state.chase and (runner := state.chase.runner(owner)):
        yield _place(state.chase, runner)
        conditions = {
            "delayed": runner.is_delayed,
            "delayed_next": runner.will_be_delayed,
            "fleeing": runner.flight,
        }
        yield from (_condition(name) for name, holds in conditions.items() if holds)
    if owner.id in state.shaken:
        yield _condition("shaken")


def _condition(name: str) -> Reading:
    key = f"savage-worlds.sheet.condition.{name}"
    return Reading(key, None, Message(key), data={"kind": name})


def _place(chase: Chase, runner: Runner) -> Reading:
    driver = chase.driver_of(runner)
    card, zone = driver.card, driver.card and driver.zone
    value = Message(
        f"savage-worlds.sheet.place.{'dealt' if card else 'waiting'}",
        card=card,
        zone=Message(f"savage-worlds.sheet.zone.{driver.zone}"),
        driver=runner.entrant.driver,
    )
    data: dict[str, object] = {
        "kind": "chase",
        "side": runner.entrant.side,
        "card": card and card.written(),
        "zone": zone,
    }
    return Reading("savage-worlds.sheet.chase", None, value, data=data, is_calm=True)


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
        if isinstance(event, Rolled | TurnPassed):
            runner = chase.runner(event.owner)
            if runner and runner.has_acted and runner.owes_complication:
                found.append(Message("savage-worlds.notice.club", owner=runner.owner, card=runner.card))
    return found


def _unknown_speeds(chase: Chase) -> list[Message]:
    entrants = [runner.entrant for runner in chase.drivers]
    driving = {entrant.side for entrant in entrants if not entrant.on_foot}
    unknown = [entrant.owner for entrant in entrants if not entrant.speed and driving - {entrant.side}]
    return [Message("savage-worlds.notice.no_speed", names=unknown)] if unknown else []
