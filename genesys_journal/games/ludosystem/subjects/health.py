"""Saúde and Energia, and what happens when Saúde runs out."""

from __future__ import annotations

from genesys_journal.errors import Refused
from genesys_journal.games.ludosystem.model.presets import Gauge
from genesys_journal.games.ludosystem.model.sheet import DEAD, Fate
from genesys_journal.games.ludosystem.model.state import LudoState, LudoTurn
from genesys_journal.games.ludosystem.model.words import ENERGY, HEALTH, VIGOUR, WILL
from genesys_journal.games.ludosystem.rules.lookup import check_able
from genesys_journal.language import Message
from genesys_journal.model.names import Handle
from genesys_journal.notation.command import Command
from genesys_journal.notation.keywords import GameWord
from genesys_journal.notation.reader import Reader
from genesys_journal.table.cast import OwnerEvent

KILLING_BLOW = 5


class GaugeMoved(OwnerEvent):
    topic = "ludosystem.gauge_moved.v1"
    incidental = frozenset({"left", "most"})
    gauge: Gauge
    change: int
    left: int
    most: int

    def apply(self, state: LudoState) -> None:
        state.change_condition(self.owner, **{f"{self.gauge}_lost": self.most - self.left})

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


def drain(turn: LudoTurn, who: Handle, amount: int) -> None:
    move_gauge(turn, who, "energy", -amount)


def wound(turn: LudoTurn, who: Handle, amount: int) -> None:
    was = turn.state.condition(who.id).fate
    if not amount or move_gauge(turn, who, "health", -amount) or was in DEAD:
        return
    fate: Fate = "dying"
    if not turn.state.owners[who.id].is_character:
        fate = "wrecked"
    elif was == "brink" and amount >= KILLING_BLOW:
        fate = "slain"
    if fate != was:
        turn.emit(FateChanged(owner=who, fate=fate))


class _ByHand(Command):
    def __init__(self, line: Reader) -> None:
        self.who = line.owner()
        self.amount = line.number(least=1)
        self.gauge: Gauge = "energy" if line.accept(HEALTH, ENERGY) is ENERGY else "health"


class Hurt(_ByHand):
    verb = GameWord("hurt", "ferir")

    def decide(self, turn: LudoTurn) -> None:
        (drain if self.gauge == "energy" else wound)(turn, turn.owner(self.who).handle, self.amount)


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


VERBS = (Hurt, Heal)
