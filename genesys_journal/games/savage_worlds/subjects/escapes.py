"""Fugir, and opposing an escape."""

from __future__ import annotations

from dataclasses import replace

from genesys_journal.errors import Refused
from genesys_journal.games.savage_worlds.model.runners import Flight, Runner
from genesys_journal.games.savage_worlds.model.state import SavageState, SavageTurn
from genesys_journal.games.savage_worlds.rules.efforts import RollEvent, effort, judged
from genesys_journal.games.savage_worlds.rules.lookup import check_drives, runner_named
from genesys_journal.games.savage_worlds.subjects.actions import against_card, check_turn
from genesys_journal.games.savage_worlds.subjects.manoeuvres import Manoeuvrer, check_opponents
from genesys_journal.model.names import Handle
from genesys_journal.notation.command import Command
from genesys_journal.notation.keywords import ON, VS, GameWord, quote
from genesys_journal.notation.reader import Reader


class FlightAttempted(RollEvent):
    topic = "savage-worlds.flight_attempted.v1"

    def apply(self, state: SavageState) -> None:
        super().apply(state)
        state.change(self.owner, has_acted=True, flight=Flight(self.effort.total) if self.success else None)


class FlightOpposed(RollEvent):
    topic = "savage-worlds.flight_opposed.v1"
    target: Handle

    def apply(self, state: SavageState) -> None:
        super().apply(state)
        runner = state.running.runner(self.target)
        if runner and (flight := runner.flight):
            opposed = replace(flight, opposed_by=(*flight.opposed_by, self.owner))
            state.change(self.target, flight=None if self.success else opposed)


class Flee(Command):
    verb = GameWord("flee", "fugir")

    def __init__(self, line: Reader) -> None:
        self.who = Manoeuvrer(line)
        self.intent = line.free_text()

    def decide(self, turn: SavageTurn) -> None:
        runner, span = self.who.runner(turn), self.who.span
        check_drives(runner, span)
        if runner.flight:
            raise Refused("savage-worlds.refusal.in_flight", span, owner=runner.owner)
        if runner.zone != "front":
            turn.soft("savage-worlds.refusal.flee_from_behind", span, owner=runner.owner, card=runner.card)
        check_turn(turn, runner, span)
        made = effort(turn, self.who.trait(turn, runner), self.who.roll)
        turn.emit(FlightAttempted(**judged(made), intent=self.intent))


class Oppose(Command):
    verb = GameWord("oppose", "impedir", "opor")

    def __init__(self, line: Reader) -> None:
        self.who = Manoeuvrer(line)
        self.target = line.name("owner") if line.accept(ON, VS) else None
        self.who.roll.read(line)
        self.end = line.here
        self.intent = line.free_text()

    def decide(self, turn: SavageTurn) -> None:
        actor, span = self.who.runner(turn), self.who.span
        target = runner_named(turn, self.target) if self.target else self._only_one_in_flight(turn, actor)
        check_opponents(actor, target, span)
        if (flight := target.flight) is None:
            raise Refused("savage-worlds.refusal.nobody_in_flight", span, owner=actor.owner)
        if actor.owner in flight.opposed_by:
            turn.soft("savage-worlds.refusal.has_opposed", span, owner=actor.owner, target=target.owner)
        penalty = against_card(turn.state, actor, target, span)
        made = effort(turn, self.who.trait(turn, actor), self.who.roll, penalty)
        turn.emit(FlightOpposed(**judged(made, flight.total), target=target.owner, intent=self.intent))

    def _only_one_in_flight(self, turn: SavageTurn, actor: Runner) -> Runner:
        fleeing = [r for r in turn.state.running.order if r.flight and r.entrant.side != actor.entrant.side]
        if not fleeing:
            raise Refused("savage-worlds.refusal.nobody_in_flight", self.who.span, owner=actor.owner)
        if len(fleeing) > 1:
            raise Refused(
                "savage-worlds.refusal.several_in_flight", self.who.span, names=[r.owner for r in fleeing]
            )
        turn.pin(self.end, ON, quote(turn.state.name_of(fleeing[0].owner)))
        return fleeing[0]


VERBS = (Flee, Oppose)
