"""Every entry in the order it was recorded, corrections and what they struck included."""

import datetime as dt
from collections.abc import Iterator

from genesys_journal import MESA, Handle, Moment, Part, Session, Step
from genesys_journal.core import Frozen, Throw, simple
from genesys_journal.games.common import owners_named, posted
from genesys_journal.journal.timeline.events import EntryInserted
from genesys_journal.journal.timeline.steps import Superseded
from .appearances import appearances_of
from .common import Said, Worded
from .stored import Projection
from .stored.wording import former_names
from .telling import sentences


class Recorded(Frozen):
    number: str
    time: dt.datetime
    line: str
    """As it now stands or, if it is struck, as it last stood. So are the sentences."""
    sentences: tuple[Said, ...]
    rolls: tuple[int, ...] = ()
    """Which of the sentences hold dice, whose outcome the line cannot show."""
    author: str = MESA.name
    during: Session | None = None
    scene: str | None = None
    earlier_lines: tuple[str, ...] = ()
    corrected_by: str | None = None
    undone_by: str | None = None
    source: str | None = None
    """The tool that a message was imported from. Its `time` is then when it was sent, if the log says."""
    renamed: tuple[tuple[str, str], ...] = ()
    """Each former name of what it mentions, with today's."""

    @property
    def session(self) -> int | None:
        return self.during.number if self.during else None


class History(Projection[Recorded]):
    name = "history"
    version = 2
    has_words = True

    def policy(self, step: Step) -> Iterator[Recorded]:
        if step.is_withdrawn:
            return
        last = step.superseded[-1] if step.is_struck else step
        events, post = last.events, posted(last.events)
        told = tuple(sentences(events))
        if step.late and not step.is_correction:  # Last, so that `rolls` still counts the events.
            told += (EntryInserted(entry=step.late.after, line="").sentence(),)
        yield Recorded(
            step.number,
            (post and post.time) or step.time,
            step.line,
            tuple(Worded(self.voice.text(it)) for it in told) if self.language else told,
            () if step.is_correction else tuple(at for at, e in enumerate(events) if any(e.mentions(Throw))),
            step.author,
            step.during,
            step.after.scene,
            tuple(dict.fromkeys(old.line for old in step.superseded if old.line != step.line)),
            last.corrected_by,
            None if isinstance(last, Step) else last.undone_by,
            post.tool if post else None,
            tuple(dict.fromkeys(self._renamed_in(last))),
        )

    def words(self, row: Recorded) -> str:
        formerly = (name for name, _ in row.renamed)
        texts = (row.line, *map(self.voice.text, row.sentences), *row.earlier_lines, *formerly)
        return "\n".join(text.translate(SIMPLIFIED) for text in texts)

    def _renamed_in(self, version: Step | Superseded) -> Iterator[tuple[str, str]]:
        today = self.today
        for event in version.events if today.renamed else ():
            things: list[Handle | Part] = [*event.mentions(Handle), *event.mentions(Part)]
            for thing in things:
                if thing.id in today.renamed:
                    former = former_names(today, thing.owner.id if isinstance(thing, Part) else thing.id)
                    for name in (thing.name, *former.get(thing.id, ())):
                        yield name, today.renamed[thing.id]


def history_of(
    moment: Moment, session: int | None = None, *, language: str | None = None, of: str | None = None
) -> Iterator[Recorded]:
    """With `of`, only where a character or an Element appears, or any of a player's characters."""
    history = History(moment, language)
    if of is not None:
        ids = {owner.id for owner in owners_named(moment.state, of)}
        ids |= {secret for secret, public in moment.state.revealed.items() if public in ids}
        places = {moment.place_of(entry) for owner in ids for entry in appearances_of(moment, owner)}
        return (row for row in history.rows_at(sorted(places)) if session in (None, row.session))
    if session is None and moment.has_late_lines:
        recorded = moment.as_recorded()
        return iter(sorted(history.rows(), key=lambda row: recorded.place_of(row.number)))
    return history.rows_in(session)


class _Simplified(dict[int, str]):
    """`simple`, one character at a time, so that a match can be traced back to the text as it was written."""

    def __missing__(self, code: int) -> str:
        self[code] = " " if chr(code).isspace() else simple(chr(code))
        return self[code]


SIMPLIFIED = _Simplified()
