"""The game now, or at an entry: `status` and `sheet`."""

from __future__ import annotations

from typing import Annotated

from typer import Argument

from genesys_journal_cli.invocation import Invocation
from genesys_journal_cli.render.sheets import sheet_json, sheet_lines
from genesys_journal_cli.render.status import status_json, status_lines
from genesys_journal_projections.sheets import sheets_of
from genesys_journal_projections.status import status_of


def status(call: Invocation) -> None:
    moment = call.read()
    found, voice = status_of(moment), call.voice(moment)
    if call.json:
        call.out.show_json(status_json(found, moment.state.game.currencies, voice))
    else:
        call.out.show(status_lines(found, voice))


def sheet(
    call: Invocation, name: Annotated[str | None, Argument(metavar="NAME", help="cli.argument.owner")] = None
) -> None:
    moment = call.read()
    found, voice = sheets_of(moment.state, name), call.voice(moment)
    if call.json:
        call.out.show_json([sheet_json(one, voice) for one in found])
        return
    if not found:
        call.out.show([voice.say("sheet.none")])
    for index, one in enumerate(found):
        rule = ["", "─" * min(call.out.width, 80)] if index else []
        call.out.show([*rule, *sheet_lines(one, voice)], always_wrap=True)
