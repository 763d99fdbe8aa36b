"""An attack and its answers. It stays open until it misses, is avoided, or its damage is settled.

An active defence meets the attack's roll, and a passive one its damage.
"""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any, ClassVar

from genesys_journal.core import Event, GameWord, Handle, Keyword, Message, Name, Part, Refused, is_secret
from genesys_journal.games import Command
from genesys_journal.games.common import OwnerCommand, OwnerEvent
from genesys_journal.notation import ON, VS, Reader
from .challenges import MOST_SUCCESSES, SUCCESSES
from .declaring import ItemRuined
from .efforts import LOST, ROLL, WON, Asked, Read, RollEvent, judged
from .health import measure, wound
from .initiative import ActionTaken, take_action
from .pooling import Pooling, check_able
from .sheet import ATTACKS, DEFENCES, ND, Preset, accept_preset, read_difficulty
from .state import Blow, Grapple, LudoState, LudoTurn, Stage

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
                "grapple" if self.successes else "defence",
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


def _about(blow: Blow) -> dict[str, Any]:
    """The fields of a `BlowEvent`."""
    return {"attack": blow.entry, "attacker": blow.attacker, "target": blow.target}


class DamageRolled(BlowEvent, RollEvent):
    topic = "ludosystem.damage_rolled.v1"

    def apply(self, state: LudoState) -> None:
        if blow := state.blows.get(self.attack):
            state.blows[self.attack] = replace(blow, awaits="absorption", damage=max(self.effort.total, 0))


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


def open_blow(turn: LudoTurn, who: Name, sides: Sequence[Handle], *stages: Stage) -> Blow:
    """The latest at one of these stages. Damage is the attacker's to roll, and the rest the target's."""
    for blow in reversed(turn.state.blows.values()):
        side = blow.attacker if "damage" in stages else blow.target
        if turn.is_mine(blow.entry) and blow.awaits in stages and side in sides:
            return blow
    raise Refused(f"ludosystem.refusal.nothing_awaits.{stages[0]}", who.span, owner=turn.owner(who).handle)


class Attack(Command):
    verb = GameWord("attack", "ataque", "a")
    asks = (
        f"<who:character!> [~. <skill:/skill>] <manner:{'|'.join(ATTACKS)}> on <victim:owner> [^vs {ND}] "
        f"[^successes <successes:1..10>] [~counter] {ROLL}"
    )

    def __init__(self, line: Reader) -> None:
        self.asked = Asked(line)
        self.kind: Preset = accept_preset(line, ATTACKS) or line.fail()
        own: dict[Keyword, Read] = {ON: Reader.owner, VS: read_difficulty}
        if not self.kind.damage:
            own[SUCCESSES] = lambda line: line.number(1, MOST_SUCCESSES)
        said = self.asked.read_clauses(line, own | {COUNTER: lambda line: None}).said
        self.target: Name = said.get(ON) or line.fail(ON)
        self.is_counter = COUNTER in said
        self.intent = line.free_text()

    def decide(self, turn: LudoTurn) -> None:
        pooling = Pooling(turn, self.asked, "attack")
        span = pooling.span
        kind = self.kind
        who = turn.character(self.asked.who).handle
        target = turn.owner(self.target).handle
        turn.check_named_once(target, self.target.span, who)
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
        successes = 0 if kind.damage else self.asked.said.get(SUCCESSES, grapple.needed if grapple else 1)
        attack = AttackMade(
            **judged(turn.state, pooling.roll(kind.recipe), self.asked.said.get(VS)),
            intent=self.intent,
            kind=kind.word.english,
            target=target,
            weapon=weapon,
            vehicle=vehicle,
            successes=successes,
            is_counter=self.is_counter,
        )
        turn.emit(attack)
        if not self.is_counter and not grapple:
            take_action(turn, who, "full", span)
        if successes and attack.outcome:
            gain_ground(turn, who, target, successes, won=attack.outcome not in LOST)


class Damage(Command):
    verb = GameWord("damage", "dano")
    asks = f"<who:character!> [~. <skill:/skill>] {ROLL}"

    def __init__(self, line: Reader) -> None:
        self.asked = Asked(line).read_clauses(line)
        self.intent = line.free_text()

    def decide(self, turn: LudoTurn) -> None:
        pooling = Pooling(turn, self.asked, "damage")
        state = turn.state
        blow = open_blow(turn, self.asked.who, [pooling.who], "damage", "defence")
        recipe = ATTACKS[blow.kind].damage
        assert recipe
        pooling.vehicle = pooling.vehicle or (state.owners.get(blow.vehicle.id) if blow.vehicle else None)
        if blow.weapon and not pooling.items and state.has(blow.weapon.owner, blow.weapon):
            pooling.items = [state.trait(blow.weapon)]
        turn.emit(DamageRolled(**_about(blow), effort=pooling.roll(recipe), intent=self.intent))


