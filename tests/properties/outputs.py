"""Everything that the command line prints of a journal."""

import io
from importlib import import_module
from inspect import signature

from typer.models import ParameterInfo

from genesys_journal import JournalError
from genesys_journal_cli.terminal.invocation import Invocation
from genesys_journal_cli.terminal.names import COMMANDS
from genesys_journal_cli.terminal.output import Terminal


def printed(journal, command, view, language, as_json, at=None, **arguments):
    call, stream = Invocation(), io.TextIOWrapper(io.BytesIO(), "utf-8")
    call.use(journal)
    call.at = at
    call.out, call.view, call.asked_language, call.json = Terminal(stream), view, language, as_json
    module = import_module(f"genesys_journal_cli.terminal.commands.{COMMANDS[command].module}")
    try:
        function = getattr(module, command)
        usual = {
            name: it.default.default
            for name, it in signature(function).parameters.items()
            if isinstance(it.default, ParameterInfo)
        }
        function(call, **(usual | arguments))
    except JournalError as error:
        return [error.explain(language)]
    return stream.buffer.getvalue().decode().splitlines()


def questions(journal, view, chance):
    """Every command that reads, and some of them again about one player, character or entry."""
    moment = journal.read(view)
    found = [
        (name, {}) for name, listed in COMMANDS.items() if "at" in listed.shared and not listed.takes_a_line
    ]
    found.remove(("export", {}))
    found.remove(("about", {}))
    found += [("export", {"format": "html", "as_recorded": chance.random() < 0.5})]
    found += [("export", {"format": "text"})]
    found += [("recap", {"short": True}), ("audit", {"csv": True})]
    found += [("replay", {"as_recorded": True})]
    numbers = [step.number for step in moment.steps()]
    rolls = [step.line.split()[1:] for step in moment.steps() if any(e.verdict() for e in step.events)]
    for command, argument, choices in (
        ("odds", "words", rolls),
        ("search", "words", [["a"], ["e"]]),
        ("search", "words", [[owner.name] for owner in moment.state.owners.values()]),
        ("audit", "subject", [player.name for player in moment.state.players.values()]),
        *[("audit", "subject", numbers)] * 3,
        ("replay", "entry", numbers),
        ("about", "name", [[owner.name] for owner in moment.state.owners.values()]),
        ("whatif", "words", [[f"undo {number}"] for number in numbers]),
        ("recap", "character", [owner.name for owner in moment.state.owners.values()]),
    ):
        found += [(command, {argument: chance.choice(choices)})] if choices else []
    return found
