"""What an import would add to the messages that a journal already holds. Nothing is recorded here."""

import datetime as dt
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from itertools import groupby
from typing import NamedTuple

from genesys_journal.core import Entry, JournalError, Message, is_secret, nearest
from genesys_journal.games.common import ChatRolled, ChatSaid, Speaker, chat, posted
from genesys_journal.games.common.chat import FileImportBegan, ImportBegan, Posted, SpeakerNamed
from genesys_journal.importers.common.log import ChatLog, ChatMessage, Payload
from genesys_journal.importers.foundry.reader import TOOL as FOUNDRY
from ..timeline.timeline import Timeline

_DAY = 86_400
_QUARTER = 900
"""Of an hour. Any two zones are a whole number of them apart."""
_SHIFTS_TRIED = 3
_PREVIEWED = 3


class EarlierImport(NamedTuple):
    first: int
    last: int
    tool: str
    title: str
    is_a_log: bool


def standing_imports(timeline: Timeline) -> Iterator[EarlierImport]:
    """Oldest first."""
    for last, first in timeline.index.imports.items():
        began = timeline.entry(first).version.events[0]
        if timeline.index.stands(last) and isinstance(began, ImportBegan):
            yield EarlierImport(first, last, began.tool, began.title, not isinstance(began, FileImportBegan))


class HeldLog:
    """What the journal holds from one earlier import."""

    def __init__(self, frame: EarlierImport, timeline: Timeline) -> None:
        self.frame = frame
        self.messages: dict[int, ChatMessage] = {}
        """By position. One that was undone by itself is still held, so that no import brings it back."""
        self.corrections: dict[str, str | None] = {}
        """By id, the line that the Mesa put in a message's place, or None if they undid it."""
        self.names: dict[str, str] = {}
        """Who it says that each speaker is."""
        for entry in timeline.entries(frame.first, frame.last):
            standing = timeline.standing(entry, timeline.index.length)
            if post := posted(entry.version.events):
                self.messages[entry.position] = _message_in(entry, post)
                if entry.position in timeline.index.changes and standing != entry.version:
                    self.corrections[post.message] = standing.canonical if standing else None
            elif standing:
                self.names |= {it.speaker: it.name for it in standing.events if isinstance(it, SpeakerNamed)}

    def hides(self, log: ChatLog) -> bool:
        hidden = {it.id for it in self.messages.values() if it.is_private and it.id not in self.corrections}
        return any(message.id in hidden for message in log.messages if not message.is_private)


def _message_in(entry: Entry, post: Posted) -> ChatMessage:
    manner, text = (post.manner, post.text) if isinstance(post, ChatSaid) else ("speech", "")
    rolls = tuple(event.roll for event in entry.version.events if isinstance(event, ChatRolled))
    return ChatMessage(post.message, post.time, post.speaker, manner, text, rolls, is_secret(entry.number))


def held_logs(timeline: Timeline) -> list[HeldLog]:
    return [HeldLog(it, timeline) for it in standing_imports(timeline) if it.is_a_log]


def wording(message: ChatMessage) -> int:
    """The same for two readings of a message that differ only in their spacing."""
    return hash(("".join(message.text.split()), *(roll.total for roll in message.rolls)))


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


@dataclass
class Session:
    start: dt.datetime | None
    is_continued: bool
    messages: list[ChatMessage] = field(default_factory=list)

    @property
    def preview(self) -> list[Message]:
        first = (replace(message, text=message.text[:200]) for message in self.messages[:_PREVIEWED])
        return [chat.events_of(Payload("", message))[0].sentence() for message in first]


