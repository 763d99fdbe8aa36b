"""Tests of the manoeuvre trait: Forçar, a Club's complication, Fugir and opposing an escape."""

from dataclasses import replace

from genesys_journal.core import GameWord, Handle, Refused, Span
from genesys_journal.games import Command
from genesys_journal.games.common import OwnerEvent
from genesys_journal.notation import ON, VS, Reader, Ref, quote
from .actions import against_card, check_same_zone, check_turn
from .chase import card_of, check_drives, public_runner, runner_named
from .declaring import Shaken
from .efforts import PENALTY, ROLL, Effort, Modifier, RollClause, RollEvent, find_trait, judged
from .state import ACE, ACROBAT, TRAIT, Flight, Runner, SavageState, SavageTurn


class ComplicationFaced(RollEvent):
    topic = "savage-worlds.complication_faced.v1"

    def apply(self, state: SavageState) -> None:
        state.change(self.owner, has_acted=True, faced_complication=True)
        if not self.success:
            state.change(self.owner, will_be_delayed=True)


class Forced(RollEvent):
    topic = "savage-worlds.forced.v1"
    target: Handle
    resistance: Effort

    def apply(self, state: SavageState) -> None:
        state.change(self.owner, has_acted=True)
        if self.success:
            state.change(self.target, will_be_delayed=True)

    def bar(self) -> Effort:
        return self.resistance


class FlightStopped(OwnerEvent):
    """An escape was stopped by Forçar."""

    topic = "savage-worlds.flight_stopped.v1"

    def apply(self, state: SavageState) -> None:
        state.change(self.owner, flight=None)


class Manoeuvrer:
    """Who manoeuvres: `Ana`, with the trait that she entered the chase with, or `Ana.Riding`."""

    def __init__(self, line: Reader) -> None:
        self.who = line.owner_or_ref(TRAIT)
        self.name = self.who.owner if isinstance(self.who, Ref) else self.who
        self.span = self.name.span
        self.roll = RollClause(line)

    def runner(self, turn: SavageTurn) -> Runner:
        runner = public_runner(turn, self.name)
        card_of(turn.state, runner, self.span)
        return runner

    def effort(self, turn: SavageTurn, runner: Runner, modifiers: list[Modifier], side: int = 0) -> Effort:
        trait = find_trait(turn, self.who) if isinstance(self.who, Ref) else runner.trait
        if not trait or not turn.state.stat(runner.owner, trait):
            raise Refused("savage-worlds.refusal.no_manoeuvre_trait", self.span, owner=runner.owner)
        return self.roll.effort(turn, trait, modifiers, side=side)


def check_opponents(actor: Runner, target: Runner, span: Span) -> None:
    if actor.side == target.side:
        raise Refused("savage-worlds.refusal.same_side", span, owner=actor.owner, target=target.owner)


class Force(Command):
    verb = GameWord("force", "forçar")
    asks = f"<who:character!> {ROLL} vs <rival:character> [^<bonus:shift>] [^dice <faces>] [-- <intent:text>]"

    def __init__(self, line: Reader) -> None:
        self.who = Manoeuvrer(line)
        line.require(VS, ON)
        self.target = Manoeuvrer(line)
        self.intent = line.free_text()

    def decide(self, turn: SavageTurn) -> None:
        actor = self.who.runner(turn)
        target = self.target.runner(turn)
        span = self.target.span
        check_opponents(actor, target, span)
        check_drives(target, span)
        check_turn(turn, actor, self.who.span)
        check_same_zone(turn, actor, target, span)
        penalty = against_card(turn.state, actor, target, span)
        made = self.who.effort(turn, actor, penalty)
        resistance = self.target.effort(turn, target, [], side=1)
        roll = judged(made, resistance.total)
        roll["success"] = made.total > resistance.total  # Whoever resists wins a tie.
        forced = Forced(**roll, target=target.owner, resistance=resistance, intent=self.intent)
        turn.emit(forced)
        if forced.raises:
            turn.emit(Shaken(owner=target.owner))
        if forced.success and target.flight and turn.state.driver_of(actor).zone == "front":
            turn.emit(FlightStopped(owner=target.owner))


