"""Who acts when, a turn's one action, and the defence that answers an attack."""

from dataclasses import replace

from genesys_journal.core import Event, GameWord, Handle, Message, Part, Refused, SpelledOut, is_secret
from genesys_journal.games import Command
from genesys_journal.games.common import End, OwnerCommand, OwnerEvent
from genesys_journal.notation import VS, WITH, Reader
from .efforts import CLAUSES, SIDES, SPEND, Clauses, RollEvent, adjust, advantages_of, read_spend, sheeted
from .health import Hurt, check_standing, hurt
from .sheet import ABILITY, ADVANTAGES, ATTRIBUTES, FIGHTING, PM, POWER, RESISTANCE
from .state import Blow, Combatant, VictoryState, VictoryTurn


def damage_of(attack: int, defence: int, cap: int) -> int:
    return 0 if defence >= 2 * attack else max(1, min(attack - defence, cap))


class AttackMade(RollEvent):
    topic = "3det.attack_made.v1"
    touches = ("owner", "target")
    target: Handle
    intent: str

    def apply(self, state: VictoryState) -> None:
        super().apply(state)
        state.take_turn(self.owner)
        effort = self.effort
        state.blows += (Blow(state.entry, self.owner, self.target, effort.total, effort.might, self.intent),)

    def spelled_out(self) -> SpelledOut:
        action = Message("3det.event.action.attack", owner=self.owner, target=self.target)
        return SpelledOut(action, self.intent, Message("3det.event.outcome.attack", effort=self.effort))


class DefenceMade(RollEvent):
    topic = "3det.defence_made.v1"
    returns_to = ("blow.entry",)
    blow: Blow
    damage: int
    intent: str

    def apply(self, state: VictoryState) -> None:
        super().apply(state)
        state.blows = tuple(blow for blow in state.blows if blow.entry != self.blow.entry)

    def verdict(self) -> bool:
        return not self.damage

    def implies(self, following: Event) -> bool:
        return isinstance(following, Hurt)

    def spelled_out(self) -> SpelledOut:
        margin = self.blow.total - self.effort.total
        if not self.damage:
            way = "perfect"
        elif self.damage > min(margin, self.blow.cap):
            way = "least"
        else:
            way = "capped" if margin > self.damage else "hit"
        action = Message("3det.event.action.defence", owner=self.owner, attacker=self.blow.attacker)
        return SpelledOut(action, self.intent, Message(f"3det.event.outcome.{way}", it=self, margin=margin))


class AdvantageUsed(OwnerEvent):
    topic = "3det.advantage_used.v1"
    advantage: Part
    intent: str

    def apply(self, state: VictoryState) -> None:
        state.take_turn(self.owner)


class Attack(Command):
    verb = GameWord("attack", "ataque", "atacar")
    asks = f"<who:character!> vs <victim:character> [~with <attribute:word>] {CLAUSES}"

    def __init__(self, line: Reader) -> None:
        self.who = line.owner()
        line.require(VS)
        self.target = line.owner()
        self.attribute = line.require(*ATTRIBUTES.words) if line.accept(WITH) else POWER
        self.clauses = Clauses(line)
        self.intent = line.free_text()

    def decide(self, turn: VictoryTurn) -> None:
        who = sheeted(turn, self.who)
        target = sheeted(turn, self.target)
        if who == target:
            raise Refused("3det.refusal.attacks_self", self.target.span, who=who)
        check_turn(turn, who)
        check_standing(turn, target)
        effort = self.clauses.roll(turn, who, self.attribute, FIGHTING, turn.earlier_throw(SIDES))
        turn.emit(AttackMade(owner=who, effort=effort, target=target, intent=self.intent))
        self.clauses.pay(turn, who)


class Defend(Command):
    verb = GameWord("defend", "defesa", "defender")
    asks = f"<who:character!> [~on <attack:entry>] {CLAUSES}"

    def __init__(self, line: Reader) -> None:
        self.who = line.owner()
        self.entry = line.on_entry()
        self.clauses = Clauses(line)
        self.intent = line.free_text()

    def decide(self, turn: VictoryTurn) -> None:
        who = sheeted(turn, self.who)
        number = self.entry.number
        blow = next((b for b in turn.state.blows if b.target == who and number in (None, b.entry)), None)
        if blow is None:
            raise Refused("3det.refusal.no_attack", self.who.span, who=who, entry=number)
        turn.pin_entry(self.entry, blow.entry)
        effort = self.clauses.roll(turn, who, RESISTANCE, FIGHTING, turn.earlier_throw(SIDES))
        damage = damage_of(blow.total, effort.total, blow.cap)
        turn.emit(DefenceMade(owner=who, effort=effort, blow=blow, damage=damage, intent=self.intent))
        self.clauses.pay(turn, who)
        if damage:
            hurt(turn, who, damage)


