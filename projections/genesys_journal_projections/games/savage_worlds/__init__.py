"""How the Savage Worlds chase reads: on a sheet, and in the replay, the recap and the statistics."""

from collections.abc import Iterator
from dataclasses import replace

from genesys_journal import Event, Handle, Message, Step
from genesys_journal.core import Json, Owner
from genesys_journal.games.savage_worlds import chase, hooks, manoeuvres
from genesys_journal.games.savage_worlds.actions import DroppedBack, TestMade, TestRevealed, TurnPassed
from genesys_journal.games.savage_worlds.cards import JOKER
from genesys_journal.games.savage_worlds.declaring import Recovered, Shaken
from genesys_journal.games.savage_worlds.efforts import Effort, RollEvent
from genesys_journal.games.savage_worlds.rounds import CardKept, HandDealt, RoundStarted
from genesys_journal.games.savage_worlds.state import Runner, SavageState, zone_in_words
from genesys_journal_projections.common import Beat, Revision, Weight, one_or_many, remark_of
from genesys_journal_projections.common.view import Reading, Role, Usage
from genesys_journal_projections.games import sheetkit


def readings(state: SavageState, owner: Owner) -> list[Reading]:
    return [*_conditions(state, owner.handle), *sheetkit.readings(state, owner)]


def glances(state: SavageState) -> dict[str, list[Reading]]:
    rows = sheetkit.glances(state)
    for key in state.runners | state.shaken:
        rows[key] = [*_conditions(state, state.owners[key].handle), *rows.get(key, [])]
    return rows


def _conditions(state: SavageState, owner: Handle) -> Iterator[Reading]:
    conditions: dict[str, object] = {}
    if runner := state.runners.get(owner.id):
        yield _place(runner, state.driver_of(runner))
        conditions = {"delayed": runner.is_delayed, "delayed_next": runner.will_be_delayed}
        conditions["fleeing"] = runner.flight
    conditions["shaken"] = owner.id in state.shaken
    for name in filter(conditions.get, conditions):
        key = f"savage-worlds.sheet.condition.{name}"
        yield Reading(key, None, Message(key), data={"kind": name}, is_vital=True)


def _place(runner: Runner, driver: Runner) -> Reading:
    card = driver.card
    key = f"savage-worlds.sheet.place.{'dealt' if card else 'waiting'}"
    value = Message(key, card=card, zone=zone_in_words(driver.zone), driver=runner.driver)
    data: Json = {"kind": "chase", "side": runner.side}
    data |= {"card": card and card.written(), "zone": card and driver.zone}
    return Reading("savage-worlds.sheet.chase", None, value, data=data, is_calm=True, is_vital=True)


def _told(key: str, /, **params: object) -> Message:
    return Message(f"savage-worlds.story.{key}", **params)


def beats(step: Step) -> Iterator[Beat | Revision]:
    yield from sheetkit.beats(step)
    remark = remark_of(step)
    for event in step.events:
        name = event.topic.split(".")[1]
        if isinstance(event, RollEvent):
            yield _roll(event, name)
        elif isinstance(event, TestRevealed):
            outcome = "success" if event.success else "failure"
            yield Beat(_told(f"revealed.{outcome}", who=event.who, trait=event.trait, intent=event.intent))
        elif isinstance(event, chase.ChaseLeft | manoeuvres.FlightStopped):
            yield Beat(_told(name, remark=remark), Weight.TURN, event.owner)
        elif isinstance(event, DroppedBack | Shaken | Recovered):
            yield Beat(_told(name, remark=remark if event is step.events[0] else ""), subject=event.owner)
        elif isinstance(event, TurnPassed) and remark:
            yield Beat(_told("deed", text=remark), subject=event.owner)
        elif isinstance(event, HandDealt) and event.kept == JOKER:
            yield Beat(_told("joker"), subject=event.who, key=_joker_key(event.who, step))
        elif isinstance(event, CardKept):
            # A Joker that is given up for another card opens nothing.
            weight = Weight.DETAIL if event.card == JOKER else Weight.ROUTINE
            yield Revision(_joker_key(event.owner, step), weight=weight)
        else:
            yield from _course(event, remark, step)


def _joker_key(who: Handle, step: Step) -> str:
    """A hand is known by its holder and by its cards."""
    assert isinstance(step.after, SavageState)
    runner = step.after.runners.get(who.id)
    return f"joker {who.id} {runner and runner.choices}"


def _roll(event: RollEvent, name: str) -> Beat:
    outcome = "success" if event.success else "failure"
    kind = event.kind if isinstance(event, TestMade) else name
    kind = {"action": "test", "melee": "attack", "ranged": "attack"}.get(kind, kind)
    target = getattr(event, "target", None)
    message = _told(f"{kind}.{outcome}", trait=event.effort.trait, target=target, intent=event.intent)
    turns = event.success and kind in ("forced", "flight_attempted", "flight_opposed")
    return Beat(message, Weight.TURN if turns else Weight.DETAIL, event.owner)


def _course(event: Event, remark: str, step: Step) -> Iterator[Beat]:
    """How the chase starts, grows and ends."""
    if isinstance(event, chase.ChaseStarted):
        first, second = ([e.owner for e in event.entrants if e.side == side] for side in (1, 2))
        yield Beat(_told("started", first=first, second=second, remark=remark), Weight.LASTING)
    elif isinstance(event, chase.ChaseJoined):
        assert isinstance(step.before, SavageState)
        who = event.entrant.owner
        if who.id not in step.before.runners:
            yield Beat(_told("joined", remark=remark), Weight.TURN, who)
        elif remark:
            yield Beat(_told("deed", text=remark), subject=who)
    elif isinstance(event, chase.Escaped):
        gone = [event.owner, *event.passengers]
        yield Beat(_told(f"escaped.{one_or_many(gone)}", who=gone), Weight.FATEFUL)
    elif isinstance(event, chase.ChaseEnded):
        winners = list(event.winners)
        remark = "" if isinstance(step.events[0], chase.ChaseLeft | chase.ChaseJoined) else remark
        if winners:
            yield Beat(_told(f"won.{one_or_many(winners)}", who=winners, remark=remark), Weight.FATEFUL)
        else:
            yield Beat(_told("over", remark=remark), Weight.TURN)


def role(step: Step) -> Role:
    if any(isinstance(event, RoundStarted) for event in step.events):
        return "opens"
    if isinstance(first := step.events[0], manoeuvres.FlightOpposed | HandDealt | CardKept):
        return "answers"
    return "opens" if isinstance(first, RollEvent) else sheetkit.role(step)


def usage(event: Event) -> Iterator[Usage]:
    for effort in event.mentions(Effort):
        for index, throw in enumerate(effort.throws):
            yield Usage(effort.trait.owner, None if index else effort.trait, throw)


VIEW = replace(
    sheetkit.VIEW,
    readings=readings,
    glances=glances,
    in_force=hooks.in_force,
    role=role,
    beats=beats,
    usage=usage,
)
