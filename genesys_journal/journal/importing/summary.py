"""What an import read and added, for whoever asked for it."""

import datetime as dt
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import NamedTuple

from genesys_journal.core import Entry, Frozen, Handle, Message, State
from genesys_journal.games.common.chat import Speaker, events_of
from genesys_journal.importers.common.log import ChatMessage, Payload
from genesys_journal.notation.tokens import printable
from ..timeline.index import EntryReplaced
from .plan import Plan

PREVIEWED = 3


class ImportedSession(NamedTuple):
    number: int
    start: dt.datetime | None
    messages: int
    is_continued: bool
    preview: tuple[Message, ...]


class ImportedSpeaker(NamedTuple):
    name: str
    messages: int
    identity: Handle | str
    other_names: tuple[str, ...]


class ImportSummary(Frozen):
    tool: str
    title: str
    read: int
    messages: int
    """Like `rolls` and `secret`, it counts what this import adds. The rest of what was read is held."""
    rolls: int
    secret: int
    """Wholly or in part."""
    skipped: dict[Message, int]
    unread_rolls: int
    is_hidden: bool
    """All of it is secret, because the log does not say who may read it."""
    sessions: tuple[ImportedSession, ...]
    speakers: tuple[ImportedSpeaker, ...]
    notices: tuple[Message, ...]
    state: State
    """The Mesa's, with the speakers' names in it."""


def summarise(plan: Plan, before: State, after: State, undone: Sequence[Entry]) -> ImportSummary:
    log = plan.log
    heard = Counter({log.whole(message.id): message.speaker for message in log.messages}.values())

    def count(parts: Iterable[ChatMessage]) -> int:
        return len({log.whole(part.id) for part in parts})

    return ImportSummary(
        log.tool,
        log.title,
        heard.total(),
        count(plan.added),
        sum(len(message.rolls) for message in plan.added),
        count(message for message in plan.added if message.is_private),
        dict(log.skipped),
        log.unread_rolls,
        plan.is_hidden,
        tuple(
            ImportedSession(number, it.start, count(it.messages), it.is_continued, _preview(it.messages))
            for number, it in enumerate(plan.sessions, after.sessions - len(plan.sessions) + 1)
        ),
        tuple(
            ImportedSpeaker(name, messages, Speaker(name).identity(after), _also(name, plan))
            for name, messages in heard.most_common()
            if name
        ),
        (*log.warnings, *_notices(plan, before, undone)),
        after,
    )


def _notices(plan: Plan, before: State, undone: Sequence[Entry]) -> Iterable[Message]:
    if plan.sessions and before.session:
        yield Message("import.notice.session_closed")
    if plan.replaced:
        yield Message("import.notice.replaced")
    if plan.twins:
        yield Message("import.notice.twins", count=len(plan.twins))
    if plan.changed:
        yield Message("import.notice.changed", count=len(plan.changed))
    if plan.corrections:
        yield Message("import.notice.corrected", count=len(plan.corrections))
    events = (event for entry in undone for event in entry.version.events_for("mesa"))
    replaced = (event for event in events if isinstance(event, EntryReplaced))
    lost = [event.entry for event in replaced if event.reason == "dependent" and not event.version]
    if lost:
        yield Message("import.notice.lost", entries=lost)


def _also(speaker: str, plan: Plan) -> tuple[str, ...]:
    return tuple(map(printable, plan.log.other_names.get(speaker, ())))


def _preview(messages: Sequence[ChatMessage]) -> tuple[Message, ...]:
    first = (replace(message, text=message.text[:200]) for message in messages[:PREVIEWED])
    return tuple(events_of(Payload("", message))[0].sentence() for message in first)
