"""The order in which the short form takes what there is to tell."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Literal

from genesys_journal import Message
from genesys_journal.model.state import Thread
from genesys_journal.rules.beats import Beat, Weight
from genesys_journal_projections.recap.evenings import Evening, Line
from genesys_journal_projections.recap.table_beats import NOTE, QUOTE


@dataclass(frozen=True, eq=False)
class Candidate:
    kind: Literal["scene", "resolved", "open", "growth"]
    line: Line
    place: tuple[int, str] = (0, "")
    """The number and title of the paragraph that it goes in."""
    cause: Candidate | None = None
    """The deed that it comes of."""
    thread: Thread | None = None

    @property
    def is_owed(self) -> bool:
        return self.line.beat.weight >= Weight.LASTING


def by_priority(evenings: list[Evening]) -> list[Candidate]:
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


def _candidates(evenings: list[Evening]) -> Iterator[Candidate]:
    by_evening = sum(evening.session is not None for evening in evenings) > 1
    lines = (line for evening in evenings for scene in evening.scenes for line in scene.lines)
    where_we_were = next((line for line in lines if line.sets_the_scene), None)
    for number, evening in enumerate(evenings):
        evening_place = (number, evening.session.title if evening.session else "")
        for scene in evening.scenes:
            made: dict[Line | None, Candidate] = {}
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
        yield Candidate("open", Line(beat, order, (thread.id,)), thread=thread)
