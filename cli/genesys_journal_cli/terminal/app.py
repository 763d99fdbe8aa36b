"""The Typer application: finding a command, and translating usage errors."""

import os
from collections.abc import Sequence
from contextlib import closing
from functools import cache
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
from . import options
from .invocation import DONE, REFUSED, WRONG_USAGE, Invocation, WrongUsage
from .names import COMMANDS, command_spelt, is_a_verb
from .problems import report
from .progress import showing_progress

COMPLETE = "_GJ_COMPLETE"
"""The variable through which a shell's script asks Typer."""


def execute(call: Invocation, words: Sequence[str]) -> int:
    """Runs a command line, reports what goes wrong, and gives the exit status."""
    try:
        with closing(call), showing_progress(call):
            status = _program().main(words, "gj", COMPLETE, standalone_mode=False, obj=call)
        return int(status or DONE)
    except JournalError as error:
        report(call, error)
        return WRONG_USAGE if isinstance(error, WrongUsage) else REFUSED
    except OSError as error:  # The library reports its own, so this one is the output's.
        report(call, JournalError("cli.error.output", cause=cause_of(error)))
        return REFUSED


@cache
def _program() -> Any:
    app = Typer(cls=_Program, callback=options.shared_options, add_completion=False, add_help_option=False)
    # What `add_completion` does, without its two options, which speak only English.
    completion_init()
    return get_command(app)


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
        module = import_module(f".commands.{listed.module}", __package__)
        function = getattr(module, f"{cmd_name}_" if iskeyword(cmd_name) else cmd_name)
        app = Typer(add_completion=False)
        summary = f"cli.command.{cmd_name}"
        register = app.command(cmd_name, cls=_Command, short_help=summary, add_help_option=False)
        register(MethodType(function, ctx.obj))
        command = get_command(app)
        # All accept `-j`, so that an alias such as `gj -j friday.db` works with those that use no journal.
        command.params += [it for it in self.params if it.name in (*listed.shared, "journal", "help")]
        return command

    def parse_args(self, ctx: Any, args: list[str]) -> list[str]:
        """Moves the shared options to just after the command's name, where Typer looks for them."""
        is_completing = ctx.resilient_parsing
        if is_completing and args and args[-1] in options.WITH_A_VALUE:
            args = args[:-1]
        shared, others, ctx.obj.after_the_line = options.split_off_shared(args)
        for option, value in pairwise(shared):
            if option == "--lang":  # Read ahead, so that help and usage errors are in that language.
                ctx.obj.asked_language = language_named(value)
        if not is_completing:
            options.refuse_stray_url(shared, others)
            return super().parse_args(ctx, _words_to_run(shared, others))
        # Typer would wrap a long note, and the shell would offer its second row.
        os.environ["COLUMNS"] = "1000"
        return super().parse_args(ctx, _in_order(shared, others) if others else shared)


class _Command(TyperCommand):
    allow_extra_args = True  # To be refused in the user's language.

    def parse_args(self, ctx: Any, args: list[str]) -> list[str]:
        try:
            return super().parse_args(ctx, args)
        except TyperException as error:
            raise self._translated(error, ctx.obj.language) from None

    def shell_complete(self, ctx: Any, incomplete: str) -> Any:
        return _described(super().shell_complete(ctx, incomplete), ctx.obj)

    def invoke(self, ctx: Any) -> Any:
        listed = COMMANDS[ctx.info_name]
        if ctx.args:
            raise self._left_over(" ".join(ctx.args))
        for param in self.params:
            value = ctx.params[param.name]
            name = options.placeholder(param, ctx.obj.language)
            if param.metavar == "FILE" and value == "":
                option = param.opts[-1] if param.param_type_name == "option" else name
                raise WrongUsage("cli.usage.needs_value", option=option)
            if listed.takes_a_line and param.nargs == -1 and not any(map(simple, value)):
                raise WrongUsage("cli.usage.missing", name=name, command=self.name)
        shared = {name: ctx.params.pop(name) for name in {*listed.shared, "journal", "help"}}
        options.take_shared(ctx.obj, shared)
        return super().invoke(ctx)

    def _left_over(self, typed: str) -> WrongUsage:
        if any(param.param_type_name == "argument" for param in self.params):
            return WrongUsage("cli.usage.extra_words", typed=typed, command=self.name)
        fitting = ("K", "N", "NUMBER") if typed.isdecimal() else ("SEAL",)
        meant = [param.opts[-1] for param in self.params if param.metavar in fitting]
        return WrongUsage("cli.usage.no_argument", typed=typed, options=meant, command=self.name)

    def _translated(self, error: TyperException, language: str) -> WrongUsage:
        """Typer's messages are in English, and most of its errors' classes are private, so fields tell."""
        # Every value is text, so a bad one can only be missing.
        if isinstance(error, BadParameter) and error.param:
            name = options.placeholder(error.param, language)
            return WrongUsage("cli.usage.missing", name=name, command=self.name)
        match vars(error):
            case {"option_name": option, "possibilities": possibilities}:
                near = next(iter(possibilities or ()), None)
                return WrongUsage("cli.usage.unknown_option", typed=option, near=near, command=self.name)
            case {"option_name": option}:
                has_value = any(option in param.opts and param.metavar for param in self.params)
                key = "cli.usage.needs_value" if has_value else "cli.usage.takes_no_value"
                return WrongUsage(key, option=option)
        return WrongUsage("cli.usage.other", cause=error.format_message(), command=self.name)


def _words_to_run(shared: list[str], others: list[str]) -> list[str]:
    match others:
        case _ if "--version" in shared:
            return ["--version"]
        case []:
            return ["--help"]
        case ["help", word] if (name := command_spelt(word)) and not is_a_verb(word):
            return [name, "--help"]
        case [name, *_] if name not in COMMANDS:
            raise _no_such_command(name)
    if any(option in options.HELP for option in shared):
        return [others[0], "--help"]
    return _in_order(shared, others)


def _in_order(shared: list[str], others: list[str]) -> list[str]:
    name, *arguments = others
    if name in COMMANDS and COMMANDS[name].takes_a_line and arguments[:1] != ["--"]:
        arguments.insert(0, "--")
    return [name, *shared, *arguments]


def _described(offers: list[Any], call: Invocation) -> list[Any]:
    """Commands and options for a shell's Tab, with words in the place of their catalogue keys."""
    for offer in offers:
        offer.help = call.say(offer.help)
    return offers


def _no_such_command(name: str) -> WrongUsage:
    if name.startswith("-"):
        near = nearest(name, list(COMMANDS))
        return WrongUsage("cli.usage.unknown_option", typed=name, near=near, command="")
    if is_a_verb(name):
        return WrongUsage("cli.usage.verb_for_command", typed=name)
    near = nearest(name, [*COMMANDS, *(listed.portuguese for listed in COMMANDS.values())])
    return WrongUsage("cli.usage.unknown_command", typed=name, near=near)
