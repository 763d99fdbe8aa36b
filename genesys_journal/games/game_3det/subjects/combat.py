"""A turn's one action, an attack or an advantage, and the defence that answers an attack."""

from __future__ import annotations

from genesys_journal.errors import Refused
from genesys_journal.games.game_3det.model.sheet import ADVANTAGES, ATTRIBUTES
from genesys_journal.games.game_3det.model.state import Blow, LatestRoll, VictoryState, VictoryTurn
from genesys_journal.games.game_3det.model.words import FIGHTING, PM, POWER, RESISTANCE
from genesys_journal.games.game_3det.notation.clauses import SIDES, SPEND, Clauses, read_spend
from genesys_journal.games.game_3det.rules.efforts import RollEvent, pay_for, roll_effort
from genesys_journal.games.game_3det.rules.lookup import advantages_of, sheeted
from genesys_journal.games.game_3det.rules.points import adjust
from genesys_journal.games.game_3det.subjects.health import Hurt, check_standing, hurt
from genesys_journal.games.game_3det.subjects.initiative import check_turn
from genesys_journal.language import Message
from genesys_journal.model.events import Event, SpelledOut
from genesys_journal.model.names import Handle, Part, is_secret
from genesys_journal.notation.command import Command
from genesys_journal.notation.keywords import ON, VS, WITH, GameWord
from genesys_journal.notation.reader import Reader
from genesys_journal.table.cast import OwnerEvent


def damage_of(attack: int, defence: int, cap: int) -> int:
    return 0 if defence >= 2 * attack else max(1, min(attack - defence, cap))


class AttackMade(RollEvent):
    topic = "3det.attack_made.v1"
    target: Handle
    intent: str

    def apply(self, state: VictoryState) -> None:
        super().apply(state)
        state.take_turn(self.owner)
        effort = self.effort
        state.blows += (Blow(state.entry, self.owner, self.target, effort.total, effort.might, self.intent),)

    def result(self) -> LatestRoll:
        return LatestRoll(self.effort.total, cap=self.effort.might)

    def keeps_secret(self) -> bool:
        return is_secret(self.owner.id) and is_secret(self.target.id)

    def spelled_out(self) -> SpelledOut:
        action = Message("3det.event.action.attack", owner=self.owner, target=self.target)
        return SpelledOut(action, self.intent, Message("3det.event.outcome.attack", effort=self.effort))

    def sentence(self) -> Message:
        return self._says(it=self.spelled_out())


class DefenceMade(RollEvent):
    topic = "3det.defence_made.v1"
    blow: Blow
    damage: int
    intent: str

    def apply(self, state: VictoryState) -> None:
        super().apply(state)
        state.blows = tuple(blow for blow in state.blows if blow.entry != self.blow.entry)

    def verdict(self) -> bool:
        return not self.damage

    def result(self) -> LatestRoll:
        return LatestRoll(self.effort.total, succeeded=self.verdict(), damage=self.damage)

    def recalls(self) -> tuple[str, ...]:
        return (self.blow.entry,)

    def implies(self, following: Event) -> bool:
        return isinstance(following, Hurt)

    def spelled_out(self) -> SpelledOut:
        margin = self.blow.total - self.effort.total
        way = "perfect" if not self.damage else "least" if self.damage > min(margin, self.blow.cap) else "hit"
        way = "capped" if way == "hit" and margin > self.damage else way
        action = Message("3det.event.action.defence", owner=self.owner, attacker=self.blow.attacker)
        return SpelledOut(action, self.intent, Message(f"3det.event.outcome.{way}", it=self, margin=margin))

    def sentence(self) -> Message:
        return self._says(it=self.spelled_out())


class AdvantageUsed(OwnerEvent):
    topic = "3det.advantage_used.v1"
    advantage: Part
    intent: str

    def apply(self, state: VictoryState) -> None:
        state.take_turn(self.owner)


class Attack(Command):
    verb = GameWord("attack", "ataque", "atacar")

    def __init__(self, line: Reader) -> None:
        self.who = line.owner()
        line.require(VS)
        self.target = line.owner()
        self.attribute = line.require(*ATTRIBUTES.words) if line.accept(WITH) else POWER
        self.clauses = Clauses(line)
        self.intent = line.free_text()

    def decide(self, turn: VictoryTurn) -> None:
        who, target = sheeted(turn, self.who), sheeted(turn, self.target)
        if who == target:
            raise Refused("3det.refusal.attacks_self", self.target.span, who=who)
        check_turn(turn, who)
        check_standing(turn, target)
        effort = roll_effort(turn, self.clauses, who, self.attribute, FIGHTING, turn.earlier_throw(SIDES))
        turn.emit(AttackMade(owner=who, effort=effort, target=target, intent=self.intent))
        pay_for(turn, self.clauses, who)


class Defend(Command):
    verb = GameWord("defend", "defesa", "defender")

    def __init__(self, line: Reader) -> None:
        self.who = line.owner()
        self.entry = line.on_entry()
        self.clauses = Clauses(line)
        self.intent = line.free_text()

    def decide(self, turn: VictoryTurn) -> None:
        who = sheeted(turn, self.who)
        blow = self._blow(turn, who)
        effort = roll_effort(turn, self.clauses, who, RESISTANCE, FIGHTING, turn.earlier_throw(SIDES))
        damage = damage_of(blow.total, effort.total, blow.cap)
        turn.emit(DefenceMade(owner=who, effort=effort, blow=blow, damage=damage, intent=self.intent))
        pay_for(turn, self.clauses, who)
        if damage:
            hurt(turn, who, damage)

    def _blow(self, turn: VictoryTurn, who: Handle) -> Blow:
        number = self.entry.number
        blow = next((b for b in turn.state.blows if b.target == who and number in (None, b.entry)), None)
        if blow is None:
            raise Refused("3det.refusal.no_attack", self.who.span, who=who, entry=number)
        if number is None:
            turn.pin(self.entry.span, ON, blow.entry)
        return blow


class Use(Command):
    verb = GameWord("use", "usar")

    def __init__(self, line: Reader) -> None:
        self.ref = line.ref(ADVANTAGES.slot)
        self.cost = read_spend(line, PM)[1] if line.accept(SPEND) else 0
        self.intent = line.free_text()

    def decide(self, turn: VictoryTurn) -> None:
        owner = turn.character(self.ref.owner)
        known = advantages_of(turn.state, owner.handle)
        part = turn.part_among(owner, self.ref.name, known, "3det.notation.kind.advantage")[0]
        check_turn(turn, owner.handle)
        turn.emit(AdvantageUsed(owner=owner.handle, advantage=part, intent=self.intent))
        adjust(PM, turn, owner.handle, -self.cost, "power")


VERBS = (Attack, Defend, Use)
