"""What Typer does here: it reads a command's own options and arguments, from its function's signature."""

import inspect
from importlib import import_module
from keyword import iskeyword
from typing import Any

from typer import BadParameter, Typer, TyperException
from typer.core import TyperCommand
from typer.main import get_command

from .invocation import Invocation, WrongUsage
from .names import COMMANDS
from .options import SHARED, apply_shared
from .placeholders import WithPlaceholders


def command_named(name: str, call: Invocation) -> TyperCommand:
    """The Typer command for a function, with the shared options in the place of its first parameter."""
    listed = COMMANDS[name]
    module = import_module(f"genesys_journal_cli.terminal.commands.{listed.module}")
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
    app = Typer(add_completion=False, rich_markup_mode=None)
    app.command(name, add_help_option=False)(callback)
    command = get_command(app)
    assert isinstance(command, TyperCommand)
    return command


def invoke(name: str, call: Invocation, words: list[str]) -> None:
    command = command_named(name, call)
    try:
        with command.make_context(name, words, allow_extra_args=True) as context:
            if context.args:
                raise _left_over(" ".join(context.args), command, name)
            command.invoke(context)
    except TyperException as error:
        raise _translated(error, name) from None


def _left_over(typed: str, command: TyperCommand, name: str) -> WrongUsage:
    if any(parameter.param_type_name == "argument" for parameter in command.params):
        return WrongUsage("cli.usage.extra_words", typed=typed, command=name)
    fitting = ("K", "N", "NUMBER") if typed.isdecimal() else ("SEAL",)
    options = [parameter.opts[-1] for parameter in command.params if parameter.metavar in fitting]
    return WrongUsage("cli.usage.no_argument", typed=typed, options=options, command=name)


def _translated(error: TyperException, command: str) -> WrongUsage:
    """Typer's messages are in English only. Most of its errors' classes are private, so their fields tell."""
    if isinstance(error, BadParameter) and error.param:
        key = "cli.usage.bad_value" if error.message else "cli.usage.missing"
        name = error.param.opts[-1] if error.param.param_type_name == "option" else error.param.metavar
        return WrongUsage(key, name=WithPlaceholders(name or error.param.name or ""), command=command)
    match vars(error):
        case {"option_name": option, "possibilities": possibilities}:
            near = next(iter(possibilities or ()), None)
            return WrongUsage("cli.usage.unknown_option", typed=option, near=near, command=command)
        case {"option_name": option}:
            key = "cli.usage.needs_value" if "requires" in error.message else "cli.usage.takes_no_value"
            return WrongUsage(key, option=option)
    return WrongUsage("cli.usage.other", cause=error.format_message(), command=command)
