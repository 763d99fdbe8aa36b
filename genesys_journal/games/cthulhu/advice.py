"""Whose turn it is, and what completion puts first."""

from collections.abc import Mapping

from genesys_journal.core import Message, is_secret
from genesys_journal.games import LIKELY, UNLIKELY
from genesys_journal.games.sheetkit import SheetSuggestions
from .state import INITIATIVE, CthulhuState
from .ties import TIEBREAK


def turn_order(state: CthulhuState) -> list[Message]:
    return [
        Message(
            "cthulhu.sheet.place",
            owner=one.owner,
            number=one.total if one.throw else one.dex,
            ready=one.ready,
            secret=is_secret(one.owner.id),
        )
        for one in state.order()
    ]


class CthulhuSuggestions(SheetSuggestions[CthulhuState]):
    def owner_ranks(self) -> Mapping[str, int]:
        has_rolled = self.verb is INITIATIVE and self.state.rolls_initiative and self.after is not TIEBREAK
        return dict.fromkeys(self.state.combatants, UNLIKELY if has_rolled else LIKELY)
