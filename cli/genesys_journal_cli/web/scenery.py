"""What the pages of one view and language share. It is drawn once for all, and only where it changed."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass

from genesys_journal import Moment, Voice
from genesys_journal_cli.html.fragments import Fragments
from genesys_journal_cli.web.markup import Pieces
from genesys_journal_projections.reel import Reel
from genesys_journal_projections.replay import Exchange, exchange_of, grouped
from genesys_journal_projections.sheets import Sheet, sheets

STORY_ENTRIES = 100
"""How far back the live story goes. The replay has the rest."""


@dataclass(frozen=True)
class Told:
    place: int
    entries: tuple[str, ...]
    markup: str


class Scenery:
    def __init__(self, language: str) -> None:
        self._language = language
        self.moment: Moment | None = None
        self.story: list[Told] = []
        self.sheets: dict[str, tuple[Sheet, str]] = {}

    def follow(self, moment: Moment) -> None:
        before = self.moment
        if before is moment:
            return
        voice = Voice(self._language, moment.state)
        self.pieces, fragments = Pieces(voice), Fragments(voice)
        oldest = max(1, moment.length - STORY_ENTRIES)
        exchanges: Iterable[Exchange]
        if before and self.story and _only_goes_on(before, moment):
            # The last exchange may have grown, so it is told again.
            kept, steps = self.story[:-1], moment.steps_after(self.story[-1].place - 1)
            exchanges = (exchange_of(kind, group, True) for kind, group in grouped(steps, True))
        else:
            kept, self.sheets, exchanges = [], {}, Reel(moment, as_recorded=True).around(oldest)
        for exchange in exchanges:
            entries = tuple(entry.number for entry in exchange.entries)
            kept.append(Told(moment.place_of(entries[0]), entries, str(fragments.exchange(exchange))))
        self.story = [told for told in kept if told.place + len(told.entries) > oldest]
        was, self.sheets = self.sheets, {}
        for sheet in sheets(moment.state):
            known = was.get(sheet.owner.id)
            is_same = known and known[0] == sheet
            self.sheets[sheet.owner.id] = known if known and is_same else (sheet, str(fragments.sheet(sheet)))
        self.moment = moment


def _only_goes_on(before: Moment, now: Moment) -> bool:
    """Whether what was told before still reads the same."""
    return (
        now.length - before.length <= STORY_ENTRIES
        and (before.state.renamed, before.state.contract) == (now.state.renamed, now.state.contract)
        and not any(step.is_correction for step in now.steps_after(before.length))
    )
