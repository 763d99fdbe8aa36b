"""From the words of a command line to an exit status."""

from __future__ import annotations

import gc
import inspect
import os
import sys
from collections.abc import Sequence
from importlib import import_module
from keyword import iskeyword
from typing import Any, NoReturn

import typer
from typer._click import Command
from typer._click.exceptions import UsageError

from genesys_journal import JournalError
from genesys_journal.errors import cause_of
from genesys_journal.model.names import nearest
from genesys_journal_cli.commands import COMMANDS
from genesys_journal_cli.invocation import Invocation, WrongUsage
from genesys_journal_cli.options import (
    HELP,
    SHARED,
    apply_shared,
    language_in,
    refuse_stray_url,
    split_off_shared,
    without_journal,
)
from genesys_journal_cli.problems import report, translated
from genesys_journal_cli.progress import showing_progress

DONE, REFUSED, WRONG_USAGE, INTERRUPTED = 0, 1, 2, 130


def main() -> NoReturn:
    os.environ.setdefault("PYDANTIC_DISABLE_PLUGINS", "1")  # It would open every installed package for them.
    try:
        sys.exit(run(sys.argv[1:]))
    except KeyboardInterrupt:
        sys.exit(INTERRUPTED)
    finally:
        gc.freeze()  # Collecting at exit would only make the table wait.


def run(words: Sequence[str]) -> int:
    call = Invocation()
    try:
        with showing_progress(call):
            _dispatch(call, words)
    except JournalError as error:
        report(call, error)
        return WRONG_USAGE if isinstance(error, WrongUsage) else REFUSED
    except OSError as error:  # The library reports its own, so this one is the output's.
        # Python would complain again when it flushes at exit.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        if not isinstance(error, BrokenPipeError):  # That is only a reader who has seen enough.
            report(call, JournalError("cli.error.output", cause=cause_of(error)))
            return REFUSED
    finally:
        call.close()
    return DONE


def _dispatch(call: Invocation, words: Sequence[str]) -> None:
    options, others = split_off_shared(words)
    call.asked_language = language_in(options)
    refuse_stray_url([*others, *options])
    if _asks_help_on_a_command(others):
        options, others = [*options, "--help"], others[1:]
    wants_help = not others or any(option in HELP for option in options)
    name, *arguments = others or [""]
    if "--version" in options:
        from importlib.metadata import version

        call.out.show([f"genesys-journal {version('genesys-journal')}"])
    elif name not in COMMANDS and (name or not wants_help):
        key = "cli.usage.unknown_option" if name.startswith("-") else "cli.usage.unknown_command"
        raise WrongUsage(key, typed=name, near=nearest(name, list(COMMANDS)), command="")
    elif wants_help:
        from genesys_journal_cli.render.help import command_help, overview

        voice = call.voice()
        lines = command_help(name, _command(call, name), voice) if name else overview(voice)
        call.out.show(lines, always_wrap=True)
    else:
        if "journal" not in COMMANDS[name].shared:
            options = without_journal(options)
        if COMMANDS[name].takes_a_line and arguments[:1] != ["--"]:
            arguments.insert(0, "--")
        _invoke(_command(call, name), name, [*options, *arguments])


def _asks_help_on_a_command(words: list[str]) -> bool:
    """`help audit` is `audit --help`, unless the notation has a verb of that name too."""
    if len(words) != 2 or words[0] != "help" or words[1] not in COMMANDS:
        return False
    from genesys_journal.games import DEFAULT_GAME, load_game
    from genesys_journal.recording.grammar import verbs_of

    return all(words[1] not in command.verb.spellings for command in verbs_of(load_game(DEFAULT_GAME)))


def _invoke(command: Command, name: str, words: list[str]) -> None:
    try:
        with command.make_context(name, words, allow_extra_args=True) as context:
            if context.args:
                raise WrongUsage("cli.usage.extra_words", typed=" ".join(context.args), command=name)
            command.invoke(context)
    except UsageError as error:
        raise translated(error, name) from None


def _command(call: Invocation, name: str) -> Command:
    """The Typer command for a function, with the shared options in the place of its first parameter."""
    listed = COMMANDS[name]
    module = import_module(f"genesys_journal_cli.commands.{listed.module}")
    function = getattr(module, f"{name}_" if iskeyword(name) else name)

    def callback(**given: Any) -> None:
        apply_shared(call, {option: given.pop(option) for option in listed.shared})
        function(call, **given)

    _, *own = inspect.signature(function, eval_str=True).parameters.values()
    shared = [
        inspect.Parameter(option, inspect.Parameter.KEYWORD_ONLY, default=None, annotation=SHARED[option])
        for option in listed.shared
    ]
    callback.__signature__ = inspect.Signature([*own, *shared])  # type: ignore[attr-defined]
    app = typer.Typer(add_completion=False, rich_markup_mode=None)
    app.command(name, add_help_option=False)(callback)
    return typer.main.get_command(app)
