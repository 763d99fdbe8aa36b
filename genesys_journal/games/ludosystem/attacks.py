"""An attack and its damage. The attack stays open until it misses, is avoided, or its damage is settled."""

from collections.abc import Callable
from dataclasses import replace
from typing import ClassVar

from genesys_journal.core import Event, GameWord, Handle, Message, Name, Part, Refused, is_secret
from genesys_journal.games import Command
from genesys_journal.games.common import OwnerEvent
from genesys_journal.notation import ON, Reader
from .challenges import MOST_SUCCESSES, SUCCESSES
from .clauses import AIDS, ND, Asked, accept_difficulty, accept_preset
from .efforts import LOST, RollEvent, judge
from .health import measure
from .initiative import ActionTaken, take_action
from .pooling import Pooling, check_able
from .sheet import ATTACKS, Preset
from .state import Blow, Grapple, LudoState, LudoTurn

COUNTER = GameWord("counter", "contra-ataque")


class AttackMade(RollEvent):
    topic = "ludosystem.attack_made.v1"
    touches = ("target",)
    kind: str
    target: Handle
    weapon: Part | None
    vehicle: Handle | None
    successes: int
    """How many a grapple needs."""
    is_counter: bool

    def apply(self, state: LudoState) -> None:
        super().apply(state)
        who = self.effort.who
        entry = state.entry
        if not is_secret(entry):
            state.last_attack = () if self.is_counter else (who.id, self.target.id)
        if self.outcome not in LOST and (self.outcome is None or not self.successes):
            state.blows[entry] = Blow(
                entry,
                self.kind,
                who,
                self.target,
                self.effort.total,
                self.weapon,
                self.vehicle,
                self.successes,
            )

    def implies(self, following: Event) -> bool:
        return isinstance(following, ActionTaken)

    def action(self) -> Message:
        how = Message(f"ludosystem.event.attack.{self.kind}", weapon=self.weapon, vehicle=self.vehicle)
        return self._says("counter" if self.is_counter else "first", who=self.effort.who, how=how)


class BlowEvent(Event):
    touches: ClassVar[tuple[str, ...]] = ("attack",)
    returns_to = ("attack",)
    attack: str
    """The number of the entry that made the attack."""
    attacker: Handle
    target: Handle


class DamageRolled(BlowEvent, RollEvent):
    topic = "ludosystem.damage_rolled.v1"

    def apply(self, state: LudoState) -> None:
        RollEvent.apply(self, state)
        if blow := state.blows.get(self.attack):
            state.blows[self.attack] = replace(blow, damage=max(self.effort.total, 0))


class GrappleScored(Event):
    """A grapple is a complex test: so many exchanges won within one turn hold the other fast."""

    topic = "ludosystem.grapple_scored.v1"
    attacker: Handle
    target: Handle
    needed: int
    wins: int
    losses: int

    def apply(self, state: LudoState) -> None:
        key = f"{self.attacker.id}/{self.target.id}"
        state.grapples[key] = Grapple(self.needed, self.wins, self.losses)
        if max(self.wins, self.losses) >= self.needed:
            del state.grapples[key]

    def keeps_secret(self) -> bool:
        return is_secret(self.attacker.id) or is_secret(self.target.id)


class HoldChanged(OwnerEvent):
    topic = "ludosystem.hold_changed.v1"
    holder: Handle | None

    def apply(self, state: LudoState) -> None:
        state.change_condition(self.owner, held_by=self.holder, held_in_secret_by="")

    def sentence(self) -> Message:
        return self._says("held" if self.holder else "freed")


def gain_ground(turn: LudoTurn, attacker: Handle, target: Handle, needed: int, *, won: bool | None) -> None:
    """Whoever has the successes first settles it. A held attacker who does breaks free. None is a tie."""
    so_far = turn.state.grapple(attacker.id, target.id) or Grapple(needed, 0, 0)
    wins = so_far.wins + (won is True)
    losses = so_far.losses + (won is False)
    turn.emit(GrappleScored(attacker=attacker, target=target, needed=needed, wins=wins, losses=losses))
    if wins >= needed and turn.state.condition(attacker.id).held_by == target:
        turn.emit(HoldChanged(owner=attacker, holder=None))
    elif wins >= needed:
        turn.emit(HoldChanged(owner=target, holder=attacker))


