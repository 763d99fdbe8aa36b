"""What the group agrees on: the optional rules, and the numbers that the rules leave open."""

from genesys_journal.core import Event, GameWord, Message
from genesys_journal.games import Command
from genesys_journal.notation import NO, YES, Reader

from .state import LudoState, LudoTurn


class SettingAgreed(Event):
    topic = "ludosystem.setting_agreed.v1"
    key: str
    value: str

    def apply(self, state: LudoState) -> None:
        state.set_contract(self.key, self.value)

    def sentence(self) -> Message:
        if self.key == "starting-points":
            return self._says(self.key, number=int(self.value))
        is_switch = self.value in ("yes", "no", "0")
        return self._says(f"{self.key}-{self.value}" if is_switch else self.key)


class _Number(Command):
    def __init__(self, line: Reader) -> None:
        self.value = str(line.number())

    def decide(self, turn: LudoTurn) -> None:
        turn.emit(SettingAgreed(key=self.verb.english, value=self.value))


class _Switch(_Number):
    def __init__(self, line: Reader) -> None:
        self.value = line.require(YES, NO).english


class StartingPoints(_Number):
    verb = GameWord("starting-points", "pontos-iniciais")


class Decisive(_Number):
    verb = GameWord("decisive", "decisivo")


class Grave(_Number):
    verb = GameWord("grave", "grave")


class Synergy(_Switch):
    verb = GameWord("synergy", "sinergia")


class NarrativeTurn(_Switch):
    verb = GameWord("narrative-turn", "turno-narrativo")


SETTINGS = (StartingPoints, Decisive, Grave, Synergy, NarrativeTurn)
