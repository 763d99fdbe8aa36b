"""The history, for a screen and as the players' text export: each line as it was typed, under its number."""

from collections.abc import Iterable, Iterator

from genesys_journal import MESA, Voice
from genesys_journal.core import Json
from genesys_journal_projections.common import GUTTER, Line, Styled, entry_marks, gutter, prose, unbroken
from genesys_journal_projections.history import Recorded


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


def transcript(entries: Iterable[Recorded], voice: Voice) -> Iterator[str]:
    yield f"# {voice.say('safety.transcript.heading')}\n"
    session: int | None = 0
    for entry in entries:
        lines = [] if entry.session == session else [""]
        session, mark = entry.session, ""
        if entry.undone_by:
            mark = f" ({voice.say('safety.transcript.undone', by=entry.undone_by)})"
        elif entry.corrected_by:
            mark = f" ({voice.say('safety.transcript.corrected', by=entry.corrected_by)})"
        line = f"{entry.source}, {entry.time:%Y-%m-%d %H:%M}" if entry.source else entry.line
        lines.append(f"{entry.number}. {'; '.join(line.splitlines())}".rstrip() + mark)
        lines += [f"    {voice.text(sentence)}" for sentence in entry.sentences]
        yield "\n".join([*lines, ""])
