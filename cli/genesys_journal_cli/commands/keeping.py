"""Keeping a journal safe: `backup`, `restore` and `verify`."""

from __future__ import annotations

from dataclasses import asdict
from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from genesys_journal import Journal, JournalError, safety
from genesys_journal.locations import locate
from genesys_journal.safety import Damaged
from genesys_journal.safety.verifying import drop_snapshots, read_seal
from genesys_journal_cli.invocation import Invocation, WrongUsage
from genesys_journal_cli.lines import Line, Styled
from genesys_journal_cli.saving import check_target, drafting
from genesys_journal_cli.sources import source_of


def backup(
    call: Invocation,
    file: Annotated[str, Argument(metavar="FILE", help="safety.help.backup")],
    force: Annotated[bool, Option("--force", help="export.help.force")] = False,
) -> None:
    source, path = source_of(call), _file(file)
    check_target(path, journal=call.location, overwrite=force)
    try:
        with drafting(path, overwrite=force) as draft, safety.backup(source, draft) as copy:
            seal = copy.seal()
    except Damaged as damage:
        raise JournalError("safety.backup.damaged", damage=damage.message) from damage
    if call.json:
        call.out.show_json({"saved": str(path), "seal": seal})
    else:
        _show_with_seal(call, call.voice().say("export.saved_secrets", path=path), seal)


def restore(
    call: Invocation,
    file: Annotated[str, Argument(metavar="FILE", help="safety.help.restore")],
    up_to_damage: Annotated[bool, Option("--up-to-damage", help="safety.help.up_to_damage")] = False,
) -> None:
    try:
        journal, damage = safety.restore(_file(file), call.location, up_to_damage=up_to_damage)
    except Damaged as found:
        key = "safety.restore.damaged" if found.sound else "safety.restore.ruined"
        raise JournalError(key, path=file, damage=found.message, count=found.sound) from found
    call.use(journal)
    count, seal = journal.read().length, journal.seal()
    if call.json:
        call.out.show_json({"restored": count, "seal": seal, "whole": damage is None})
    else:
        _show_with_seal(call, call.voice().say("safety.restore.done", count=count, path=call.location), seal)
    if damage:
        call.err.show([call.voice().say("safety.restore.left_out", path=file, damage=damage.message)])


def verify(
    call: Invocation,
    seal: Annotated[str | None, Option("--seal", metavar="SEAL", help="safety.help.seal")] = None,
    drop: Annotated[bool, Option("--drop-snapshots", help="safety.help.drop_snapshots")] = False,
) -> None:
    try:
        sealed = None if seal is None else read_seal(seal)
    except JournalError as error:
        raise WrongUsage(error.message.key, **error.message.params) from None
    source, view = source_of(call), call.view or "mesa"
    try:
        if drop and not isinstance(source, Journal):
            with Journal.open(source) as journal:
                drop_snapshots(journal)
        found = safety.verify(source, seal, view)
    except JournalError as error:
        damaged = isinstance(error, Damaged)
        if view == "players" and (damaged or error.message.key == "safety.bad_snapshots"):
            error = JournalError("safety.verify.ask_the_mesa")  # Where the fault is may tell of a secret.
        elif damaged:
            error = JournalError("safety.verify.damaged", damage=error.message)
        if call.json:
            call.out.show_json({"ok": False, "problem": error.explain(call.language)})
        raise error from None
    if call.json:
        call.out.show_json({"ok": True, **asdict(found)})
        return
    voice = call.voice()
    said = [voice.say("safety.verify.dropped")] if drop else []
    said.append(voice.say("safety.verify.sound", **asdict(found)))
    said += [voice.say("safety.verify.seal_holds", entry=sealed[0])] if sealed else []
    call.out.show(said[:-1])
    _show_with_seal(call, said[-1], found.seal)


def _file(typed: str) -> Path:
    if not typed:
        raise WrongUsage("cli.usage.needs_value", option="FILE")
    if not isinstance(path := locate(typed), Path):
        raise WrongUsage("safety.not_a_file", place=path)
    return path


def _show_with_seal(call: Invocation, text: str, seal: str | None) -> None:
    call.out.show([text])
    if seal:
        call.out.show([Line(f"{call.voice().say('cli.do.seal')}: ", Styled(seal, "bold"))])
