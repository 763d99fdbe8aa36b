"""`export`: the journal as one file, printed or saved."""

from collections.abc import Iterable, Iterator
from itertools import islice
from pathlib import Path

from typer import Option

import genesys_journal as library
from genesys_journal import Damaged, Journal, JournalError, Message, StoreError, View, Voice
from genesys_journal.games.common import ImportedSessionStarted, posted
from genesys_journal.store.locations import Location
from genesys_journal_projections.history import Recorded, history_of
from genesys_journal_projections.ledger import books_of
from genesys_journal_projections.ledger.plain_text import as_plain_text
from .. import Invocation, WrongUsage
from ..options import one_of

_FORMATS = ("text", "jsonl", "html", "ledger", "obsidian")
_BY_SUFFIX = {".txt": "text", ".jsonl": "jsonl", ".html": "html", ".htm": "html"}
_BY_SUFFIX |= dict.fromkeys((".ledger", ".journal", ".hledger"), "ledger")
_DOUBTS_LISTED = 10


def export(
    call: Invocation,
    format: str | None = Option(
        None,
        "--format",
        metavar="text|jsonl|html|ledger|obsidian",
        help="export.help.format",
        autocompletion=one_of(*_FORMATS),
    ),
    output: str | None = Option(None, "-o", "--output", metavar="FILE", help="export.help.output"),
    force: bool = Option(False, "--force", help="export.help.force"),
    as_recorded: bool = Option(False, "--as-recorded", help="export.help.as_recorded"),
) -> None:
    if format is None and (format := _BY_SUFFIX.get(Path(output or "").suffix.lower())) is None:
        raise WrongUsage("export.error.no_format")
    if format.lower() not in _FORMATS:
        raise WrongUsage("cli.usage.not_a_choice", option="--format", typed=format, choices=_FORMATS)
    format = format.lower()
    view = call.view or ("players" if format in ("html", "obsidian") else "mesa")
    source = call.source()  # First, so that a refusal is in the Contrato's language.
    if format == "obsidian":
        _book(call, output, view)
        return
    loads_back = format in ("text", "jsonl") and view == "mesa"
    if format == "jsonl" and view == "players":
        raise JournalError("export.error.players_jsonl")
    if loads_back and call.session:
        raise WrongUsage("export.error.one_session", format=format)
    path = Path(output) if output and output != "-" else None
    problems: list[Message] = []
    doubts: list[str] = []

    def pieces() -> Iterator[bytes]:
        try:
            if not loads_back:
                yield from _for_reading(call, source, view, format, as_recorded)
                return
            text = library.export_text(source, call.language, on_doubt=doubts.append)
            whole = library.export_jsonl(source) if format == "jsonl" else map(str.encode, text)
            yield from islice(whole, call.read().length if call.at else None)
        except Damaged as damage:
            if not damage.sound:
                raise JournalError("export.error.ruined", damage=damage.message) from damage
            if path and path.exists():  # An earlier export may be the only copy of what lies past the damage.
                raise JournalError("export.error.damaged_over_another", path=path) from damage
            key = "export.error.damaged_for_players" if view == "players" else "export.error.damaged"
            problems.append(Message(key, damage=damage.message, count=damage.sound))

    if path:
        call.save(path, pieces(), view, force=force)
    else:
        _print(call, pieces(), view)
    if doubts:
        listed = doubts[:_DOUBTS_LISTED] + (["…"] if len(doubts) > _DOUBTS_LISTED else [])
        problems.append(Message("export.error.doubts", count=len(doubts), entries=listed))
    if problems:
        raise JournalError("export.error.incomplete", problems=" ".join(map(call.voice().text, problems)))
    if format == "html" and view == "players":
        call.err.show(_why_it_is_blank(call))


def _why_it_is_blank(call: Invocation) -> list[str]:
    moment = call.read("players")
    if not moment.state.sessions:
        has_secrets = call.journal().read("mesa", call.at).length > moment.length
        return [call.say("export.no_sessions")] if has_secrets else []
    sessions = [call.session] if call.session else range(1, moment.state.sessions + 1)
    blank = sum(
        any(isinstance(event, ImportedSessionStarted) for event in moment.events_at(places[0]))
        and not any(posted(moment.events_at(place)) for place in places)
        for places in filter(None, map(moment.places_in, sessions))
    )
    return [call.say("export.blank_sessions", count=blank)] if blank else []


def _book(call: Invocation, output: str | None, view: View) -> None:
    from genesys_journal_projections.book import Book
    from ..vault import write_notes

    if not output or output == "-":
        raise WrongUsage("about.book.needs_a_folder")
    if call.session:
        raise WrongUsage("export.error.one_session", format="obsidian")
    done = write_notes(Path(output), Book(call.read(view), call.language).notes(), private=view == "mesa")
    said = [call.say("about.book.saved", path=output, **vars(done))]
    said += [call.say("about.book.kept", names=done.kept[:_DOUBTS_LISTED])] if done.kept else []
    said += [call.say("about.book.secrets")] if view == "mesa" else []
    call.answer({"saved": output, **vars(done)}, said)


def _print(call: Invocation, pieces: Iterable[bytes], view: View) -> None:
    if view == "mesa":
        call.keep_output_private()
    if call.out.is_screen:
        call.out.show_text(b"".join(pieces).decode(errors="replace"))
        return
    for piece in pieces:
        if call.out.is_unread:
            break
        call.out.show_bytes(piece)


def _for_reading(
    call: Invocation, source: Journal | Location, view: View, format: str, as_recorded: bool
) -> Iterator[bytes]:
    """Of a damaged journal it gives the sound part, and then raises `Damaged`."""
    try:
        yield from _rendered(call, view, format, as_recorded)
    except StoreError:
        journal, damage = library.salvage(source)
        call.use(journal)
        if damage is None:
            raise
        if damage.sound:
            yield from _rendered(call, view, format, as_recorded)
        raise damage from None


def _rendered(call: Invocation, view: View, format: str, as_recorded: bool) -> Iterator[bytes]:
    """It has read all that it needs when it returns, so that damage never leaves half of an export."""
    moment = call.read(view)
    sessions = moment.state.sessions
    if call.session and call.session > sessions:
        raise JournalError("replay.no_such_session", session=call.session, sessions=sessions)
    if format == "html":
        from genesys_journal_cli.html.page import pieces_of_page

        pieces = pieces_of_page(moment, call.language, call.session, as_recorded=as_recorded)
    elif format == "ledger":
        pieces = as_plain_text(books_of(moment, call.session, language=call.language), call.voice())
    else:
        entries = history_of(moment, call.session, language=call.language)
        pieces = iter(["".join(_transcript(entries, call.voice()))])
    return map(str.encode, pieces)


def _transcript(entries: Iterable[Recorded], voice: Voice) -> Iterator[str]:
    """The players' text: each line as it was typed, and what came of it."""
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
