"""The answer to a recorded line, which a retry is given again."""

from __future__ import annotations

from dataclasses import dataclass, replace

from genesys_journal.language import Message
from genesys_journal.model.entries import Entry, View
from genesys_journal.model.names import is_secret
from genesys_journal.recording.handler import Sender
from genesys_journal.seals import seal_of
from genesys_journal.table.story import SessionEnded
from genesys_journal.timeline.steps import Step, steps
from genesys_journal.timeline.timeline import Timeline


@dataclass(frozen=True)
class Receipt:
    """The answer to a recorded line."""

    step: Step
    """For a correction, `before` and `after` are the present without it and with it."""
    notices: tuple[Message, ...]
    seal: str | None
    """Given when the line ends a session."""
    is_repeat: bool = False
    """The `Retry`'s key was recorded before. This is that entry's receipt, and the line was not looked at."""


@dataclass(frozen=True)
class Retry:
    """Makes it safe to send a line again: an author's key is recorded once, and answered every time."""

    key: str
    seen: int
    """How many public entries the sender knew of at first. Only later ones are searched for the key."""


def already_recorded(timeline: Timeline, author: str, retry: Retry) -> Entry | None:
    outline = timeline.outline
    seen = outline.position_of(str(min(retry.seen, outline.public_count(outline.length)))) or 0
    later = timeline.entries(seen, outline.length)
    return next((entry for entry in later if (entry.author, entry.key) == (author, retry.key)), None)


def receipt_for(timeline: Timeline, entry: Entry, notices: tuple[Message, ...], sender: Sender) -> Receipt:
    sees_aside = entry.version.aside and sender.typist == "mesa"
    view: View = "mesa" if is_secret(entry.number) or sees_aside else "players"
    position = entry.position
    step = next(steps(timeline, view, position - 1, position, position))
    if step.is_correction:
        step = replace(step, before=timeline.state(view, position - 1, position - 1))
    else:
        notices += tuple(step.after.game.advice(step.after, step.events))
    ends = any(isinstance(event, SessionEnded) for event in step.events)
    return Receipt(step, notices, seal_of(timeline.outline, timeline.rows) if ends else None)
