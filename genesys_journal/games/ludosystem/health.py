"""Saúde and Energia, the death test, and death."""

from genesys_journal.core import GameWord, Handle, Message, Refused
from genesys_journal.games import Command
from genesys_journal.games.common import OwnerCommand, OwnerEvent
from genesys_journal.notation import VS, Reader
from .efforts import ROLL, WON, Asked, RollEvent, judged, spend
from .pooling import Pooling, check_able
from .sheet import DEAD, DEATH, ND, VIGOUR, WILL, Fate, Gauge, read_difficulty
from .state import LudoState, LudoTurn

HEALTH = GameWord("health", "saúde")
ENERGY = GameWord("energy", "energia")
PAY = GameWord("pay", "pagar")
USUAL_DIFFICULTY = 10
DEATH_TEST_COST = 1
KILLING_BLOW = 5


class GaugeMoved(OwnerEvent):
    topic = "ludosystem.gauge_moved.v1"
    incidental = frozenset({"left", "most"})
    gauge: Gauge
    change: int
    left: int
    most: int

    def apply(self, state: LudoState) -> None:
        lost = state.condition(self.owner.id).lost | {self.gauge: self.most - self.left}
        state.change_condition(self.owner, lost=lost)

    def sentence(self) -> Message:
        gauge = Message(f"ludosystem.sheet.{self.gauge}")
        return self._says("loss" if self.change < 0 else "gain", amount=abs(self.change), gauge=gauge)


class FateChanged(OwnerEvent):
    topic = "ludosystem.fate_changed.v1"
    fate: Fate

    def apply(self, state: LudoState) -> None:
        state.change_condition(self.owner, fate=self.fate)

    def sentence(self) -> Message:
        return self._says(self.fate)


def measure(state: LudoState, who: Handle, gauge: Gauge) -> tuple[int, int]:
    """What is left, and the most."""
    if found := state.gauge(who.id, gauge):
        return found
    raise Refused("ludosystem.refusal.lacks", owner=who, wanted=[VIGOUR if gauge == "health" else WILL])


def move_gauge(turn: LudoTurn, who: Handle, gauge: Gauge, change: int) -> int:
    had, most = measure(turn.state, who, gauge)
    left = max(0, min(had + change, most))
    turn.emit(GaugeMoved(owner=who, gauge=gauge, change=change, left=left, most=most))
    return left


def wound(turn: LudoTurn, who: Handle, amount: int, gauge: Gauge = "health") -> None:
    """Only the last of Saúde changes somebody's fate."""
    was = turn.state.condition(who.id).fate
    if not amount or move_gauge(turn, who, gauge, -amount) or gauge == "energy" or was in DEAD:
        return
    fate: Fate = "dying"
    if not turn.state.owners[who.id].is_character:
        fate = "wrecked"
    elif was == "brink" and amount >= KILLING_BLOW:
        fate = "slain"
    if fate != was:
        turn.emit(FateChanged(owner=who, fate=fate))


class _ByHand(Command):
    asks = "<who:owner> <amount:number> [energy]"

    def __init__(self, line: Reader) -> None:
        self.who = line.owner()
        self.amount = line.number(least=1)
        self.gauge: Gauge = "energy" if line.accept(HEALTH, ENERGY) is ENERGY else "health"


class Hurt(_ByHand):
    verb = GameWord("hurt", "ferir")

    def decide(self, turn: LudoTurn) -> None:
        wound(turn, turn.owner(self.who).handle, self.amount, self.gauge)


class Heal(_ByHand):
    verb = GameWord("heal", "curar")

    def decide(self, turn: LudoTurn) -> None:
        who = turn.owner(self.who).handle
        fate = turn.state.condition(who.id).fate
        if fate != "wrecked":
            check_able(turn, who, self.who.span)
        left = move_gauge(turn, who, self.gauge, self.amount)
        if self.gauge == "health" and fate != "standing" and left:
            turn.emit(FateChanged(owner=who, fate="standing"))


class DeathTested(RollEvent):
    topic = "ludosystem.death_tested.v1"


class DeathTest(Command):
    verb = GameWord("death-test", "teste-de-morte")
    asks = f"<who:character!> [^vs {ND}] [pay] {ROLL}"

    def __init__(self, line: Reader) -> None:
        self.asked = Asked(line).read_clauses(line, {VS: read_difficulty, PAY: lambda line: None})
        self.pays = PAY in self.asked.said
        self.intent = line.free_text()

    def decide(self, turn: LudoTurn) -> None:
        pooling = Pooling(turn, self.asked)
        span = pooling.span
        who = pooling.who
        fate = turn.state.condition(who.id).fate
        pooling.payer = turn.state.player_of(who)
        if fate not in ("dying", "slain", "dead"):
            raise Refused("ludosystem.refusal.not_dying", span, owner=who)
        if fate == "dying" and self.pays:
            raise Refused("ludosystem.refusal.test_is_free", span, owner=who)
        if fate == "dead":
            turn.soft("ludosystem.refusal.is_out", span, owner=who)
        elif fate == "slain" and not self.pays:
            turn.soft("ludosystem.refusal.test_costs", span, owner=who)
        spend(turn, pooling.payer, DEATH_TEST_COST if self.pays else 0, "death_test")
        roll = judged(turn.state, pooling.roll(DEATH), self.asked.said.get(VS, USUAL_DIFFICULTY))
        turn.emit(DeathTested(**roll, intent=self.intent))
        survives = roll["outcome"] in WON
        if survives:
            move_gauge(turn, who, "health", 1 - measure(turn.state, who, "health")[0])
        turn.emit(FateChanged(owner=who, fate="brink" if survives else "dead"))


class Death(OwnerCommand):
    verb = GameWord("death", "morte")

    def decide(self, turn: LudoTurn) -> None:
        who = turn.character(self.who).handle
        if turn.state.condition(who.id).fate == "dead":
            raise Refused("ludosystem.refusal.is_out", self.who.span, owner=who)
        turn.emit(FateChanged(owner=who, fate="dead"))
