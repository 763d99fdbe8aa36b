"""The imports that stand in a journal, and the messages in them."""

from __future__ import annotations

import datetime as dt
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from genesys_journal.chat.log import ChatLog, ChatRoll
from genesys_journal.model.names import is_secret
from genesys_journal.table.chatter import ChatRolled, ChatSaid, posted
from genesys_journal.timeline.timeline import Timeline


class HeldMessage(NamedTuple):
    position: int
    time: dt.datetime | None
    is_secret: bool
    wording: int
    tool: str


@dataclass(frozen=True)
class HeldImport:
    first: int
    last: int
    messages: dict[str, HeldMessage]
    """By id. One that was undone by itself is still held, so that no later import brings it back."""

    def shares_with(self, log: ChatLog) -> bool:
        return not set(map(log.whole, self.messages)).isdisjoint(log.whole(it.id) for it in log.messages)


def standing_imports(timeline: Timeline) -> Iterator[tuple[int, int]]:
    """The first and last positions of each, oldest first."""
    outline = timeline.outline
    return ((first, last) for last, first in outline.imports.items() if outline.stands(last))


def held_imports(timeline: Timeline) -> list[HeldImport]:
    return [
        HeldImport(first, last, dict(_messages(timeline, first, last)))
        for first, last in standing_imports(timeline)
    ]


def wording(text: str, rolls: Sequence[ChatRoll]) -> int:
    """The same for two readings of a message that differ only in their spacing."""
    return hash(("".join(text.split()), *(roll.total for roll in rolls)))


def _messages(timeline: Timeline, first: int, last: int) -> Iterator[tuple[str, HeldMessage]]:
    for entry in timeline.entries(first, last):
        if post := posted(events := entry.version.events):
            text = post.text if isinstance(post, ChatSaid) else ""
            said = wording(text, [event.roll for event in events if isinstance(event, ChatRolled)])
            yield (
                post.message,
                HeldMessage(entry.position, post.time, is_secret(entry.number), said, post.tool),
            )
