"""The message for the group's chat: as much of what mattered most as fits."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import groupby

from genesys_journal import Handle, State
from genesys_journal_projections.recap.evenings import Evening, Line
from genesys_journal_projections.recap.full import closing, heading, roll_call, title
from genesys_journal_projections.recap.priorities import Candidate, by_priority
from genesys_journal_projections.recap.teller import Teller
from genesys_journal_projections.recap.text import Chapter, Passage, Recap, Sentence

MOST_WORDS = 200
LONG_TEXT, CUT_TEXT, CLIPPED_TEXT = 60, 30, 16
"""How far what the table typed is cut, step by step, before anything lasting is left out."""
MISSES_ALLOWED = 30


def tell_in_short(evenings: list[Evening], state: State, language: str, who: Handle | None) -> Recap:
    candidates = by_priority(evenings)
    if not candidates and (who or not any(evening.session for evening in evenings)):
        return Recap(title(Teller(language, state), state, who), True, ())
    owed = [candidate for candidate in candidates if candidate.is_owed]
    hoped_for = [candidate for candidate in candidates if candidate.is_owed or candidate.line.sets_the_scene]
    cast = {handle: entry for evening in evenings for handle, entry in evening.cast.items()}
    ample = _Draft(evenings, state, language, who, cast, LONG_TEXT)
    terse = replace(ample, terse=True)
    cut = replace(terse, longest_text=CUT_TEXT)
    clipped = replace(terse, longest_text=CLIPPED_TEXT)
    for draft, least in ((ample, hoped_for), (terse, owed), (cut, owed), (clipped, owed)):
        if len(least) < MOST_WORDS and draft.fits(least):
            return draft.filled(least, candidates)
    draft = replace(cut if cut.fits([]) else clipped, overflows=True)
    while draft.cast and not draft.fits([]):
        draft.cast.popitem()
    return draft.filled([], owed)


@dataclass
class _Draft:
    evenings: list[Evening]
    state: State
    language: str
    who: Handle | None
    cast: dict[Handle, str]
    longest_text: int
    terse: bool = False
    """Without opening clauses, or titles to its paragraphs."""
    overflows: bool = False

    def fits(self, chosen: Sequence[Candidate]) -> bool:
        return self.written(chosen).words <= MOST_WORDS

    def filled(self, chosen: list[Candidate], candidates: Sequence[Candidate]) -> Recap:
        misses = 0
        for candidate in candidates:
            together = (candidate,) if candidate.is_owed else (candidate, candidate.cause)
            more = [other for other in together if other and other not in chosen]
            if self.fits([*chosen, *more]):
                chosen = [*chosen, *more]
            elif (misses := misses + 1) > MISSES_ALLOWED:
                break
        return self.written(chosen)

    def written(self, chosen: Sequence[Candidate]) -> Recap:
        teller = Teller(self.language, self.state, self.longest_text)
        chosen = sorted(chosen, key=lambda candidate: candidate.line.order)

        def lines(among: Iterator[Candidate]) -> list[Line]:
            return [
                replace(c.line, beat=replace(c.line.beat, lead=None)) if self.terse else c.line for c in among
            ]

        def of_kind(kind: str) -> Iterator[Candidate]:
            return (candidate for candidate in chosen if candidate.kind == kind)

        passages = [
            Passage("scene", "" if self.terse else teller.text(place[1]), teller.sentences(lines(together)))
            for place, together in groupby(of_kind("scene"), lambda candidate: candidate.place)
        ]
        threads = [candidate.thread for candidate in chosen if candidate.thread]
        passages += closing(teller, lines(of_kind("resolved")), threads, lines(of_kind("growth")))
        if self.overflows:
            entries = [entry for candidate in chosen[-1:] for entry in candidate.line.entries]
            passages.append(Passage("more", "", (Sentence(teller.say("recap.more"), tuple(entries)),)))
        if present := tuple(self._who_was_there(teller, passages)):
            passages.insert(0, Passage("cast", "", present))
        return Recap(title(teller, self.state, self.who), True, (self._chapter(teller, passages),))

    def _who_was_there(self, teller: Teller, passages: list[Passage]) -> Iterator[Sentence]:
        story = " ".join(sentence.text for passage in passages for sentence in passage.sentences)
        if not all(re.search(rf"(?<!\w){re.escape(teller.text(who))}(?!\w)", story) for who in self.cast):
            yield from roll_call(teller, "with", self.cast)
        played = [evening for evening in self.evenings if evening.session]
        if len(played) == 1 and not self.overflows:
            yield from roll_call(teller, "away", played[0].away)

    def _chapter(self, teller: Teller, passages: list[Passage]) -> Chapter:
        sessions = [evening.session for evening in self.evenings if evening.session]
        if len(sessions) == 1:
            return Chapter(
                sessions[0].number, sessions[0].date, heading(teller, sessions[0]), tuple(passages)
            )
        if not sessions:
            return Chapter(None, None, teller.say("recap.heading.so_far"), tuple(passages))
        span = teller.say("recap.heading.sessions", first=sessions[0].number, last=sessions[-1].number)
        return Chapter(None, None, span, tuple(passages))
