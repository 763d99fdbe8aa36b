"""The two settings: how the order is found, and whether DEX is a percentage."""

from genesys_journal.core import Event, GameWord, Keyword, Message, Refused
from genesys_journal.games import Command, Turn
from genesys_journal.notation import NO, YES, Reader

from .state import DEX, CthulhuState

INITIATIVE = GameWord("initiative", "iniciativa", "init", "ini")
BY_ROLL = GameWord("roll", "rolagem", "rolled", "rolada")


class SettingAgreed(Event):
    topic = "cthulhu.setting_agreed.v1"
    key: str
    value: str

    def apply(self, state: CthulhuState) -> None:
        state.set_contract(self.key, self.value)
        state.combatants.clear()  # Only secret ones can be left, and they cannot be ranked with newcomers.

    def sentence(self) -> Message:
        return self._says(f"{self.key}_{self.value}")


class _Setting(Command):
    choices: tuple[Keyword, ...]

    def __init__(self, line: Reader) -> None:
        self.value = line.require(*self.choices).english.lower()

    def decide(self, turn: Turn[CthulhuState]) -> None:
        if turn.state.combatants:
            raise Refused("cthulhu.refusal.in_combat")
        turn.emit(SettingAgreed(key=self.verb.english, value=self.value))


class ChooseMethod(_Setting):
    verb = INITIATIVE
    choices = (BY_ROLL, DEX)


class PercentileDex(_Setting):
    verb = GameWord("percentile-dex", "des-percentual", "destreza-percentual")
    choices = (YES, NO)


SETTINGS = (ChooseMethod, PercentileDex)