class DefenceMade(BlowEvent, RollEvent):
    topic = "ludosystem.defence_made.v1"
    kind: str
    damage_follows: bool

    def apply(self, state: LudoState) -> None:
        if self.damage_follows and (blow := state.blows.get(self.attack)):
            state.blows[self.attack] = replace(blow, awaits="damage")
        else:
            state.blows.pop(self.attack, None)

    def action(self) -> Message:
        return self._says(self.kind, who=self.effort.who)


class HitTaken(BlowEvent):
    topic = "ludosystem.hit_taken.v1"
    damage: int

    def apply(self, state: LudoState) -> None:
        state.blows.pop(self.attack, None)


class Defend(Command):
    verb = GameWord("defend", "defesa", "d")
    asks = f"<who:owner!> [~. <skill:/skill>] <manner:{'|'.join(DEFENCES)}> {ROLL}"

    def __init__(self, line: Reader) -> None:
        self.asked = Asked(line)
        self.kind: Preset = accept_preset(line, DEFENCES) or line.fail()
        self.asked.read_clauses(line)
        self.intent = line.free_text()

    def decide(self, turn: LudoTurn) -> None:
        pooling = Pooling(turn, self.asked, "defence" if self.kind.is_active else "absorption")
        targets = [owner.handle for owner in (pooling.owner, pooling.vehicle) if owner]
        defend = self._avoid if self.kind.is_active else self._absorb
        defend(turn, pooling, targets)

    def _avoid(self, turn: LudoTurn, pooling: Pooling, targets: list[Handle]) -> None:
        kind = self.kind
        blow = open_blow(turn, self.asked.who, targets, "defence", "grapple")
        for target in targets:
            check_able(turn, target, pooling.span)
        effort = pooling.roll(kind.recipe)
        roll = judged(turn.state, effort, blow.total, opposed=True)
        outcome = roll["outcome"]
        follows = outcome in LOST and not kind.has_contact and not blow.successes
        self._record(turn, blow, **roll, damage_follows=follows)
        if blow.successes:
            won = None if outcome == "tie" else outcome in LOST
            gain_ground(turn, blow.attacker, blow.target, blow.successes, won=won)
        elif kind.has_contact and outcome in LOST:
            wound(turn, blow.target, blow.total - effort.total)
        elif kind.has_contact and outcome in WON and ATTACKS[blow.kind].is_unarmed:
            wound(turn, blow.attacker, effort.total - blow.total)

    def _absorb(self, turn: LudoTurn, pooling: Pooling, targets: list[Handle]) -> None:
        blow = open_blow(turn, self.asked.who, targets, "absorption")
        effort = pooling.roll(self.kind.recipe)
        left = max(blow.damage - max(effort.total, 0), 0)
        outcome = "failure" if left else "success"
        self._record(turn, blow, effort=effort, against=blow.damage, outcome=outcome, damage_follows=False)
        if left and self.kind.recipe.item:
            turn.emit(ItemRuined(part=pooling.items[0].part))
        wound(turn, blow.target, left)

    def _record(self, turn: LudoTurn, blow: Blow, **fields: Any) -> None:
        turn.emit(DefenceMade(**_about(blow), intent=self.intent, kind=self.kind.word.english, **fields))


class Take(OwnerCommand):
    verb = GameWord("take", "sofrer")
    asks = "<who:owner!>"

    def decide(self, turn: LudoTurn) -> None:
        who = turn.owner(self.who).handle
        blow = open_blow(turn, self.who, [who], "absorption", "grapple")
        turn.emit(HitTaken(**_about(blow), damage=blow.damage))
        wound(turn, who, blow.damage)
        if blow.successes:
            gain_ground(turn, blow.attacker, who, blow.successes, won=True)


class Release(OwnerCommand):
    verb = GameWord("release", "soltar")

    def decide(self, turn: LudoTurn) -> None:
        who = turn.owner(self.who).handle
        if not turn.state.condition(who.id).held_by:
            raise Refused("ludosystem.refusal.not_held", self.who.span, owner=who)
        turn.emit(HoldChanged(owner=who, holder=None))