class Plan:
    def __init__(
        self,
        log: ChatLog,
        timeline: Timeline,
        *,
        public: bool,
        speakers: Mapping[str, str],
        gap: dt.timedelta,
    ) -> None:
        self.log, self.timeline = log, timeline
        self.is_hidden = not (log.marks_whispers or public)
        imports = held_logs(timeline)
        self.replaced = [it for it in imports if public and not log.marks_whispers and it.hides(log)]
        """Imports that hid this log. They are undone, and all that they held is recorded again."""
        self.corrections = {key: line for it in self.replaced for key, line in it.corrections.items()}
        """Those of the replaced imports. Their messages stay secret, and corrected."""
        self.names = {speaker: name for it in self.replaced for speaker, name in it.names.items()}
        self.names |= _found(speakers, log)
        kept = [it for it in imports if it not in self.replaced]
        self.held = {at: message for it in kept for at, message in it.messages.items()}
        """By position, the messages of all other imports."""
        known = log.wholes(self.held.values()) | set(map(log.whole, self.corrections))
        twinned = self._twins(kept, known)
        known |= twinned
        self.added = [
            replace(message, is_private=message.is_private or self.is_hidden, time=_local(message.time))
            for message in log.messages
            if log.whole(message.id) not in known
        ]
        ids = {message.id for message in self.added}
        carried = [it for held in self.replaced for it in held.messages.values() if it.id not in ids]
        self.messages = carried + self.added
        if carried:
            self.messages.sort(key=lambda it: it.time.timestamp() if it.time else 0)
        self.sessions = self._split(gap)
        self.notices = [*log.warnings, *self._notices(twinned)]

    def _notices(self, twinned: set[str]) -> Iterator[Message]:
        if self.sessions and self.timeline.state("mesa").session:
            yield Message("import.notice.session_closed")
        if self.replaced:
            yield Message("import.notice.replaced")
        changed = self.log.wholes(self._changed())
        for notice, ids in (("twins", twinned), ("changed", changed), ("corrected", self.corrections)):
            if ids:
                yield Message(f"import.notice.{notice}", count=len(ids))

    def _changed(self) -> Iterator[ChatMessage]:
        """The messages that are held with other words or rolls than the log now gives, or more openly."""
        held = {it.id: it for it in self.held.values()}
        for message in self.log.messages:
            it = held.get(message.id)
            if it and (wording(it) != wording(message) or message.is_private > it.is_private):
                yield message

    def _twins(self, imports: list[HeldLog], known: set[str]) -> set[str]:
        """The messages that are held from another export, with other ids."""
        exports = [it.messages.values() for it in imports if it.frame.tool == self.log.tool == FOUNDRY]
        if not exports:
            return set()
        new = list(self._sightings(self.log.messages, but=known))
        own = self.log.wholes(self.log.messages)
        return {key for held in exports for key in twins(new, list(self._sightings(held, but=own)))}

    def _sightings(self, messages: Iterable[ChatMessage], but: set[str]) -> Iterator[Sighting]:
        for it in messages:
            if self.log.whole(it.id) not in but and (time := _local(it.time)):
                yield Sighting(int(time.timestamp()), wording(it), self.log.whole(it.id))

    def _split(self, gap: dt.timedelta) -> list[Session]:
        """Sessions are public, so a whisper never opens one, dates one or bridges a gap."""
        sessions: list[Session] = []
        current: list[ChatMessage] = []
        whispers: list[ChatMessage] = []
        last = self._last_word()
        for message in self.messages:
            if message.is_private and self.log.marks_whispers:
                whispers.append(message)
                continue
            time = message.time
            is_far = time is not None and last is not None and abs(time - last) > gap
            if is_far or not sessions:
                earlier = [w for w in whispers if time and w.time and time - w.time > gap]
                current += whispers[: len(earlier)]
                del whispers[: len(earlier)]
                sessions.append(Session(time, is_continued=bool(last and time) and not is_far))
                current = sessions[-1].messages
            sessions[-1].start = sessions[-1].start or time
            current += [*whispers, message]
            whispers, last = [], time or last
        current += whispers
        return sessions

    def _last_word(self) -> dt.datetime | None:
        """When the latest session fell silent, if this log may go on with it."""
        if self.replaced or not chat.may_resume(self.timeline.state("players")):
            return None
        start = self.timeline.index.session_starts(self.timeline.index.length)[-1]
        messages = (it for position, it in self.held.items() if position > start)
        times = (_local(it.time) for it in messages if self.is_hidden or not it.is_private)
        return max(filter(None, times), default=None)


def _local(time: dt.datetime | None) -> dt.datetime | None:
    """A log in UTC says nothing of where the table was, and a night's play there may end the next day."""
    try:
        return time if time is None or time.utcoffset() else time.astimezone()
    except (OverflowError, OSError, ValueError):
        return None


def _found(speakers: Mapping[str, str], log: ChatLog) -> dict[str, str]:
    known = {Speaker(name).key: name for name in {message.speaker for message in log.messages}}
    known.pop("", None)
    for typed in speakers:
        if Speaker(typed).key not in known:
            guess = nearest(typed, list(known.values()))
            raise JournalError("import.error.no_such_speaker", typed=typed, guess=guess)
    return {known[Speaker(typed).key]: name for typed, name in speakers.items()}
