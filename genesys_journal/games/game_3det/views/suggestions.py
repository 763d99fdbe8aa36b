"""Completion puts first whoever has to defend, or whose turn it is."""

from __future__ import annotations

from collections.abc import Iterable, Mapping

from genesys_journal.games.game_3det.model.sheet import ADVANTAGES, SKILLS
from genesys_journal.games.game_3det.model.state import VictoryState
from genesys_journal.games.game_3det.model.words import said
from genesys_journal.games.game_3det.rules.lookup import advantages_of
from genesys_journal.games.game_3det.subjects.combat import Attack, Defend, Use
from genesys_journal.games.game_3det.subjects.initiative import Initiative, Pass
from genesys_journal.games.game_3det.subjects.testing import Test
from genesys_journal.language import Voice
from genesys_journal.model.state import Owner
from genesys_journal.notation.keywords import Keyword
from genesys_journal.rules.suggestions import AWAITED, LIKELY, UNLIKELY, Offer
from genesys_journal.sheetkit import SheetSuggestions


class VictorySuggestions(SheetSuggestions[VictoryState]):
    def parts(self, kind: str, owner: Owner) -> Iterable[Offer]:
        if self.verb is Use.verb and kind == ADVANTAGES.slot:
            names = [stat.name for stat in advantages_of(self.state, owner.handle) if self.sees(stat.id)]
        elif self.verb is Test.verb and kind == SKILLS.slot:
            names = [stat.name for stat in self.state.stats(owner.handle, SKILLS) if self.sees(stat.id)]
            names += [word.english for word in SKILLS.words]
        else:
            return super().parts(kind, owner)
        return [Offer(Voice(self.language).text(said(name))) for name in dict.fromkeys(names)]

    def owner_ranks(self) -> Mapping[str, int]:
        state = self.state
        ranks = {key: UNLIKELY for key in state.wounds if state.is_defeated(state.owners[key].handle)}
        if self.verb is Defend.verb:
            return {blow.target.id: AWAITED for blow in state.blows}
        if self.verb is Initiative.verb:
            return {
                key: AWAITED if state.owes_a_roll(one) else UNLIKELY for key, one in state.combatants.items()
            }
        if self.verb not in (Attack.verb, Use.verb, Pass.verb):
            return {}
        first = state.next_to_act(secret=False)
        return ranks | ({first.who.id: AWAITED} if first and not self.names else {})

    def verb_ranks(self) -> Mapping[Keyword, int]:
        ranks = {Test.verb: LIKELY, Attack.verb: LIKELY - 1 if self.state.order(secret=False) else LIKELY}
        return ranks | ({Defend.verb: AWAITED} if any(self.sees(b.entry) for b in self.state.blows) else {})
