"""What happened, in order: `replay` and `history`."""

import os
import sys
from collections.abc import Iterable, Iterator

from typer import Argument, Option

from genesys_journal import MESA, Voice
from genesys_journal.core import Json
from genesys_journal_cli.terminal.invocation import Invocation
from genesys_journal_cli.terminal.progress import stop_progress
from genesys_journal_cli.terminal.render.replay import exchange_json, replay_lines
from genesys_journal_projections.common import GUTTER, Line, Styled, entry_marks, gutter, prose, unbroken
from genesys_journal_projections.history import Recorded, history_of
from genesys_journal_projections.replay import ReplayPages, replay_of


def replay(
    call: Invocation,
    entry: str | None = Argument(None, metavar="N", help="replay.option.entry"),
    as_recorded: bool = Option(False, "--as-recorded", help="replay.option.as_recorded"),
    printed: bool = Option(False, "--print", help="replay.option.print"),
) -> None:
    moment = call.read()
    pages, voice = ReplayPages(moment, call.session, as_recorded), call.voice(moment)
    place = pages.first if entry is None else pages.place_of(entry)
    if not (printed or call.json) and _can_interact(call) and pages.nearest(place):
        from genesys_journal_cli.terminal.viewer.application import view

        stop_progress(call)
        view(pages, voice, None if entry is None else place)
        return
    exchanges = (
        replay_of(moment, call.session, as_recorded=as_recorded) if entry is None else pages.around(place)
    )
    data = (exchange_json(exchange, voice) for exchange in exchanges)
    call.answer_on_sessions(moment, data, replay_lines(exchanges, voice), "replay.nothing")


def _can_interact(call: Invocation) -> bool:
    is_dumb = os.environ.get("TERM") in ("dumb", "unknown")
    return call.out.is_screen and sys.stdin.isatty() and not is_dumb


def history(call: Invocation) -> None:
    moment = call.read()
    entries, voice = history_of(moment, call.session), call.voice(moment)
    data = (recorded_json(entry, voice) for entry in entries)
    call.answer_on_sessions(moment, data, history_lines(entries, voice), "replay.nothing")


def history_lines(entries: Iterable[Recorded], voice: Voice) -> Iterator[Line]:
    minute, source, session = "", "", None
    for entry in entries:
        if minute and entry.session != session:
            yield Line()
        time = f"{entry.time:%Y-%m-%d %H:%M}"
        notes = [time] * (time != minute) + [entry.author] * (entry.author != MESA.name)
        if entry.source and (time, entry.source) != (minute, source):
            notes.insert(0, entry.source)
        minute, session, source = time, entry.session, entry.source or ""
        marks = list(entry_marks(entry.number, entry.corrected_by, voice))
        if entry.undone_by:
            marks.append(Styled(" " + voice.say("replay.undone", by=entry.undone_by), "bad"))
        # Nobody typed an imported message's line, so it is told instead.
        first, *rolls = map(voice.text, entry.sentences if source else (entry.line, *entry.rolls))
        typed = Styled(first if source else _one_line(first), "struck" if entry.undone_by else "")
        yield Line(typed, *marks, lead=gutter(entry.number), aside=Styled(" ".join(notes), "dim"))
        for line in entry.earlier_lines:
            was = Styled(voice.say("replay.was") + " ", "dim")
            yield Line(was, Styled(_one_line(line), "struck"), lead=GUTTER + "  ")
        for roll in () if entry.undone_by else rolls:
            yield Line(Styled(unbroken(roll), "dim"), lead=GUTTER + "  ")


def recorded_json(entry: Recorded, voice: Voice) -> Json:
    return {
        "entry": entry.number,
        "text": prose(entry.sentences, voice),
        "line": entry.line,
        "time": entry.time.isoformat(),
        "author": entry.author,
        "source": entry.source,
        "session": entry.session,
        "corrected_by": entry.corrected_by,
        "undone_by": entry.undone_by,
    }


def _one_line(line: str) -> str:
    """Players see a `reveal` as the several lines that it stands for."""
    return line.replace("\n", " · ")
