"""The story's questions: those that are open, and those that were answered."""

from bisect import bisect_right
from collections.abc import Iterator, Sequence

from genesys_journal import Moment, Voice
from genesys_journal.core import Frozen, is_secret
from genesys_journal.journal.recording.reveal import EntryRevealed
from .about import where
from .common.lines import GUTTER, Line, Styled, entry_marks, gutter
from .recap.happenings import RESOLVES, Story

LATEST = 20
"""Of each kind, unless all are asked for."""


class ThreadStory(Frozen):
    entry: str
    question: str
    session: int | None
    resolved_by: str | None = None
    resolved_in: int | None = None
    answer: str = ""


class Threads(Frozen):
    open: Sequence[ThreadStory]
    resolved: Sequence[ThreadStory]
    left_out: int


def threads_of(moment: Moment, language: str, *, whole: bool = False) -> Threads:
    story, starts = Story(moment, language), moment.session_places()

    def session(entry: str) -> int | None:
        return bisect_right(starts, moment.place_of(entry)) or None

    # A secret one that was revealed goes on as its public twin.
    asked = [it for it in moment.state.threads.values() if not _is_retold(moment, it.id)]
    places, latest = story.places([RESOLVES]), slice(None if whole else -LATEST, None)
    resolved = [
        ThreadStory(entry, question, session(entry), row.entry, session(row.entry), answer)
        for row in (story.rows_at(places[latest]) if places else ())
        for entry, question, answer in (row.bookkeeping.resolves if row.bookkeeping else ())
    ]
    still_open = [ThreadStory(it.id, it.name, session(it.id)) for it in asked[latest]]
    return Threads(still_open, resolved, len(asked) + len(places) - len(still_open) - len(resolved))


def _is_retold(moment: Moment, entry: str) -> bool:
    later = (
        (it for place in moment.places_recalling(entry) for it in moment.events_at(place))
        if is_secret(entry)
        else ()
    )
    return any(isinstance(it, EntryRevealed) and it.entry == entry for it in later)


def threads_lines(it: Threads, voice: Voice) -> Iterator[Line]:
    for kind, threads in (("open", it.open), ("resolved", it.resolved)):
        yield from [Line()] * bool(threads and it.open and kind == "resolved")
        yield from [Line(Styled(voice.say(f"recap.label.{kind}"), "title"))] * bool(threads)
        for one in threads:
            since = Styled(f" ({voice.text(where(one.session))})", "dim")
            yield Line(one.question, since, *entry_marks(one.entry, None, voice), lead=gutter(one.entry))
            if one.resolved_by:
                when = Styled(f" ({voice.text(where(one.resolved_in))})", "dim")
                yield Line(
                    Styled(f"→ {one.answer or voice.say('about.resolved')}", "bold"), when, lead=GUTTER
                )
    if not (it.open or it.resolved):
        yield Line(voice.say("about.no_threads"))
