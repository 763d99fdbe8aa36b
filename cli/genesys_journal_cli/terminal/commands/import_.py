"""`import`: a chat log from another tool."""

import datetime as dt
import re
import shlex
from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from genesys_journal import Journal, Voice
from genesys_journal.games.common import Speaker
from genesys_journal.journal.journal import SESSION_GAP
from genesys_journal_cli.terminal.invocation import Invocation, WrongUsage
from genesys_journal_cli.terminal.placeholders import WithPlaceholders
from genesys_journal_cli.terminal.render.imports import summary_json, summary_lines
from genesys_journal_cli.terminal.render.telling import entry_json, entry_lines
from genesys_journal_projections.telling import tell


def import_(
    call: Invocation,
    file: Annotated[str | None, Argument(metavar="FILE", help="import.help.file")] = None,
    names: Annotated[
        list[str] | None, Option("--map", metavar="SPEAKER=NAME", help="import.help.map")
    ] = None,
    public: Annotated[bool, Option("--public", help="import.help.public")] = False,
    gap: Annotated[str | None, Option("--gap", metavar="HOURS", help="import.help.gap")] = None,
    dry_run: Annotated[bool, Option("--dry-run", help="import.help.dry_run")] = False,
    undo: Annotated[bool, Option("--undo", help="import.help.undo")] = False,
) -> None:
    if undo:
        if names or public or gap or dry_run:
            raise WrongUsage("import.error.undo_alone")
        _take_back(call, file)
        return
    if not file:
        raise WrongUsage("cli.usage.missing", name=WithPlaceholders("FILE"), command="import")
    speakers, silence = dict(map(_speaker_and_name, names or ())), _hours(gap)
    if dry_run and isinstance(call.location, Path) and not call.location.exists():
        call.use(Journal.in_memory())  # A log can be looked at before there is a journal for it.
    journal = call.journal(to_write=not dry_run)
    summary = journal.import_log(file, speakers=speakers, public=public, gap=silence, dry_run=dry_run)
    voice = Voice(call.language, summary.state)
    if call.json:
        call.out.show_json(summary_json(summary, voice, dry_run=dry_run))
    else:
        option = f" -j {shlex.quote(str(call.location))}" if call.named_journal else ""
        call.out.show(summary_lines(summary, voice, f"{shlex.quote(file)}{option}", dry_run=dry_run))


def _take_back(call: Invocation, file: str | None) -> None:
    receipts = call.journal(to_write=True).undo_import(file)
    voice, told = Voice(call.language, receipts[-1].step.after), [tell(it.step) for it in receipts]
    if call.json:
        call.out.show_json({"undone": [entry_json(entry, voice) for entry in told]})
    else:
        call.out.show(line for entry in told for line in entry_lines(entry, voice))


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
