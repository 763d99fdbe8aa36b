"""Every entry in the order it was recorded, corrections and what they struck included."""

from __future__ import annotations

import datetime as dt
from collections.abc import Iterator
from dataclasses import dataclass

from genesys_journal import Moment
from genesys_journal.language import Message
from genesys_journal.model.dice import Throw
from genesys_journal.table.chatter import posted
from genesys_journal_projections.telling import sentences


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


def history_of(moment: Moment, session: int | None = None) -> Iterator[Recorded]:
    for step in moment.steps(session):
        if step.is_withdrawn:
            continue
        struck = step.superseded[-1] if step.is_struck else None
        events = struck.events if struck else step.events
        rolls = () if step.is_correction else [e for e in events if any(e.mentions(Throw))]
        post = posted(events)
        yield Recorded(
            step.number,
            (post and post.time) or step.time,
            step.author,
            step.session,
            step.line,
            tuple(sentences(events)),
            tuple(event.sentence() for event in rolls),
            tuple(dict.fromkeys(old.line for old in step.superseded if old.line != step.line)),
            struck.corrected_by if struck else step.corrected_by,
            struck.undone_by if struck else None,
            post.tool if post else None,
        )