class _Unopposed(Command):
    asks = f"<who:character!> {ROLL} [-- <intent:text>]"

    def __init__(self, line: Reader) -> None:
        self.who = Manoeuvrer(line)
        self.intent = line.free_text()


class Complication(_Unopposed):
    verb = GameWord("complication", "contratempo")

    def decide(self, turn: SavageTurn) -> None:
        runner = self.who.runner(turn)
        span = self.who.span
        check_drives(runner, span)
        if runner.faced_complication:
            turn.soft("savage-worlds.refusal.complication_faced", span, owner=runner.owner)
        elif not runner.owes_complication:
            turn.soft("savage-worlds.refusal.no_club", span, owner=runner.owner, card=runner.card)
        is_spared = turn.state.has(runner.owner, ACROBAT if runner.on_foot else ACE)
        penalty = [] if is_spared else [Modifier("complication", PENALTY)]
        made = self.who.effort(turn, runner, penalty)
        turn.emit(ComplicationFaced(**judged(made), intent=self.intent))


class FlightAttempted(RollEvent):
    topic = "savage-worlds.flight_attempted.v1"

    def apply(self, state: SavageState) -> None:
        state.change(self.owner, has_acted=True, flight=Flight(self.effort.total) if self.success else None)


class FlightOpposed(RollEvent):
    topic = "savage-worlds.flight_opposed.v1"
    target: Handle

    def apply(self, state: SavageState) -> None:
        if flight := state.runners[self.target.id].flight:
            opposed = replace(flight, opposed_by=(*flight.opposed_by, self.owner))
            state.change(self.target, flight=None if self.success else opposed)


class Flee(_Unopposed):
    verb = GameWord("flee", "fugir")

    def decide(self, turn: SavageTurn) -> None:
        runner = self.who.runner(turn)
        span = self.who.span
        check_drives(runner, span)
        if runner.flight:
            raise Refused("savage-worlds.refusal.in_flight", span, owner=runner.owner)
        if runner.zone != "front":
            turn.soft("savage-worlds.refusal.flee_from_behind", span, owner=runner.owner, card=runner.card)
        check_turn(turn, runner, span)
        made = self.who.effort(turn, runner, [])
        turn.emit(FlightAttempted(**judged(made), intent=self.intent))


class Oppose(Command):
    verb = GameWord("oppose", "impedir", "opor")
    asks = f"<who:character!> [on <victim:character>] {ROLL} [-- <intent:text>]"

    def __init__(self, line: Reader) -> None:
        self.who = Manoeuvrer(line)
        self.target = line.name("owner") if line.accept(ON, VS) else None
        self.who.roll.read(line)
        self.end = line.here
        self.intent = line.free_text()

    def decide(self, turn: SavageTurn) -> None:
        actor = self.who.runner(turn)
        span = self.who.span
        target = runner_named(turn, self.target) if self.target else self._only_one_in_flight(turn, actor)
        check_opponents(actor, target, span)
        if (flight := target.flight) is None:
            raise Refused("savage-worlds.refusal.nobody_in_flight", span, owner=actor.owner)
        if actor.owner in flight.opposed_by:
            turn.soft("savage-worlds.refusal.has_opposed", span, owner=actor.owner, target=target.owner)
        penalty = against_card(turn.state, actor, target, span)
        made = self.who.effort(turn, actor, penalty)
        turn.emit(FlightOpposed(**judged(made, flight.total), target=target.owner, intent=self.intent))

    def _only_one_in_flight(self, turn: SavageTurn, actor: Runner) -> Runner:
        fleeing = [r for r in turn.state.order if r.flight and r.side != actor.side]
        names = [runner.owner for runner in fleeing]
        if not names:
            raise Refused("savage-worlds.refusal.nobody_in_flight", self.who.span, owner=actor.owner)
        if len(names) > 1:
            raise Refused("savage-worlds.refusal.several_in_flight", self.who.span, names=names)
        turn.pin(self.end, ON, quote(turn.state.name_of(names[0])))
        return fleeing[0]
