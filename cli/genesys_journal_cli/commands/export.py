"""`export`: the journal as one file, printed or saved."""

from __future__ import annotations

from collections.abc import Callable
from pathlib import Path
from typing import Annotated

from typer import Option

from genesys_journal import JournalError
from genesys_journal_cli.invocation import Invocation, WrongUsage
from genesys_journal_cli.saving import check_target, save


def export(
    call: Invocation,
    format: Annotated[str, Option("--format", metavar="html", help="export.help.format")],
    output: Annotated[str | None, Option("-o", "--output", metavar="FILE", help="export.help.output")] = None,
    force: Annotated[bool, Option("--force", help="export.help.force")] = False,
    as_recorded: Annotated[bool, Option("--as-recorded", help="export.help.as_recorded")] = False,
) -> None:
    if format.lower() not in _FORMATS:
        raise WrongUsage("cli.usage.not_a_choice", option="--format", typed=format, choices=list(_FORMATS))
    if output == "":
        raise WrongUsage("cli.usage.needs_value", option="--output")
    make = _FORMATS[format.lower()]
    if output in (None, "-"):
        call.out.show_bytes(make(call, as_recorded))
        return
    path = Path(str(output))
    call.journal()  # First, so that a refusal is in the Contrato's language.
    check_target(path, journal=call.location, overwrite=force)
    save(path, make(call, as_recorded), overwrite=force)
    call.out.show(
        [call.voice().say("export.saved_secrets" if call.view == "mesa" else "export.saved", path=path)]
    )


def _html(call: Invocation, as_recorded: bool) -> bytes:
    from genesys_journal_cli.html.page import page

    moment = call.read("players")
    if call.session and call.session > moment.state.sessions:
        raise JournalError("replay.no_such_session", session=call.session, sessions=moment.state.sessions)
    return page(moment, call.language, call.session, as_recorded=as_recorded).encode()


_FORMATS: dict[str, Callable[[Invocation, bool], bytes]] = {"html": _html}
