"""`import`: a chat log from another tool, and what was read, added and skipped of it."""

import datetime as dt
import re
import shlex
from collections.abc import Iterator
from pathlib import Path

from typer import Argument, Option

from genesys_journal import MESA, ImportedSpeaker, ImportSummary, Journal, Message, Voice
from genesys_journal.core import Json
from genesys_journal.games.common import Speaker
from genesys_journal.journal.journal import SESSION_GAP
from genesys_journal.notation import InWords
from genesys_journal_projections.common import Line, Styled, picked
from genesys_journal_projections.telling import tell
from .. import Invocation, WrongUsage, section
from ..render.telling import entry_json, entry_lines

LISTED = 12
"""Of sessions and of speakers. A dry run lists them all."""


def import_(
    call: Invocation,
    file: str | None = Argument(None, metavar="FILE", help="import.help.file"),
    names: list[str] | None = Option(None, "--map", metavar="SPEAKER=NAME", help="import.help.map"),
    public: bool = Option(False, "--public", help="import.help.public"),
    gap: str | None = Option(None, "--gap", metavar="HOURS", help="import.help.gap"),
    dry_run: bool = Option(False, "--dry-run", help="import.help.dry_run"),
    undo: bool = Option(False, "--undo", help="import.help.undo"),
) -> None:
    if undo:
        if names or public or gap or dry_run:
            raise WrongUsage("import.error.undo_alone")
        _take_back(call, file)
        return
    if not file:
        raise WrongUsage("cli.usage.missing", name=Message("cli.placeholder.FILE"), command="import")
    speakers, silence = dict(map(_speaker_and_name, names or ())), _hours(gap)
    if dry_run and isinstance(call.location, Path) and not call.location.exists():
        call.use(Journal.in_memory())  # A log can be looked at before there is a journal for it.
    journal = call.journal(to_write=not dry_run)
    summary = journal.import_log(file, speakers=speakers, public=public, gap=silence, dry_run=dry_run)
    voice = Voice(call.language, summary.state)
    target = shlex.quote(file) + call.journal_option
    call.answer(
        _summary_json(summary, voice, dry_run), _summary_lines(summary, voice, target, dry_run=dry_run)
    )


def _take_back(call: Invocation, file: str | None) -> None:
    receipts = call.journal(to_write=True).undo_import(file)
    voice, told = Voice(call.language, receipts[-1].step.after), [tell(it.step) for it in receipts]
    lines = (line for entry in told for line in entry_lines(entry, voice))
    call.answer({"undone": [entry_json(entry, voice) for entry in told]}, lines)


def _speaker_and_name(typed: str) -> tuple[str, str]:
    speaker, _, name = (part.strip() for part in typed.rpartition("="))
    if not (speaker and Speaker(name).key):
        raise WrongUsage("import.error.not_a_map", typed=typed)
    return speaker, name


def _hours(typed: str | None) -> dt.timedelta:
    if typed is None:
        return SESSION_GAP
    found = re.fullmatch(r"([0-9]{1,5}(?:[.,][0-9]{1,3})?) ?h?", typed.strip().lower())
    if not found or not (hours := float(found[1].replace(",", "."))):
        raise WrongUsage("import.error.not_hours", typed=typed)
    return dt.timedelta(hours=hours)


def _summary_lines(summary: ImportSummary, voice: Voice, target: str, *, dry_run: bool) -> Iterator[Line]:
    """`target` is the file and the journal, as a command would name them."""
    heading = voice.say("import.read", tool=summary.tool, title=summary.title, count=summary.read)
    yield Line(Styled(heading, "bold"))
    key = "import.nothing_new" if not summary.messages else "import.would_add" if dry_run else "import.added"
    yield Line(voice.say(key, messages=summary.messages, rolls=summary.rolls, secret=summary.secret))
    if held := summary.read - summary.messages:
        yield Line(voice.say("import.held", count=held))
    for reason, count in summary.skipped.items():
        yield Line(voice.say("import.skipped.because", count=count, reason=reason))
    if summary.unread_rolls:
        yield Line(voice.say("import.unread_rolls", count=summary.unread_rolls))
    yield from section(voice.say("import.heading.sessions"), _sessions(summary, voice, dry_run), "title")
    yield from section(voice.say("import.heading.speakers"), _speakers(summary, voice, dry_run), "title")
    notices = list(summary.notices)
    if summary.is_hidden and summary.messages:
        notices.append(Message("import.notice.hidden", target=target))
    for notice in notices:
        yield from (Line(), Line(Styled(voice.text(notice), "notice")))
    if dry_run or summary.messages:
        yield from (Line(), Line(voice.say("import.dry_run" if dry_run else "import.next", target=target)))


def _summary_json(summary: ImportSummary, voice: Voice, dry_run: bool) -> Json:
    return {
        **picked(summary, "messages", "rolls", "secret", "tool", "title", "read", "unread_rolls"),
        "dry_run": dry_run,
        "held": summary.read - summary.messages,
        "skipped": [
            {"reason": reason.key.rpartition(".")[2], "text": voice.text(reason), "count": count}
            for reason, count in summary.skipped.items()
        ],
        "all_secret": summary.is_hidden,
        "sessions": [
            {
                "session": session.number,
                "start": session.start and session.start.isoformat(),
                "messages": session.messages,
                "continued": session.is_continued,
            }
            for session in summary.sessions
        ],
        "speakers": [
            {"speaker": speaker.name, "name": voice.text(speaker.identity), "messages": speaker.messages}
            for speaker in summary.speakers
        ],
        "notices": [voice.text(notice) for notice in summary.notices],
    }


def _sessions(summary: ImportSummary, voice: Voice, dry_run: bool) -> Iterator[Line]:
    for session in summary.sessions[: None if dry_run else LISTED]:
        date, time = (InWords(start.date()), f"{start:%H:%M}") if (start := session.start) else (None, None)
        key = "import.session.continued" if session.is_continued else "import.session.new"
        said = voice.say(key, date=date, time=time, count=session.messages)
        yield Line(said, lead=f"{session.number:>6}  ")
        for sentence in session.preview if dry_run else ():
            yield Line(Styled(voice.text(sentence), "dim"), lead=" " * 10)
    yield from _the_rest(len(summary.sessions), voice, dry_run)


def _speakers(summary: ImportSummary, voice: Voice, dry_run: bool) -> Iterator[Line]:
    for speaker in summary.speakers[: None if dry_run else LISTED]:
        remark = Styled(voice.text(_who(speaker, summary)), "dim")
        yield Line(speaker.name, remark, lead=f"{speaker.messages:>6}  ")
    yield from _the_rest(len(summary.speakers), voice, dry_run)
    if any(speaker.identity == speaker.name for speaker in summary.speakers):
        yield Line(voice.say("import.how_to_map"), lead="  ")


def _who(speaker: ImportedSpeaker, summary: ImportSummary) -> Message | None:
    who = speaker.identity
    if who == speaker.name:
        return Message("import.speaker.also", names=speaker.other_names[:3]) if speaker.other_names else None
    if isinstance(who, str):
        return Message("import.speaker.label", who=who)
    kind = "mesa" if who == MESA else "player" if who.id in summary.state.players else "owner"
    return Message(f"import.speaker.{kind}", who=who)


def _the_rest(count: int, voice: Voice, dry_run: bool) -> Iterator[Line]:
    if count > LISTED and not dry_run:
        yield Line(Styled(voice.say("import.more", count=count - LISTED), "dim"), lead=" " * 8)
