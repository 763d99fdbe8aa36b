"""The game now, or at an entry: `status`, `sheet`, and the reports that only some games have."""

from typing import Annotated

from typer import Argument

from genesys_journal_cli.terminal.invocation import Invocation, WrongUsage
from genesys_journal_cli.terminal.placeholders import WithPlaceholders
from genesys_journal_cli.terminal.quoting import as_meant
from genesys_journal_cli.terminal.render.sheets import sheet_json, sheet_lines
from genesys_journal_cli.terminal.render.status import status_json, status_lines
from genesys_journal_projections.games.genesys.experience import experience_lines, experience_of, life_json
from genesys_journal_projections.games.genesys.odds import odds_json, odds_lines, odds_of
from genesys_journal_projections.games.genesys.validate import validate as validations_of
from genesys_journal_projections.games.genesys.validate import validation_json, validation_lines
from genesys_journal_projections.sheets import sheets_of
from genesys_journal_projections.status import status_of


def status(call: Invocation) -> None:
    moment = call.read()
    found, voice = status_of(moment), call.voice(moment)
    if call.json:
        call.out.show_json(status_json(found, moment.state.currencies, voice))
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


def experience(
    call: Invocation, name: Annotated[str | None, Argument(metavar="NAME", help="cli.argument.owner")] = None
) -> None:
    moment = call.read()
    lives, voice = experience_of(moment, name), call.voice(moment)
    if call.json:
        call.out.show_json([life_json(life, voice) for life in lives])
    else:
        call.out.show(experience_lines(lives, voice))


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
