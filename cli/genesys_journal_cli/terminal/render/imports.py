"""What an import read, added and skipped."""

from collections.abc import Iterator

from genesys_journal import MESA, ImportedSpeaker, ImportSummary, Message, Voice
from genesys_journal.core import Json
from genesys_journal.notation import InWords
from genesys_journal_projections.common import Line, Styled

LISTED = 12
"""Of sessions and of speakers. A dry run lists them all."""


def summary_lines(summary: ImportSummary, voice: Voice, target: str, *, dry_run: bool) -> Iterator[Line]:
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
    yield from _sessions(summary, voice, dry_run=dry_run)
    yield from _speakers(summary, voice, dry_run=dry_run)
    notices = list(summary.notices)
    if summary.is_hidden and summary.messages:
        notices.append(Message("import.notice.hidden", target=target))
    for notice in notices:
        yield from (Line(), Line(Styled(voice.text(notice), "notice")))
    if dry_run or summary.messages:
        yield from (Line(), Line(voice.say("import.dry_run" if dry_run else "import.next", target=target)))


def summary_json(summary: ImportSummary, voice: Voice, *, dry_run: bool) -> Json:
    return {
        "messages": summary.messages,
        "rolls": summary.rolls,
        "secret": summary.secret,
        "tool": summary.tool,
        "title": summary.title,
        "dry_run": dry_run,
        "read": summary.read,
        "held": summary.read - summary.messages,
        "skipped": [
            {"reason": reason.key.rpartition(".")[2], "text": voice.text(reason), "count": count}
            for reason, count in summary.skipped.items()
        ],
        "unread_rolls": summary.unread_rolls,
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


def _sessions(summary: ImportSummary, voice: Voice, *, dry_run: bool) -> Iterator[Line]:
    if summary.sessions:
        yield from (Line(), Line(Styled(voice.say("import.heading.sessions"), "title")))
    for session in summary.sessions[: None if dry_run else LISTED]:
        date, time = (InWords(start.date()), f"{start:%H:%M}") if (start := session.start) else (None, None)
        key = "import.session.continued" if session.is_continued else "import.session.new"
        yield Line(
            voice.say(key, date=date, time=time, count=session.messages), lead=f"{session.number:>6}  "
        )
        for sentence in session.preview if dry_run else ():
            yield Line(Styled(voice.text(sentence), "dim"), lead=" " * 10)
    yield from _the_rest(len(summary.sessions), voice, dry_run=dry_run)


def _speakers(summary: ImportSummary, voice: Voice, *, dry_run: bool) -> Iterator[Line]:
    if summary.speakers:
        yield from (Line(), Line(Styled(voice.say("import.heading.speakers"), "title")))
    for speaker in summary.speakers[: None if dry_run else LISTED]:
        remark = Styled(voice.text(_who(speaker, summary)), "dim")
        yield Line(speaker.name, remark, lead=f"{speaker.messages:>6}  ")
    yield from _the_rest(len(summary.speakers), voice, dry_run=dry_run)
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


def _the_rest(count: int, voice: Voice, *, dry_run: bool) -> Iterator[Line]:
    if count > LISTED and not dry_run:
        yield Line(Styled(voice.say("import.more", count=count - LISTED), "dim"), lead=" " * 8)
