"""Completion offers the dice, and puts first whoever has to answer an attack."""

from __future__ import annotations

from collections.abc import Iterable, Mapping

from genesys_journal.games.ludosystem.model.state import Blow, LudoState
from genesys_journal.games.ludosystem.notation.clauses import SIZES
from genesys_journal.games.ludosystem.subjects.attacks import Damage
from genesys_journal.games.ludosystem.subjects.defences import Defend, Take
from genesys_journal.notation.keywords import Keyword
from genesys_journal.notation.reader import Slot
from genesys_journal.rules.suggestions import AWAITED, LIKELY, Offer
from genesys_journal.sheetkit import Section, SheetSuggestions

_SECTIONS = {
    "ludosystem.trait": ("attribute", "skill"),
    "ludosystem.skill": ("skill",),
    "ludosystem.aid": ("item", "feat", "aspect"),
}


class LudoSuggestions(SheetSuggestions[LudoState]):
    def words(self, slot: Slot) -> Iterable[Offer]:
        if slot.kind in ("ludosystem.die", "ludosystem.added_die"):
            dice = (f"{'+' * (slot.kind != 'ludosystem.die')}d{sides}" for sides in SIZES)
            return [Offer(die, written=die) for die in dice]
        return super().words(slot)

    def sections_for(self, kind: str) -> Iterable[Section]:
        return [s for s in self.state.sections if s.key in _SECTIONS.get(kind, ())] or super().sections_for(
            kind
        )

    def _blows(self) -> list[Blow]:
        return [blow for blow in self.state.blows.values() if self.sees(blow.entry)]

    def owner_ranks(self) -> Mapping[str, int]:
        if self.verb in (Defend.verb, Take.verb, Damage.verb) and not self.names:
            return {(b.attacker if self.verb is Damage.verb else b.target).id: AWAITED for b in self._blows()}
        return {self.state.due: LIKELY} if self.state.due and not self.names else {}

    def verb_ranks(self) -> Mapping[Keyword, int]:
        answers = {"defence": (Defend, Damage), "damage": (Damage,)}
        verbs = (verb for blow in self._blows() for verb in answers.get(blow.awaits, (Defend, Take)))
        return {command.verb: AWAITED for command in verbs}
