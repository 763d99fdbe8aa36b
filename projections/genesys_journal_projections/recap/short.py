"""The message for the group's chat: as much of what mattered most as fits."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import groupby
from typing import Literal

from genesys_journal import Handle, Message, State
from genesys_journal.core import Thread
from genesys_journal_projections.common import Beat, Weight

from .common_beats import NOTE, QUOTE
from .full import closing, heading, roll_call, title
from .story import Item, SessionStory
from .teller import Chapter, Passage, Recap, Sentence, Teller


@dataclass(frozen=True, eq=False)
class Candidate:
    kind: Literal["scene", "resolved", "open", "growth"]
    line: Item
    place: tuple[int, str] = (0, "")
    """The number and title of the paragraph that it goes in."""
    cause: Candidate | None = None
    """The deed that it comes of."""
    thread: Thread | None = None

    @property
    def is_owed(self) -> bool:
        return self.line.beat.weight >= Weight.LASTING


def by_priority(evenings: list[SessionStory]) -> list[Candidate]:
    candidates = list(_candidates(evenings))
    explaining = {candidate.cause for candidate in candidates if candidate.is_owed}

    def priority(candidate: Candidate) -> tuple[int, ...]:
        line, weight = candidate.line, candidate.line.beat.weight
        if candidate.is_owed:
            # Should they not all fit, the latest are what the next session builds on.
            rank = 0 if candidate.kind == "open" else 1 if line.is_starred else 2
            return -weight, rank, candidate.kind == "growth", -line.order
        if line.sets_the_scene or candidate in explaining:
            return -Weight.TURN, 0 if line.sets_the_scene else 1, line.order
        key = line.beat.message.key
        return -weight, 2 if key == NOTE else 3 if key == QUOTE else 4, line.order

    return sorted(candidates, key=priority)


def _candidates(evenings: list[SessionStory]) -> Iterator[Candidate]:
    by_evening = sum(evening.session is not None for evening in evenings) > 1
    lines = (line for evening in evenings for scene in evening.scenes for line in scene.lines)
    where_we_were = next((line for line in lines if line.sets_the_scene), None)
    for number, evening in enumerate(evenings):
        evening_place = (number, evening.session.title if evening.session else "")
        for scene in evening.scenes:
            made: dict[Item | None, Candidate] = {}
            for line in scene.lines:
                if line is where_we_were:
                    line = replace(line, beat=replace(line.beat, weight=Weight.FATEFUL))
                place = evening_place if by_evening else (scene.lines[0].order, scene.title)
                made[line] = Candidate("scene", line, place, made.get(line.cause))
                yield made[line]
        yield from (Candidate("resolved", line) for line in evening.resolved)
        yield from (Candidate("growth", line) for line in evening.growth)
    for order, thread in enumerate(evenings[-1].left_open if evenings else ()):
        beat = Beat(Message(NOTE, text=thread.name), Weight.LASTING)
        yield Candidate("open", Item(beat, order, (thread.id,)), thread=thread)


MOST_WORDS = 200
LONG_TEXT, CUT_TEXT, CLIPPED_TEXT = 60, 30, 16
"""How far what the table typed is cut, step by step, before anything lasting is left out."""
MISSES_ALLOWED = 30


def tell_in_short(evenings: list[SessionStory], state: State, language: str, who: Handle | None) -> Recap:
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
    evenings: list[SessionStory]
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

        def lines(among: Iterator[Candidate]) -> list[Item]:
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
