"""What an import read, added and skipped."""

from collections.abc import Iterator
from itertools import chain

from genesys_journal import MESA, FileImport, ImportedSpeaker, ImportSummary, Message, Voice
from genesys_journal.core import Json
from genesys_journal.notation.tokens import printable
from .common import Line, Styled, picked, section

LISTED = 12
"""Of sessions, speakers or changes. A dry run lists them all."""


def adds_anything(summary: ImportSummary | FileImport) -> bool:
    return bool(summary.entries if isinstance(summary, FileImport) else summary.messages)


def import_lines(summary: ImportSummary | FileImport, voice: Voice, *, dry_run: bool) -> Iterator[Line]:
    outcome = "nothing_new" if not adds_anything(summary) else "would_add" if dry_run else "added"
    notices = [it for said in summary.notices for it in (Line(), Line(Styled(voice.text(said), "notice")))]
    if isinstance(summary, ImportSummary):
        yield from (*_of_a_log(summary, voice, outcome, dry_run), *notices)
        return
    counts = picked(summary, "entries", "secret")
    yield from (Line(Styled(voice.say(f"import.file.{outcome}", **counts), "bold")), *notices)
    for key, said in (("assumed", summary.assumed), ("changes", summary.changes)):
        items = [[Line(voice.text(it), lead="  · ")] for it in said]
        yield from _listing(f"import.file.{key}", items if summary.entries else [], voice, dry_run)


def _of_a_log(summary: ImportSummary, voice: Voice, outcome: str, dry_run: bool) -> Iterator[Line]:
    heading = voice.say("import.read", tool=summary.tool, title=summary.title, count=summary.read)
    yield Line(Styled(heading, "bold"))
    yield Line(voice.say(f"import.{outcome}", **picked(summary, "messages", "rolls", "secret")))
    if held := summary.read - summary.messages:
        yield Line(voice.say("import.held", count=held))
    for reason, count in summary.log.skipped.items():
        yield Line(voice.say("import.skipped.because", count=count, reason=reason))
    if summary.log.unread_rolls:
        yield Line(voice.say("import.unread_rolls", count=summary.log.unread_rolls))
    sessions = [list(_session(number, summary, voice, dry_run)) for number in summary.sessions]
    yield from _listing("import.heading.sessions", sessions, voice, dry_run)
    speakers = [
        [Line(it.name, Styled(voice.text(_who(it, summary)), "dim"), lead=f"{it.messages:>6}  ")]
        for it in summary.speakers
    ]
    yield from _listing("import.heading.speakers", speakers, voice, dry_run)


def import_json(summary: ImportSummary | FileImport, dry_run: bool) -> Json:
    if isinstance(summary, FileImport):
        said = picked(summary, "changes", "assumed", "notices")
        return {**picked(summary, "tool", "entries", "secret"), "dry_run": dry_run, **said}
    sizes = {number: len(summary.log.wholes(it.messages)) for number, it in summary.sessions.items()}
    return {
        **picked(summary, "messages", "rolls", "secret", "tool", "title", "read"),
        "unread_rolls": summary.log.unread_rolls,
        "dry_run": dry_run,
        "held": summary.read - summary.messages,
        "skipped": [
            {"reason": reason.key.rpartition(".")[2], "text": reason, "count": count}
            for reason, count in summary.log.skipped.items()
        ],
        "all_secret": summary.is_hidden,
        "sessions": [
            {"session": number, "start": it.start, "messages": sizes[number], "continued": it.is_continued}
            for number, it in summary.sessions.items()
        ],
        "speakers": [
            {"speaker": it.name, "name": it.identity, "messages": it.messages} for it in summary.speakers
        ],
        "notices": summary.notices,
    }


def _session(number: int, summary: ImportSummary, voice: Voice, dry_run: bool) -> Iterator[Line]:
    session = summary.sessions[number]
    date, time = (start.date(), f"{start:%H:%M}") if (start := session.start) else (None, None)
    key = "import.session.continued" if session.is_continued else "import.session.new"
    said = voice.say(key, date=date, time=time, count=len(summary.log.wholes(session.messages)))
    yield Line(said, lead=f"{number:>6}  ")
    for sentence in session.preview if dry_run else ():
        yield Line(Styled(voice.text(sentence), "dim"), lead=" " * 10)


def _who(speaker: ImportedSpeaker, summary: ImportSummary) -> Message | None:
    who = speaker.identity
    if who == speaker.name:
        names = [printable(name) for name in summary.log.other_names.get(speaker.name, ())[:3]]
        return Message("import.speaker.also", names=names) if names else None
    if isinstance(who, str):
        return Message("import.speaker.label", who=who)
    kind = "mesa" if who == MESA else "player" if who.id in summary.state.players else "owner"
    return Message(f"import.speaker.{kind}", who=who)


def _listing(heading: str, items: list[list[Line]], voice: Voice, dry_run: bool) -> list[Line]:
    if len(items) > LISTED and not dry_run:
        more = voice.say("import.more", count=len(items) - LISTED)
        items = [*items[:LISTED], [Line(Styled(more, "dim"), lead=" " * 8)]]
    return section(voice.say(heading), chain(*items), "title")
