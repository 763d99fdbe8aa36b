"""`export`: the journal as one file, printed or saved."""

from collections.abc import Iterator
from io import BytesIO
from itertools import islice
from pathlib import Path
from typing import Annotated

from typer import Option

from genesys_journal import (
    Damaged,
    JournalError,
    Message,
    Moment,
    StoreError,
    export_jsonl,
    export_text,
    salvage,
)
from genesys_journal_cli.terminal.invocation import Invocation, WrongUsage, save_and_tell, source_of

_FORMATS = ("text", "jsonl", "html")
_BY_SUFFIX = {".txt": "text", ".jsonl": "jsonl", ".html": "html", ".htm": "html"}
_DOUBTS_LISTED = 10


def export(
    call: Invocation,
    format: Annotated[
        str | None, Option("--format", metavar="|".join(_FORMATS), help="export.help.format")
    ] = None,
    output: Annotated[str | None, Option("-o", "--output", metavar="FILE", help="export.help.output")] = None,
    force: Annotated[bool, Option("--force", help="export.help.force")] = False,
    as_recorded: Annotated[bool, Option("--as-recorded", help="export.help.as_recorded")] = False,
) -> None:
    if format is None and (format := _BY_SUFFIX.get(Path(output or "").suffix.lower())) is None:
        raise WrongUsage("export.error.no_format")
    if format.lower() not in _FORMATS:
        raise WrongUsage("cli.usage.not_a_choice", option="--format", typed=format, choices=_FORMATS)
    if output == "":
        raise WrongUsage("cli.usage.needs_value", option="--output")
    work = _Export(call, format.lower(), as_recorded)
    if output in (None, "-"):
        if work.view == "mesa":
            call.keep_output_private()
        for piece in work.pieces():
            if call.out.is_screen:
                call.out.show_text(piece.decode(errors="replace"))
            else:
                call.out.show_bytes(piece)
    else:
        path = Path(str(output))
        save_and_tell(call, path, work.pieces_for(path), work.view, force=force)
    if problems := work.problems():
        raise JournalError("export.error.incomplete", problems=" ".join(map(call.voice().text, problems)))


class _Export:
    def __init__(self, call: Invocation, format: str, as_recorded: bool) -> None:
        self.view = call.view or ("players" if format == "html" else "mesa")
        self._call, self._format, self._as_recorded = call, format, as_recorded
        self._loads_back = format != "html" and self.view == "mesa"
        self._damage: Damaged | None = None
        self._doubts: list[str] = []
        self._source = source_of(call)  # First, so that a refusal is in the Contrato's language.
        if format == "jsonl" and self.view == "players":
            raise JournalError("export.error.players_jsonl")
        if self._loads_back and call.session:
            raise WrongUsage("export.error.one_session", format=format)

    def pieces(self) -> Iterator[bytes]:
        if not self._loads_back:
            yield self._for_reading()
            return
        call = self._call
        length = call.read().length if call.at else None
        pieces = (
            export_jsonl(self._source)
            if self._format == "jsonl"
            else map(str.encode, export_text(self._source, call.language, on_doubt=self._doubts.append))
        )
        try:
            yield from islice(pieces, length)
        except Damaged as damage:
            self._note(damage)

    def pieces_for(self, path: Path) -> Iterator[bytes]:
        """An earlier export may be the only copy of what lies past the damage."""
        yield from self.pieces()
        if self._damage and path.exists():
            raise JournalError("export.error.damaged_over_another", path=path)

    def problems(self) -> list[Message]:
        problems = []
        if (damage := self._damage) and self.view == "players":
            problems.append(Message("export.error.damaged_for_players"))
        elif damage:
            problems.append(Message("export.error.damaged", damage=damage.message, count=damage.sound))
        if doubts := self._doubts:
            listed = doubts[:_DOUBTS_LISTED] + ["…"] * (len(doubts) > _DOUBTS_LISTED)
            problems.append(Message("export.error.doubts", count=len(doubts), entries=listed))
        return problems

    def _note(self, damage: Damaged) -> None:
        if not damage.sound:
            raise JournalError("export.error.ruined", damage=damage.message) from damage
        self._damage = damage

    def _for_reading(self) -> bytes:
        try:
            return self._rendered(self._call.read(self.view))
        except StoreError:
            journal, damage = salvage(self._source)
            self._call.use(journal)
            if damage is None:
                raise
        self._note(damage)
        return self._rendered(self._call.read(self.view))

    def _rendered(self, moment: Moment) -> bytes:
        call, sessions = self._call, moment.state.sessions
        if call.session and call.session > sessions:
            raise JournalError("replay.no_such_session", session=call.session, sessions=sessions)
        if self._format == "html":
            from genesys_journal_cli.html.page import pieces_of_page

            pieces = pieces_of_page(moment, call.language, call.session, as_recorded=self._as_recorded)
            (file := BytesIO()).writelines(map(str.encode, pieces))
            return file.getvalue()
        from genesys_journal_cli.terminal.render.history import transcript
        from genesys_journal_projections.history import history_of

        return "".join(transcript(history_of(moment, call.session), call.voice(moment))).encode()
