"""The imports that stand in a journal, and which of a log's messages they already hold."""

import datetime as dt
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import field
from itertools import groupby
from typing import NamedTuple

from genesys_journal.core import Frozen, is_secret
from genesys_journal.games.common.chat import ChatRolled, ChatSaid, SpeakerNamed, posted
from genesys_journal.importers.common.log import ChatLog, ChatRoll
from ..timeline.timeline import Timeline

_DAY = 86_400
_QUARTER = 900
"""Of an hour. Any two zones are a whole number of them apart."""
_SHIFTS_TRIED = 3


class HeldMessage(NamedTuple):
    position: int
    time: dt.datetime | None
    is_secret: bool
    wording: int
    tool: str


class HeldImport(Frozen):
    first: int
    last: int
    messages: dict[str, HeldMessage] = field(default_factory=dict)
    """By id. One that was undone by itself is still held, so that no later import brings it back."""
    corrections: dict[str, str | None] = field(default_factory=dict)
    """By id, the line that the Mesa put in a message's place, or None if they undid it."""
    names: dict[str, str] = field(default_factory=dict)
    """Who it says that each speaker is."""

    def shares_with(self, log: ChatLog) -> bool:
        return not set(map(log.whole, self.messages)).isdisjoint(log.whole(it.id) for it in log.messages)


def standing_imports(timeline: Timeline) -> Iterator[tuple[int, int]]:
    """The first and last positions of each, oldest first."""
    index = timeline.index
    return ((first, last) for last, first in index.imports.items() if index.stands(last))


def held_imports(timeline: Timeline) -> list[HeldImport]:
    return [_held(timeline, first, last) for first, last in standing_imports(timeline)]


def wording(text: str, rolls: Sequence[ChatRoll]) -> int:
    """The same for two readings of a message that differ only in their spacing."""
    return hash(("".join(text.split()), *(roll.total for roll in rolls)))


def _held(timeline: Timeline, first: int, last: int) -> HeldImport:
    held = HeldImport(first, last)
    for entry in timeline.entries(first, last):
        standing = timeline.standing(entry, timeline.index.length)
        if post := posted(events := entry.version.events):
            text = post.text if isinstance(post, ChatSaid) else ""
            said = wording(text, [event.roll for event in events if isinstance(event, ChatRolled)])
            secret = is_secret(entry.number)
            held.messages[post.message] = HeldMessage(entry.position, post.time, secret, said, post.tool)
            if entry.position in timeline.index.changes and standing != entry.version:
                held.corrections[post.message] = standing.canonical if standing else None
        elif standing:
            for event in standing.events:
                if isinstance(event, SpeakerNamed):
                    held.names[event.speaker] = event.name
    return held


class Sighting(NamedTuple):
    """A message as one export has it. Foundry's text and its JSON give it other ids, and maybe zones."""

    second: int
    wording: int
    id: str


def twins(new: Sequence[Sighting], held: Sequence[Sighting]) -> Iterator[str]:
    """The ids of the new messages that are held under another id."""
    if not (seconds := {it.second for it in held}):
        return
    first, last, shifts = min(seconds), max(seconds), _shifts(new, held)
    # Day by day, since summer time changes the shift.
    for _, day in groupby(sorted(new), key=lambda it: it.second // _DAY):
        sightings, best = list(day), list[str]()
        for shift in shifts:
            overlap = [it for it in sightings if first <= it.second + shift <= last]
            matched = [it.id for it in overlap if it.second + shift in seconds]
            # Where two exports of one chat overlap, they agree on most. Less than that is chance.
            if 2 * len(matched) > len(overlap):
                best = max(best, matched, key=len)
        yield from best


def _shifts(new: Sequence[Sighting], held: Sequence[Sighting]) -> list[int]:
    alike = defaultdict(list)
    for it in held:
        alike[it.wording, it.second % _QUARTER].append(it.second)
    gaps = (second - it.second for it in new for second in alike.get((it.wording, it.second % _QUARTER), ()))
    votes = Counter(gap for gap in gaps if abs(gap) <= _DAY)
    return [0, *(shift for shift, count in votes.most_common(_SHIFTS_TRIED) if count > 1)]