class Use(Command):
    verb = GameWord("use", "usar")
    asks = f"<advantage:.{ADVANTAGES.slot}!> [spend <mana:1..10> MP] [-- <intent:text>]"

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


class InitiativeRolled(RollEvent):
    topic = "3det.initiative_rolled.v1"
    breaks_a_tie: bool

    def apply(self, state: VictoryState) -> None:
        super().apply(state)
        key = self.owner.id
        total = self.effort.total
        if (one := state.combatants.get(key)) and self.breaks_a_tie:
            state.combatants[key] = replace(one, rank=(*one.rank, total))
        else:
            turns = one.turns if one else state.rounds_over(secret=is_secret(key))
            state.combatants[key] = Combatant(self.owner, (total, self.effort.level), turns)

    def sentence(self) -> Message:
        return self._says("tie" if self.breaks_a_tie else "first")


class TurnPassed(OwnerEvent):
    topic = "3det.turn_passed.v1"

    def apply(self, state: VictoryState) -> None:
        state.take_turn(self.owner)


class CombatEnded(Event):
    topic = "3det.combat_ended.v1"
    touches = ()

    def apply(self, state: VictoryState) -> None:
        secret = is_secret(state.entry)
        state.combatants = {key: one for key, one in state.combatants.items() if is_secret(key) != secret}
        state.blows = tuple(blow for blow in state.blows if is_secret(blow.entry) != secret)


def check_turn(turn: VictoryTurn, who: Handle) -> None:
    """Before any initiative is rolled, anybody may act."""
    state = turn.state
    check_standing(turn, who)
    if (first := state.next_to_act(secret=is_secret(who.id))) is None:
        return
    if who.id not in state.combatants:
        turn.soft("3det.refusal.no_initiative", who=who)
    elif tied := [one.who for one in state.tied_with(first) if not state.is_defeated(one.who)][1:]:
        turn.soft("3det.refusal.tied", tied=list(dict.fromkeys([first.who, *tied])))
    elif first.who != who:
        turn.soft("3det.refusal.out_of_turn", who=who, next=first.who, round=first.turns + 1)


class Initiative(Command):
    verb = GameWord("initiative", "iniciativa")
    asks = "(<who:character!> [spend <action:1..3> AP] [~gain] [~loss] [~dice <faces>]),…"

    def __init__(self, line: Reader) -> None:
        self.rolls = line.listed(lambda: (line.owner(), Clauses(line)))

    def decide(self, turn: VictoryTurn) -> None:
        state = turn.state
        rollers = [sheeted(turn, name) for name, _ in self.rolls]
        # In an amended line each keeps their own dice, and a new name takes those of one that was dropped.
        own = {e.owner: e.effort.throw for e in turn.context.earlier_events if isinstance(e, RollEvent)}
        kept = [own[who] for who in rollers if who in own]
        spare = (t for t in turn.context.earlier_throws if t.sides == SIDES and all(t is not k for k in kept))
        dice = [own.get(who) or next(spare, None) for who in rollers]
        for index, (name, clauses) in enumerate(self.rolls):
            who = rollers[index]
            turn.check_named_once(who, name.span, *rollers[:index])
            check_standing(turn, who)
            one = state.combatants.get(who.id)
            breaks_a_tie = one is not None and state.owes_a_roll(one)
            if one and not breaks_a_tie:
                turn.soft("3det.refusal.initiative_again", name.span, who=who, total=one.rank[0])
            effort = clauses.roll(turn, who, ABILITY, FIGHTING, dice[index])
            turn.emit(InitiativeRolled(owner=who, effort=effort, breaks_a_tie=breaks_a_tie))
            clauses.pay(turn, who)


class Pass(OwnerCommand):
    verb = GameWord("pass", "passar")
    asks = "<who:character!>"

    def decide(self, turn: VictoryTurn) -> None:
        who = turn.character(self.who).handle
        if who.id not in turn.state.combatants:
            raise Refused("3det.refusal.no_initiative", self.who.span, who=who)
        check_turn(turn, who)
        turn.emit(TurnPassed(owner=who))


class Combat(Command):
    verb = GameWord("combat", "combate")

    def __init__(self, line: Reader) -> None:
        line.require(End.verb)

    def decide(self, turn: VictoryTurn) -> None:
        state = turn.state
        if not state.order(secret=turn.secret) and not any(turn.is_mine(b.entry) for b in state.blows):
            raise Refused("3det.refusal.no_combat")
        turn.emit(CombatEnded())
