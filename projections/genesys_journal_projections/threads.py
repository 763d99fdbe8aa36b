"""The story's questions: those that are open, and those that were answered."""

from bisect import bisect_right
from collections.abc import Iterator, Sequence

from genesys_journal import Moment, Voice
from genesys_journal.core import Frozen
from .about import where
from .common.lines import GUTTER, Line, Styled, entry_marks, gutter, section
from .preparation import is_revealed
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
    asked = [it for it in moment.state.threads.values() if not is_revealed(moment, it.id)]
    places, latest = story.places([RESOLVES]), slice(None if whole else -LATEST, None)
    resolved = [
        ThreadStory(it.thread, it.question, session(it.thread), row.entry, session(row.entry), it.answer)
        for row in story.rows_at(places[latest])
        for it in row.resolved
    ]
    still_open = [ThreadStory(it.id, it.name, session(it.id)) for it in asked[latest]]
    return Threads(still_open, resolved, len(asked) + len(places) - len(still_open) - len(resolved))


def threads_lines(it: Threads, voice: Voice) -> list[Line]:
    lines = []
    for kind, threads in (("open", it.open), ("resolved", it.resolved)):
        told = (line for thread in threads for line in _thread_lines(thread, voice))
        lines += section(voice.say(f"recap.label.{kind}"), told, "title")
    return lines[1:] or [Line(voice.say("about.no_threads"))]


def _thread_lines(it: ThreadStory, voice: Voice) -> Iterator[Line]:
    since = Styled(f" ({voice.text(where(it.session))})", "dim")
    yield Line(it.question, since, *entry_marks(it.entry, None, voice), lead=gutter(it.entry))
    if it.resolved_by:
        answer = Styled(f"→ {it.answer or voice.say('about.resolved')}", "bold")
        yield Line(answer, Styled(f" ({voice.text(where(it.resolved_in))})", "dim"), lead=GUTTER)
