"""`experience`: what each character has learnt, and what came of it."""

from __future__ import annotations

from typing import Annotated

from typer import Argument

from genesys_journal_cli.invocation import Invocation
from genesys_journal_cli.render.experience import experience_lines, life_json
from genesys_journal_projections.genesys.experience import experience_of


def experience(
    call: Invocation, name: Annotated[str | None, Argument(metavar="NAME", help="cli.argument.owner")] = None
) -> None:
    moment = call.read()
    lives, voice = experience_of(moment, name), call.voice(moment)
    if call.json:
        call.out.show_json([life_json(life, voice) for life in lives])
    else:
        call.out.show(experience_lines(lives, voice))
