"""The entries before a given one, as a decision may see them."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field

from genesys_journal.model.entries import Version
from genesys_journal.timeline.timeline import Timeline


@dataclass(frozen=True)
class EntriesBefore:
    timeline: Timeline
    position: int
    supposed: Mapping[str, Version | None] = field(default_factory=dict)
    """What a correction on trial would put in some entries' places."""

    def has(self, number: str) -> bool:
        position = self.timeline.outline.position_of(number)
        return position is not None and position < self.position

    def standing(self, number: str) -> Version | None:
        if number in self.supposed:
            return self.supposed[number]
        position = self.timeline.outline.position_of(number)
        assert position is not None
        return self.timeline.standing(self.timeline.entry(position), self.timeline.outline.length)

    def recalling(self, number: str) -> list[Version]:
        outline = self.timeline.outline
        earlier = (position for position in outline.recalled.get(number, ()) if position < self.position)
        return [version for position in earlier if (version := self.standing(outline.number_at(position)))]
