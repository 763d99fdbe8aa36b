"""`odds`: the chance of a test, and what each PCN would buy."""

from __future__ import annotations

from typing import Annotated

from typer import Argument

from genesys_journal_cli.commands.do import as_meant
from genesys_journal_cli.invocation import Invocation, WrongUsage
from genesys_journal_cli.placeholders import WithPlaceholders
from genesys_journal_cli.render.odds import odds_json, odds_lines
from genesys_journal_projections.genesys.odds import odds_of


def odds(
    call: Invocation, words: Annotated[list[str], Argument(metavar="TEST", help="cli.argument.test")]
) -> None:
    if not "".join(words).strip():
        raise WrongUsage("cli.usage.missing", name=WithPlaceholders("TEST"), command="odds")
    moment = call.read()
    found = as_meant(["odds", *words], lambda line: odds_of(moment.state, line.removeprefix("odds ")))
    if call.json:
        call.out.show_json(odds_json(found, call.voice(moment)))
    else:
        call.out.show(odds_lines(found, call.voice(moment)))
