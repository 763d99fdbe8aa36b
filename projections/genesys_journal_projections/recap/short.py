"""The message for the group's chat: as much of what mattered most as fits."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import groupby
from typing import Literal

from genesys_journal.beats import Beat, Weight
from genesys_journal.language import Message
from genesys_journal.names import Handle
from genesys_journal.state import State, Thread
from genesys_journal_projections.recap.evenings import Evening, Line
from genesys_journal_projections.recap.full import closing, heading, roll_call, title
from genesys_journal_projections.recap.teller import Teller
from genesys_journal_projections.recap.text import Chapter, Passage, Recap, Sentence

MOST_WORDS = 200
LONGEST_TEXTS = (60, 30, 16)
"""How far what the table typed is cut, step by step, before anything lasting is left out."""
MISSES_ALLOWED = 30


@dataclass(frozen=True, eq=False)
class _Candidate:
    kind: Literal["scene", "resolved", "open", "growth"]
    line: Line
    place: tuple[int, str] = (0, "")
    """The number and title of the paragraph that it goes in."""
    thread: Thread | None = None

    @property
    def is_owed(self) -> bool:
        return self.line.beat.weight >= Weight.LASTING


def tell_in_short(evenings: list[Evening], state: State, language: str, who: Handle | None) -> Recap:
    candidates = sorted(_candidates(evenings), key=_priority)
    if not candidates and (who or not any(evening.session for evening in evenings)):
        return Recap(title(Teller(language, state), state, who), True, ())
    owed = [candidate for candidate in candidates if candidate.is_owed]
    cast = {handle: entry for evening in evenings for handle, entry in evening.cast.items()}
    drafts = [
        _Draft(evenings, state, language, who, cast, longest, terse)
        for longest in LONGEST_TEXTS
        for terse in (False, True)
    ]
    for draft in drafts if len(owed) < MOST_WORDS else ():
        if draft.fits(owed):
            return draft.filled(owed, candidates[len(owed) :])
    draft = replace(drafts[-1], overflows=True)
    while draft.cast and not draft.fits([]):
        draft.cast.popitem()
    return draft.filled([], owed)


def _candidates(evenings: list[Evening]) -> Iterator[_Candidate]:
    by_evening = sum(evening.session is not None for evening in evenings) > 1
    for number, evening in enumerate(evenings):
        for scene in evening.scenes:
            for line in scene.lines:
                place = (scene.lines[0].order, scene.title)
                if by_evening:
                    place = (number, evening.session.title if evening.session else "")
                yield _Candidate("scene", line, place)
        yield from (_Candidate("resolved", line) for line in evening.resolved)
        yield from (_Candidate("growth", line) for line in evening.growth)
    for order, thread in enumerate(evenings[-1].left_open if evenings else ()):
        beat = Beat(Message("recap.note", text=thread.name), Weight.LASTING)
        yield _Candidate("open", Line(beat, order, (thread.id,)), thread=thread)


def _priority(candidate: _Candidate) -> tuple[int, ...]:
    line = candidate.line
    if candidate.is_owed:
        # Should they not all fit, the latest are what the next session builds on.
        rank = 0 if candidate.kind == "open" else 1 if line.is_starred else 2
        return -line.beat.weight, rank, candidate.kind == "growth", -line.order
    return -line.beat.weight, not line.sets_the_scene, line.beat.message.key == "recap.quote", line.order


@dataclass
class _Draft:
    evenings: list[Evening]
    state: State
    language: str
    who: Handle | None
    cast: dict[Handle, str]
    longest_text: int
    terse: bool
    """Without opening clauses."""
    overflows: bool = False

    def fits(self, chosen: Sequence[_Candidate]) -> bool:
        return self.written(chosen).words <= MOST_WORDS

    def filled(self, chosen: list[_Candidate], others: Sequence[_Candidate]) -> Recap:
        misses = 0
        for candidate in others:
            if self.fits([*chosen, candidate]):
                chosen = [*chosen, candidate]
            elif (misses := misses + 1) > MISSES_ALLOWED:
                break
        return self.written(chosen)

    def written(self, chosen: Sequence[_Candidate]) -> Recap:
        teller = Teller(self.language, self.state, self.longest_text)
        chosen = sorted(chosen, key=lambda candidate: candidate.line.order)

        def lines(among: Iterator[_Candidate]) -> list[Line]:
            return [
                replace(c.line, beat=replace(c.line.beat, lead=None)) if self.terse else c.line for c in among
            ]

        def of_kind(kind: str) -> Iterator[_Candidate]:
            return (candidate for candidate in chosen if candidate.kind == kind)

        passages = [
            Passage("scene", teller.text(place[1]), teller.sentences(lines(together)))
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
        if len(self.evenings) == 1 and not self.overflows:
            yield from roll_call(teller, "away", self.evenings[0].away)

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
