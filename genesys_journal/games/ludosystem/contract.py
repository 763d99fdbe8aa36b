"""What the group agrees on: the optional rules, and the numbers that the rules leave open."""

from genesys_journal.core import GameWord, Message
from genesys_journal.games.common import Agree, Setting, SettingEvent, a_switch


class SettingAgreed(SettingEvent):
    topic = "ludosystem.setting_agreed.v1"

    def sentence(self) -> Message:
        if self.key == "starting-points":
            return self._says(self.key, number=int(self.value))
        is_switch = self.value in ("yes", "no", "0")
        return self._says(f"{self.key}-{self.value}" if is_switch else self.key)


SETTINGS = Agree.each(
    SettingAgreed,
    Setting(GameWord("starting-points", "pontos-iniciais")),
    Setting(GameWord("decisive", "decisivo")),
    Setting(GameWord("grave", "grave")),
    Setting(GameWord("synergy", "sinergia"), a_switch),
    Setting(GameWord("narrative-turn", "turno-narrativo"), a_switch),
)