def open_blow(turn: LudoTurn, fits: Callable[[Blow], bool]) -> Blow | None:
    blows = (blow for blow in reversed(turn.state.blows.values()) if turn.is_mine(blow.entry))
    return next(filter(fits, blows), None)


_KINDS = "|".join(ATTACKS)


class Attack(Command):
    verb = GameWord("attack", "ataque", "a")
    asks = (
        f"<who:character!> [~. <skill:/skill>] <manner:{_KINDS}> on <victim:owner> [^vs {ND}] [^successes "
        f"<successes:1..10>] [~counter] {AIDS} [-- <intent:text>]"
    )

    def __init__(self, line: Reader) -> None:
        self.asked = Asked(line)
        self.kind: Preset = accept_preset(line, ATTACKS) or line.fail()
        target: Name | None = None
        self.difficulty: int | None = None
        self.successes = 0
        self.is_counter = False
        while True:
            if not target and line.accept(ON):
                target = line.owner()
            elif not self.difficulty and (difficulty := accept_difficulty(line)):
                self.difficulty = difficulty
            elif not self.kind.damage and not self.successes and line.accept(SUCCESSES):
                self.successes = line.number(1, MOST_SUCCESSES)
            elif line.accept(COUNTER):
                self.is_counter = True
            elif not self.asked.accept_clause(line):
                break
        self.target = target or line.fail(ON)
        self.intent = line.free_text()

    def decide(self, turn: LudoTurn) -> None:
        pooling = Pooling(turn, self.asked, "attack")
        span = self.asked.who.span
        kind = self.kind
        who = turn.character(self.asked.who).handle
        target = turn.owner(self.target).handle
        if who == target:
            raise Refused("refusal.named_twice", self.target.span, name=who)
        if kind.from_vehicle and not pooling.vehicle:
            raise Refused("ludosystem.refusal.needs_vehicle", span)
        check_able(turn, who, span)
        vehicle = pooling.vehicle.handle if pooling.vehicle else None
        if vehicle:
            check_able(turn, vehicle, span)
        weapon = None
        if kind.damage:
            measure(turn.state, target, "health")
        if kind.damage and kind.damage.item:
            weapon = pooling.checked_items(kind.damage)[0].part
            pooling.items = []
        grapple = None if kind.damage else turn.state.grapple(who.id, target.id)
        if self.is_counter and not turn.secret and turn.state.last_attack != (target.id, who.id):
            turn.soft("ludosystem.refusal.nothing_to_counter", span, owner=who, target=target)
        successes = 0 if kind.damage else self.successes or (grapple.needed if grapple else 1)
        effort = pooling.roll(kind.recipe)
        outcome = judge(turn.state, effort.total, self.difficulty) if self.difficulty else None
        turn.emit(
            AttackMade(
                effort=effort,
                against=self.difficulty,
                outcome=outcome,
                intent=self.intent,
                kind=kind.word.english,
                target=target,
                weapon=weapon,
                vehicle=vehicle,
                successes=successes,
                is_counter=self.is_counter,
            )
        )
        if not self.is_counter and not grapple:
            take_action(turn, who, "full", span)
        if successes and outcome:
            gain_ground(turn, who, target, successes, won=outcome not in LOST)


class Damage(Command):
    verb = GameWord("damage", "dano")
    asks = f"<who:character!> [~. <skill:/skill>] {AIDS} [-- <intent:text>]"

    def __init__(self, line: Reader) -> None:
        self.asked = Asked(line).read_clauses(line)
        self.intent = line.free_text()

    def decide(self, turn: LudoTurn) -> None:
        pooling = Pooling(turn, self.asked, "damage")
        state = turn.state
        who = pooling.owner.handle
        blow = open_blow(turn, lambda b: b.attacker == who and b.damage is None and not b.successes)
        if not blow or not (recipe := ATTACKS[blow.kind].damage):
            raise Refused("ludosystem.refusal.no_damage_due", self.asked.who.span, owner=who)
        pooling.vehicle = pooling.vehicle or (state.owners.get(blow.vehicle.id) if blow.vehicle else None)
        if blow.weapon and not pooling.items and state.holds(blow.weapon):
            pooling.items = [state.trait(blow.weapon)]
        turn.emit(
            DamageRolled(
                attack=blow.entry,
                attacker=who,
                target=blow.target,
                effort=pooling.roll(recipe),
                intent=self.intent,
            )
        )
