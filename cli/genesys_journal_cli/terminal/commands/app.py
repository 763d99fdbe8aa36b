"""The Typer application: it finds a command, gives it the shared options, and translates usage errors."""

from collections.abc import Sequence
from contextlib import closing
from importlib import import_module
from itertools import pairwise
from keyword import iskeyword
from types import MethodType
from typing import Any

from typer import BadParameter, Typer, TyperException
from typer.completion import completion_init
from typer.core import TyperCommand, TyperGroup
from typer.main import get_command

from genesys_journal import JournalError
from genesys_journal.core import cause_of, language_named, nearest, simple
from genesys_journal.core.registry import DEFAULT_GAME
from genesys_journal.games import load_game

from .. import (
    COMMANDS,
    DONE,
    REFUSED,
    WRONG_USAGE,
    Invocation,
    WrongUsage,
    command_spelt,
    is_a_verb,
    report,
    showing_progress,
)
from .completion import COMPLETE
from .options import HELP, WITH_A_VALUE, Placeholders, shared_options, split_off_shared


def execute(call: Invocation, words: Sequence[str]) -> int:
    """Runs a command line, reports what goes wrong, and gives the exit status."""
    app = Typer(cls=_Program, callback=shared_options, add_completion=False, add_help_option=False)
    completion_init()
    try:
        with closing(call), showing_progress(call):
            return int(get_command(app).main(words, "gj", COMPLETE, standalone_mode=False, obj=call) or DONE)
    except JournalError as error:
        report(call, error)
        return WRONG_USAGE if isinstance(error, WrongUsage) else REFUSED
    except OSError as error:  # The library reports its own, so this one is the output's.
        report(call, JournalError("cli.error.output", cause=cause_of(error)))
        return REFUSED


# The class of the context that Typer passes to these methods is private, hence `Any`.
class _Program(TyperGroup):
    def list_commands(self, ctx: Any) -> list[str]:
        return list(COMMANDS)

    def shell_complete(self, ctx: Any, incomplete: str) -> Any:
        return _described(super().shell_complete(ctx, incomplete), ctx.obj)

    def get_command(self, ctx: Any, cmd_name: str) -> Any:
        """Imports only this command's module."""
        if (listed := COMMANDS.get(cmd_name)) is None:
            return None
        module = import_module(f".{listed.module}", __package__)
        function = getattr(module, f"{cmd_name}_" if iskeyword(cmd_name) else cmd_name)
        app = Typer(add_completion=False)
        register = app.command(
            cmd_name, cls=_Command, short_help=f"cli.command.{cmd_name}", add_help_option=False
        )
        register(MethodType(function, ctx.obj))
        command = get_command(app)
        # All accept `-j`, so that an alias such as `gj -j friday.db` works with those that use no journal.
        command.params += [it for it in self.params if it.name in (*listed.shared, "journal", "help")]
        return command

    def parse_args(self, ctx: Any, args: list[str]) -> list[str]:
        """Moves the shared options to just after the command's name, where Typer looks for them."""
        is_completing = ctx.resilient_parsing
        awaits_a_value = is_completing and args and args[-1] in WITH_A_VALUE
        options, others, ctx.obj.after_the_line = split_off_shared(args[:-1] if awaits_a_value else args)
        if "--lang" in options[:-1]:  # Read ahead, so that help and usage errors are in that language.
            ctx.obj.asked_language = language_named(dict(pairwise(options))["--lang"])
        if (
            len(others) == 2
            and others[0] == "help"
            and command_spelt(others[1])
            and not _is_a_verb(others[1])
        ):
            options, others = [*options, "--help"], [command_spelt(others[1]) or ""]  # `help audit`
        if is_completing and not others:
            return super().parse_args(ctx, options)
        if "--version" in options or not others:
            return super().parse_args(ctx, ["--version" if "--version" in options else "--help"])
        name, *arguments = others
        if name not in COMMANDS and not is_completing:
            raise _no_such_command(name)
        if name in COMMANDS and COMMANDS[name].takes_a_line and arguments[:1] != ["--"]:
            arguments.insert(0, "--")
        is_help = any(option in HELP for option in options)
        return super().parse_args(ctx, [name, "--help"] if is_help else [name, *options, *arguments])


class _Command(TyperCommand):
    allow_extra_args = True  # To be refused in the user's language.

    def parse_args(self, ctx: Any, args: list[str]) -> list[str]:
        try:
            return super().parse_args(ctx, args)
        except TyperException as error:
            raise self._translated(error) from None

    def shell_complete(self, ctx: Any, incomplete: str) -> Any:
        return _described(super().shell_complete(ctx, incomplete), ctx.obj)

    def invoke(self, ctx: Any) -> Any:
        listed = COMMANDS[ctx.info_name]
        if ctx.args:
            raise self._left_over(" ".join(ctx.args))
        for param in self.params:
            value, name = ctx.params[param.name], Placeholders(param.metavar or "")
            if param.metavar == "FILE" and value == "":
                is_option = param.param_type_name == "option"
                raise WrongUsage("cli.usage.needs_value", option=param.opts[-1] if is_option else name)
            if listed.takes_a_line and param.nargs == -1 and not any(map(simple, value)):
                raise WrongUsage("cli.usage.missing", name=name, command=self.name)
        shared_options(ctx, **{name: ctx.params.pop(name) for name in {*listed.shared, "journal", "help"}})
        return super().invoke(ctx)

    def _left_over(self, typed: str) -> WrongUsage:
        if any(param.param_type_name == "argument" for param in self.params):
            return WrongUsage("cli.usage.extra_words", typed=typed, command=self.name)
        fitting = ("K", "N", "NUMBER") if typed.isdecimal() else ("SEAL",)
        options = [param.opts[-1] for param in self.params if param.metavar in fitting]
        return WrongUsage("cli.usage.no_argument", typed=typed, options=options, command=self.name)

    def _translated(self, error: TyperException) -> WrongUsage:
        """Typer's messages are in English, and most of its errors' classes are private, so fields tell."""
        if isinstance(error, BadParameter) and error.param:  # Every value is text, so it can only be missing.
            return WrongUsage(
                "cli.usage.missing", name=Placeholders(error.param.metavar or ""), command=self.name
            )
        match vars(error):
            case {"option_name": option, "possibilities": possibilities}:
                near = next(iter(possibilities or ()), None)
                return WrongUsage("cli.usage.unknown_option", typed=option, near=near, command=self.name)
            case {"option_name": option}:
                has_value = any(option in param.opts and param.metavar for param in self.params)
                key = "cli.usage.needs_value" if has_value else "cli.usage.takes_no_value"
                return WrongUsage(key, option=option)
        return WrongUsage("cli.usage.other", cause=error.format_message(), command=self.name)


def _described(offers: list[Any], call: Invocation) -> list[Any]:
    """Commands and options for a shell's Tab, with words in the place of their catalogue keys."""
    for offer in offers:
        offer.help = call.voice().say(offer.help)
    return offers


def _no_such_command(name: str) -> WrongUsage:
    if name.startswith("-"):
        return WrongUsage("cli.usage.unknown_option", typed=name, near=nearest(name, [*COMMANDS]), command="")
    if _is_a_verb(name):
        return WrongUsage("cli.usage.verb_for_command", typed=name)
    near = nearest(name, [*COMMANDS, *(listed.portuguese for listed in COMMANDS.values())])
    return WrongUsage("cli.usage.unknown_command", typed=name, near=near)


def _is_a_verb(word: str) -> bool:
    return is_a_verb(word, load_game(DEFAULT_GAME))
