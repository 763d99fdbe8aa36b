"""`test`, and what anybody may do in a turn of a chase: drop back, act, attack or pass."""

from typing import Literal

from genesys_journal.core import Event, GameWord, Handle, Keyword, Message, Name, Refused, Span, State
from genesys_journal.core.hidden import PublicOwner, PublicPart, public_owner, public_part
from genesys_journal.games import Command
from genesys_journal.games.common import OwnerCommand, OwnerEvent, any_number
from genesys_journal.notation import ON, VS, Reader
from . import efforts
from .chase import card_of, check_drives, public_runner, runner_named
from .efforts import ROLL, Modifier, RollClause, RollEvent, accept_spaced, find_trait, judged
from .state import TRAIT, Runner, SavageState, SavageTurn, zone_in_words

RANGED = GameWord("ranged", "distância", "à-distância", "at-range")

Kind = Literal["test", "action", "melee", "ranged"]


class TestMade(RollEvent):
    topic = "savage-worlds.test_made.v1"
    kind: Kind
    """A plain test takes nobody's turn."""
    target: Handle | None

    def apply(self, state: SavageState) -> None:
        if self.kind != "test":
            state.change(self.owner, has_acted=True)

    def action(self) -> Message:
        return self._says(self.kind, owner=self.owner, trait=self.effort.trait)

    def result(self) -> Message:
        return self._says("raised" if self.raises else "success" if self.success else "failure")

    def keeps_secret(self) -> bool:
        return self.kind == "test"

    def disclosure(self, today: State) -> Event:
        return TestRevealed(
            who=public_owner(self.owner, today),
            trait=public_part(self.effort.trait, today),
            total=self.effort.total,
            against=self.against,
            success=self.success,
            intent=self.intent,
        )


class TestRevealed(Event):
    """Without the dice, which would tell a trait's size."""

    topic = "savage-worlds.test_revealed.v1"
    who: PublicOwner
    trait: PublicPart
    total: int
    against: int
    success: bool
    intent: str

    def sentence(self) -> Message:
        return self._says("success" if self.success else "failure")


class Test(Command):
    verb = GameWord("test", "teste", "t")
    asks = f"<tested:.{TRAIT}!> [^vs <goal:number>] {ROLL} [-- <intent:text>]"
    words: tuple[Keyword, ...] = (VS,)
    is_an_attack = False

    def __init__(self, line: Reader) -> None:
        self.ref = line.ref(TRAIT)
        self.roll = RollClause(line)
        self.against = efforts.TARGET
        self.ranged = False
        self.target: Name | None = None
        while word := accept_spaced(line, *self.words):
            if word is VS:
                self.against = any_number(line)
            elif word is ON:
                self.target = line.name("owner")
            else:
                self.ranged = True
            self.roll.read(line)
        if self.is_an_attack and self.target is None:
            line.fail(ON)
        self.intent = line.free_text()

    def decide(self, turn: SavageTurn) -> None:
        self._make(turn, "test", None, [])

    def _make(self, turn: SavageTurn, kind: Kind, target: Handle | None, modifiers: list[Modifier]) -> None:
        made = self.roll.effort(turn, find_trait(turn, self.ref), modifiers)
        turn.emit(TestMade(**judged(made, self.against), kind=kind, target=target, intent=self.intent))


class DroppedBack(OwnerEvent):
    topic = "savage-worlds.dropped_back.v1"

    def apply(self, state: SavageState) -> None:
        state.change(self.owner, dropped_back=True)


class TurnPassed(OwnerEvent):
    topic = "savage-worlds.turn_passed.v1"

    def apply(self, state: SavageState) -> None:
        state.change(self.owner, has_acted=True)


def check_turn(turn: SavageTurn, runner: Runner, span: Span) -> None:
    """Whoever is passed over has had their turn, so that not every turn need be typed."""
    state = turn.state
    card = card_of(state, runner, span)
    later = [r for r in state.order if r.has_acted and state.height_of(r) < card.height]
    if runner.has_acted:
        turn.soft("savage-worlds.refusal.has_acted", span, owner=runner.owner, round=state.round)
    elif later:
        other = later[-1].owner
        lower = state.driver_of(later[-1]).card
        turn.soft(
            "savage-worlds.refusal.out_of_turn", span, owner=runner.owner, card=card, other=other, lower=lower
        )


def check_same_zone(turn: SavageTurn, actor: Runner, target: Runner, span: Span) -> None:
    card_of(turn.state, target, span)
    here, there = (zone_in_words(turn.state.driver_of(runner).zone) for runner in (actor, target))
    if here != there:
        who = {"owner": actor.owner, "target": target.owner}
        turn.soft("savage-worlds.refusal.other_zone", span, here=here, there=there, **who)


def against_card(state: SavageState, actor: Runner, target: Runner, span: Span) -> list[Modifier]:
    is_higher = card_of(state, target, span).height > card_of(state, actor, span).height
    if is_higher and target.side != actor.side:
        return [Modifier("higher_card", efforts.PENALTY)]
    return []


class DropBack(OwnerCommand):
    verb = GameWord("drop", "recuar")
    asks = "<who:character!>"

    def decide(self, turn: SavageTurn) -> None:
        runner = public_runner(turn, self.who)
        span = self.who.span
        check_drives(runner, span)
        card = card_of(turn.state, runner, span)
        if runner.zone == "rear":
            raise Refused("savage-worlds.refusal.already_behind", span, owner=runner.owner, card=card)
        if runner.flight:
            raise Refused("savage-worlds.refusal.in_flight", span, owner=runner.owner)
        turn.emit(DroppedBack(owner=runner.owner))


class Act(Test):
    verb = GameWord("act", "agir")
    asks = f"<tested:.{TRAIT}!> [on <victim:owner>] [~ranged] [^vs <goal:number>] {ROLL} [-- <intent:text>]"
    words = (ON, RANGED, VS)

    def decide(self, turn: SavageTurn) -> None:
        actor = public_runner(turn, self.ref.owner)
        check_turn(turn, actor, self.ref.owner.span)
        if self.target is None:
            self._make(turn, "action", None, [])
            return
        target = runner_named(turn, self.target)
        span = self.target.span
        turn.check_named_once(target.owner, span, actor.owner)
        if not self.ranged:
            check_same_zone(turn, actor, target, span)
        attack: Kind = "ranged" if self.ranged else "melee"
        kind = attack if self.is_an_attack else "action"
        self._make(turn, kind, target.owner, against_card(turn.state, actor, target, span))


class Attack(Act):
    verb = GameWord("attack", "ataque", "atacar", "a")
    asks = f"<tested:.{TRAIT}!> on <victim:owner> [ranged] [^vs <goal:number>] {ROLL} [-- <intent:text>]"
    is_an_attack = True


class Pass(OwnerCommand):
    verb = GameWord("pass", "passar")
    asks = "<who:character!> [-- <text>]"

    def decide(self, turn: SavageTurn) -> None:
        runner = public_runner(turn, self.who)
        check_turn(turn, runner, self.who.span)
        turn.emit(TurnPassed(owner=runner.owner))


VERBS = (DropBack, Act, Attack, Pass)
