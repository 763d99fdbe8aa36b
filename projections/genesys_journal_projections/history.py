"""Every entry in the order it was recorded, corrections and what they struck included."""

import datetime as dt
from collections.abc import Iterator
from dataclasses import dataclass

from genesys_journal import Event, Message, Moment, Step
from genesys_journal.core import Throw
from genesys_journal.games.common import posted

from .telling import sentences


@dataclass(frozen=True, slots=True)
class Recorded:
    number: str
    time: dt.datetime
    author: str
    session: int | None
    line: str
    """As it now stands or, if it is struck, as it last stood. So are the sentences."""
    sentences: tuple[Message, ...]
    rolls: tuple[Message, ...]
    """Those of the sentences that hold dice, whose outcome the line cannot show."""
    earlier_lines: tuple[str, ...]
    corrected_by: str | None
    undone_by: str | None
    source: str | None = None
    """The tool that a message was imported from. Its `time` is then when it was sent, if the log says."""


def last_events(step: Step) -> tuple[Event, ...]:
    """The events that stand or, if the entry is struck, those that stood last."""
    return step.events or step.superseded[-1].events


def history_of(moment: Moment, session: int | None = None) -> Iterator[Recorded]:
    return (recorded(step) for step in moment.steps(session) if not step.is_withdrawn)


def recorded(step: Step) -> Recorded:
    events = last_events(step)
    struck = step.superseded[-1] if step.is_struck else None
    rolls = () if step.is_correction else [e for e in events if any(e.mentions(Throw))]
    post = posted(events)
    return Recorded(
        step.number,
        (post and post.time) or step.time,
        step.author,
        step.session,
        step.line,
        tuple(sentences(events)),
        tuple(event.sentence() for event in rolls),
        tuple(dict.fromkeys(old.line for old in step.superseded if old.line != step.line)),
        (struck or step).corrected_by,
        struck.undone_by if struck else None,
        post.tool if post else None,
    )
