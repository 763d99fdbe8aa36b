"""Tests of the manoeuvre trait: Forçar, and a Club's complication."""

from __future__ import annotations

from genesys_journal.errors import Refused, Span
from genesys_journal.games.savage_worlds.model.runners import Runner
from genesys_journal.games.savage_worlds.model.sheet import ACE, ACROBAT, TRAIT
from genesys_journal.games.savage_worlds.model.state import SavageState, SavageTurn
from genesys_journal.games.savage_worlds.notation.clauses import RollClause
from genesys_journal.games.savage_worlds.rules.efforts import (
    PENALTY,
    Effort,
    Modifier,
    RollEvent,
    effort,
    judged,
    raises,
)
from genesys_journal.games.savage_worlds.rules.lookup import (
    card_of,
    check_drives,
    find_trait,
    public_chase,
    runner_named,
)
from genesys_journal.games.savage_worlds.subjects.actions import against_card, check_same_zone, check_turn
from genesys_journal.games.savage_worlds.subjects.shaken import Shaken
from genesys_journal.language import Message
from genesys_journal.model.events import Event
from genesys_journal.model.names import Handle, Part
from genesys_journal.notation.command import Command
from genesys_journal.notation.keywords import ON, VS, GameWord
from genesys_journal.notation.reader import Reader, Ref


class ComplicationFaced(RollEvent):
    topic = "savage-worlds.complication_faced.v1"

    def apply(self, state: SavageState) -> None:
        super().apply(state)
        state.change(self.owner, has_acted=True, faced_complication=True)
        if not self.success:
            state.change(self.owner, will_be_delayed=True)


class Forced(RollEvent):
    topic = "savage-worlds.forced.v1"
    target: Handle
    resistance: Effort

    def apply(self, state: SavageState) -> None:
        super().apply(state)
        state.change(self.owner, has_acted=True)
        if self.success:
            state.change(self.target, will_be_delayed=True)

    def working(self) -> Message:
        return Message(
            "savage-worlds.event.working", effort=self.effort, against=self.resistance, result=self.result()
        )


class FlightStopped(Event):
    """By Forçar."""

    topic = "savage-worlds.flight_stopped.v1"
    owner: Handle

    def apply(self, state: SavageState) -> None:
        state.change(self.owner, flight=None)


class Manoeuvrer:
    """A name, for the trait that it runs with, or a REF for another."""

    def __init__(self, line: Reader) -> None:
        self.who = line.owner_or_ref(TRAIT)
        self.name = self.who.owner if isinstance(self.who, Ref) else self.who
        self.span = self.name.span
        self.roll = RollClause(line).read(line)

    def runner(self, turn: SavageTurn) -> Runner:
        public_chase(turn)
        runner = runner_named(turn, self.name)
        card_of(turn.state, runner, self.span)
        return runner

    def trait(self, turn: SavageTurn, runner: Runner) -> Part:
        if isinstance(self.who, Ref):
            return find_trait(turn, self.who)
        if not (trait := runner.entrant.trait) or not turn.state.stat(runner.owner, trait):
            raise Refused("savage-worlds.refusal.no_manoeuvre_trait", self.span, owner=runner.owner)
        return trait


def check_opponents(actor: Runner, target: Runner, span: Span) -> None:
    if actor.entrant.side == target.entrant.side:
        raise Refused("savage-worlds.refusal.same_side", span, owner=actor.owner, target=target.owner)


class Complication(Command):
    verb = GameWord("complication", "contratempo")

    def __init__(self, line: Reader) -> None:
        self.who = Manoeuvrer(line)
        self.intent = line.free_text()

    def decide(self, turn: SavageTurn) -> None:
        runner, span = self.who.runner(turn), self.who.span
        check_drives(runner, span)
        if runner.faced_complication:
            turn.soft("savage-worlds.refusal.complication_faced", span, owner=runner.owner)
        elif not runner.owes_complication:
            turn.soft("savage-worlds.refusal.no_club", span, owner=runner.owner, card=runner.card)
        is_spared = turn.state.has(runner.owner, ACROBAT if runner.entrant.on_foot else ACE)
        penalty = [] if is_spared else [Modifier("complication", PENALTY)]
        made = effort(turn, self.who.trait(turn, runner), self.who.roll, penalty)
        turn.emit(ComplicationFaced(**judged(made), intent=self.intent))


class Force(Command):
    verb = GameWord("force", "forçar")

    def __init__(self, line: Reader) -> None:
        self.who = Manoeuvrer(line)
        line.require(VS, ON)
        self.target = Manoeuvrer(line)
        self.intent = line.free_text()

    def decide(self, turn: SavageTurn) -> None:
        actor, target, span = self.who.runner(turn), self.target.runner(turn), self.target.span
        check_opponents(actor, target, span)
        check_drives(target, span)
        check_turn(turn, actor, self.who.span)
        check_same_zone(turn, actor, target, span)
        penalty = against_card(turn.state, actor, target, span)
        made = effort(turn, self.who.trait(turn, actor), self.who.roll, penalty)
        resistance = effort(turn, self.target.trait(turn, target), self.target.roll, side=1)
        forced = Forced(
            effort=made,
            target=target.owner,
            resistance=resistance,
            against=resistance.total,
            success=made.total > resistance.total,
            raises=raises(made.total, resistance.total),
            intent=self.intent,
        )
        turn.emit(forced)
        if forced.raises:
            turn.emit(Shaken(owner=target.owner))
        if forced.success and target.flight and turn.state.running.driver_of(actor).zone == "front":
            turn.emit(FlightStopped(owner=target.owner))


VERBS = (Force, Complication)
