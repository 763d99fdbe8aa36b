"""Answering an attack. An active defence meets its roll, and a passive one its damage."""

from dataclasses import replace

from genesys_journal.core import GameWord, Message, Refused
from genesys_journal.games import Command
from genesys_journal.games.common import OwnerCommand
from genesys_journal.notation import Reader
from .attacks import BlowEvent, HoldChanged, gain_ground, open_blow
from .clauses import AIDS, Asked, accept_preset
from .declaring import ItemRuined
from .efforts import LOST, WON, Effort, RollEvent, judge
from .health import wound
from .pooling import Pooling, check_able
from .sheet import ATTACKS, DEFENCES, Preset
from .state import Blow, LudoState, LudoTurn, Outcome


class DefenceMade(BlowEvent, RollEvent):
    topic = "ludosystem.defence_made.v1"
    kind: str
    damage_follows: bool

    def apply(self, state: LudoState) -> None:
        RollEvent.apply(self, state)
        if self.damage_follows and (blow := state.blows.get(self.attack)):
            state.blows[self.attack] = replace(blow, is_defended=True)
        else:
            state.blows.pop(self.attack, None)

    def action(self) -> Message:
        return self._says(self.kind, who=self.effort.who)


class HitTaken(BlowEvent):
    topic = "ludosystem.hit_taken.v1"
    damage: int

    def apply(self, state: LudoState) -> None:
        state.blows.pop(self.attack, None)


_KINDS = "|".join(DEFENCES)


class Defend(Command):
    verb = GameWord("defend", "defesa", "d")
    asks = f"<who:owner!> [~. <skill:/skill>] <manner:{_KINDS}> {AIDS} [-- <intent:text>]"

    def __init__(self, line: Reader) -> None:
        self.asked = Asked(line)
        self.kind: Preset = accept_preset(line, DEFENCES) or line.fail()
        self.asked.read_clauses(line)
        self.intent = line.free_text()

    def decide(self, turn: LudoTurn) -> None:
        pooling = Pooling(turn, self.asked, "defence" if self.kind.is_active else "absorption")
        (self._avoid if self.kind.is_active else self._absorb)(turn, pooling)

    def _blow(self, turn: LudoTurn, pooling: Pooling) -> Blow | None:
        targets = [owner.handle for owner in (pooling.owner, pooling.vehicle) if owner]
        if self.kind.is_active:
            return open_blow(turn, lambda b: b.target in targets and b.damage is None and not b.is_defended)
        return open_blow(turn, lambda b: b.target in targets and b.damage is not None)

    def _avoid(self, turn: LudoTurn, pooling: Pooling) -> None:
        kind = self.kind
        who = pooling.owner.handle
        span = self.asked.who.span
        if not (blow := self._blow(turn, pooling)):
            raise Refused("ludosystem.refusal.nothing_to_avoid", span, owner=who)
        check_able(turn, who, span)
        if pooling.vehicle:
            check_able(turn, pooling.vehicle.handle, span)
        effort = pooling.roll(kind.recipe)
        outcome = judge(turn.state, effort.total, blow.total, opposed=True)
        follows = outcome in LOST and not kind.has_contact and not blow.successes
        self._record(turn, blow, effort, blow.total, outcome, damage_follows=follows)
        if blow.successes:
            won = None if outcome == "tie" else outcome in LOST
            gain_ground(turn, blow.attacker, blow.target, blow.successes, won=won)
        elif kind.has_contact and outcome in LOST:
            wound(turn, blow.target, blow.total - effort.total)
        elif kind.has_contact and outcome in WON and ATTACKS[blow.kind].is_unarmed:
            wound(turn, blow.attacker, effort.total - blow.total)

    def _absorb(self, turn: LudoTurn, pooling: Pooling) -> None:
        if not (blow := self._blow(turn, pooling)):
            owner = pooling.owner.handle
            raise Refused("ludosystem.refusal.nothing_to_absorb", self.asked.who.span, owner=owner)
        effort = pooling.roll(self.kind.recipe)
        damage = blow.damage or 0
        left = max(damage - max(effort.total, 0), 0)
        self._record(turn, blow, effort, damage, "failure" if left else "success", damage_follows=False)
        if left and self.kind.recipe.item:
            turn.emit(ItemRuined(part=pooling.items[0].part))
        wound(turn, blow.target, left)

    def _record(
        self, turn: LudoTurn, blow: Blow, effort: Effort, bar: int, outcome: Outcome, *, damage_follows: bool
    ) -> None:
        turn.emit(
            DefenceMade(
                attack=blow.entry,
                attacker=blow.attacker,
                target=blow.target,
                effort=effort,
                against=bar,
                outcome=outcome,
                intent=self.intent,
                kind=self.kind.word.english,
                damage_follows=damage_follows,
            )
        )


class Take(OwnerCommand):
    verb = GameWord("take", "sofrer")
    asks = "<who:owner!>"

    def decide(self, turn: LudoTurn) -> None:
        who = turn.owner(self.who).handle
        blow = open_blow(turn, lambda b: b.target == who and (b.damage is not None or b.successes > 0))
        if not blow:
            raise Refused("ludosystem.refusal.nothing_to_absorb", self.who.span, owner=who)
        turn.emit(HitTaken(attack=blow.entry, attacker=blow.attacker, target=who, damage=blow.damage or 0))
        wound(turn, who, blow.damage or 0)
        if blow.successes:
            gain_ground(turn, blow.attacker, who, blow.successes, won=True)


class Release(OwnerCommand):
    verb = GameWord("release", "soltar")

    def decide(self, turn: LudoTurn) -> None:
        who = turn.owner(self.who).handle
        if not turn.state.condition(who.id).held_by:
            raise Refused("ludosystem.refusal.not_held", self.who.span, owner=who)
        turn.emit(HoldChanged(owner=who, holder=None))
