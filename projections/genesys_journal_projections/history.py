"""Every entry in the order it was recorded, corrections and what they struck included."""

import datetime as dt
from collections.abc import Iterator

from genesys_journal import Message, Moment, Step
from genesys_journal.core import Frozen, Throw
from genesys_journal.games.common import posted
from genesys_journal.journal.timeline.steps import Superseded
from .telling import sentences


class Recorded(Frozen):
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


def history_of(moment: Moment, session: int | None = None) -> Iterator[Recorded]:
    for step in moment.steps(session):
        if step.is_withdrawn:
            continue
        last = last_version(step)
        rolls = () if step.is_correction else [e for e in last.events if any(e.mentions(Throw))]
        post = posted(last.events)
        yield Recorded(
            step.number,
            (post and post.time) or step.time,
            step.author,
            step.session,
            step.line,
            tuple(sentences(last.events)),
            tuple(event.sentence() for event in rolls),
            earlier_lines(step),
            last.corrected_by,
            None if isinstance(last, Step) else last.undone_by,
            post.tool if post else None,
        )


def last_version(step: Step) -> Step | Superseded:
    """The entry as it stands or, if it is struck, as it stood last."""
    return step.superseded[-1] if step.is_struck else step


def earlier_lines(step: Step) -> tuple[str, ...]:
    return tuple(dict.fromkeys(old.line for old in step.superseded if old.line != step.line))
