"""Every entry in the order it was recorded, corrections and what they struck included."""

import datetime as dt
from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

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


class LastVersion(NamedTuple):
    events: tuple[Event, ...]
    earlier_lines: tuple[str, ...]
    corrected_by: str | None
    undone_by: str | None


def as_it_last_stood(step: Step) -> LastVersion:
    """An entry as it stands or, if it is struck, as it was just before."""
    earlier = tuple(dict.fromkeys(old.line for old in step.superseded if old.line != step.line))
    if not step.is_struck:
        return LastVersion(step.events, earlier, step.corrected_by, None)
    struck = step.superseded[-1]
    return LastVersion(struck.events, earlier, struck.corrected_by, struck.undone_by)


def history_of(moment: Moment, session: int | None = None) -> Iterator[Recorded]:
    for step in moment.steps(session):
        if step.is_withdrawn:
            continue
        events, earlier_lines, corrected_by, undone_by = as_it_last_stood(step)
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
            earlier_lines,
            corrected_by,
            undone_by,
            post.tool if post else None,
        )
