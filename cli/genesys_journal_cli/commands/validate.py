"""`validate`: each sheet against the Contrato. What it finds is no error."""

from __future__ import annotations

from typing import Annotated

from typer import Argument

from genesys_journal_cli.invocation import Invocation
from genesys_journal_cli.render.validation import validation_json, validation_lines
from genesys_journal_projections.genesys.validation import validate as validations_of


def validate(
    call: Invocation,
    name: Annotated[str | None, Argument(metavar="NAME", help="cli.argument.character")] = None,
) -> None:
    moment = call.read()
    found, voice = validations_of(moment.state, name), call.voice(moment)
    if call.json:
        call.out.show_json([validation_json(one, voice) for one in found])
    else:
        call.out.show(validation_lines(found, voice))
