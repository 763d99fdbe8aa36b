"""Completion's hunches: who has yet to roll, and who is in the combat."""

from __future__ import annotations

from collections.abc import Mapping

from genesys_journal.games.cthulhu.model.state import CthulhuState
from genesys_journal.games.cthulhu.rules.ties import TIEBREAK
from genesys_journal.games.cthulhu.subjects.contract import INITIATIVE
from genesys_journal.rules.suggestions import LIKELY, UNLIKELY
from genesys_journal.sheetkit import SheetSuggestions


class CthulhuSuggestions(SheetSuggestions[CthulhuState]):
    def owner_ranks(self) -> Mapping[str, int]:
        has_rolled = self.verb is INITIATIVE and self.state.rolls_initiative and self.after is not TIEBREAK
        return dict.fromkeys(self.state.combatants, UNLIKELY if has_rolled else LIKELY)
