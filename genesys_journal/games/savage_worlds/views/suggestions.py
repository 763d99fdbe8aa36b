"""Completion in a chase: the cards, and whose turn it is."""

from __future__ import annotations

from collections.abc import Iterable, Mapping

from genesys_journal.games.savage_worlds.model.cards import FULL_DECK
from genesys_journal.games.savage_worlds.model.state import SavageState
from genesys_journal.games.savage_worlds.subjects.escapes import Oppose
from genesys_journal.games.savage_worlds.subjects.hands import Draw, Keep
from genesys_journal.games.savage_worlds.subjects.manoeuvres import Complication
from genesys_journal.games.savage_worlds.subjects.rounds import Round
from genesys_journal.games.savage_worlds.views.advice import still_to_act
from genesys_journal.notation.keywords import Keyword
from genesys_journal.notation.reader import Slot
from genesys_journal.rules.suggestions import AWAITED, LIKELY, Offer
from genesys_journal.sheetkit import SheetSuggestions

_LETTERS = str.maketrans("♠♥♦♣", "SHDC")


class SavageSuggestions(SheetSuggestions[SavageState]):
    def words(self, slot: Slot) -> Iterable[Offer]:
        if slot.kind != "savage-worlds.card":
            return super().words(slot)
        runner = self.state.chase and self.subject and self.state.chase.runner(self.subject.handle)
        # Not only those that are left: the line may itself bring a shuffle, or be a secret one.
        cards = runner.choices if runner and self.verb is Keep.verb else FULL_DECK[:-1]
        return [
            Offer(text, slot, spellings=(text.translate(_LETTERS),), written=text)
            for card in reversed(cards)
            for text in [card.written(self.language)]
        ]

    def owner_ranks(self) -> Mapping[str, int]:
        if not (chase := self.state.chase):
            return {}
        if self.verb is Complication.verb:
            awaited = [runner for runner in chase.order if runner.owes_complication]
        elif self.verb in (Draw.verb, Round.verb):
            awaited = [runner for runner in chase.drivers if not runner.card or self.verb is Round.verb]
        else:
            awaited = [] if self.subject else still_to_act(chase)[:1]
        return {r.owner.id: LIKELY for r in chase.runners} | {r.owner.id: AWAITED for r in awaited}

    def verb_ranks(self) -> Mapping[Keyword, int]:
        if not (chase := self.state.chase):
            return {}
        awaited = {
            Oppose.verb: any(runner.flight for runner in chase.runners),
            Complication.verb: any(runner.owes_complication for runner in chase.runners),
            Round.verb: not still_to_act(chase),
        }
        return {verb: AWAITED for verb, is_due in awaited.items() if is_due}
