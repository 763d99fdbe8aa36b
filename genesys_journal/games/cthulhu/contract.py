"""The two settings: how the order is found, and whether DEX is a percentage."""

from genesys_journal.core import GameWord, Message, Refused
from genesys_journal.games import Turn
from genesys_journal.games.common import Agree, Setting, SettingEvent, a_switch
from .state import DEX, INITIATIVE, CthulhuState

BY_ROLL = GameWord("roll", "rolagem", "rolled", "rolada")


class SettingAgreed(SettingEvent):
    topic = "cthulhu.setting_agreed.v1"

    def apply(self, state: CthulhuState) -> None:
        super().apply(state)
        state.combatants.clear()  # Only secret ones can be left, and they cannot be ranked with newcomers.

    def sentence(self) -> Message:
        return self._says(f"{self.key}_{self.value}")


class _BetweenCombats(Agree):
    def decide(self, turn: Turn[CthulhuState]) -> None:
        if turn.state.combatants:
            raise Refused("cthulhu.refusal.in_combat")
        super().decide(turn)


SETTINGS = _BetweenCombats.each(
    SettingAgreed,
    Setting(INITIATIVE, lambda line: line.require(BY_ROLL, DEX).english.lower()),
    Setting(GameWord("percentile-dex", "des-percentual", "destreza-percentual"), a_switch),
)
