"""The options that commands share, and the pages of `--help`."""

import re
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from itertools import groupby, pairwise
from typing import Any

from typer import Context, Exit, Option

from genesys_journal import View, Voice
from genesys_journal.core import LANGUAGES, catalogue_page, language_named, simple
from genesys_journal.store.locations import is_postgres_url
from genesys_journal_projections.common import Line, Styled
from . import COMMANDS, Invocation, WrongUsage, aligned, command_spelt, section

HELP = ("-h", "--help")
WITH_A_VALUE = ("-j", "--journal", "--lang", "--view", "--at", "--session")
_FLAGS = (*HELP, "--json", "--version")
_IN_THE_OVERVIEW = ("journal", "lang", "version", "help")
_OFFERED = ("mesa", "players")
_VIEWS: dict[str, View] = {"mesa": "mesa", "players": "players", "jogadores": "players"}


def one_of(*choices: str) -> Callable[[], Iterable[str]]:
    return lambda: choices


def _show_version(ctx: Context, is_asked: bool) -> None:
    if is_asked and not ctx.resilient_parsing:
        from importlib.metadata import version

        if "--version" in ctx.obj.after_the_line:
            raise WrongUsage("cli.usage.not_recorded", option="--version")
        ctx.obj.out.show([Line(lead=f"genesys-journal {version('genesys-journal')}")])
        raise Exit


def _show_help(ctx: Context, is_asked: bool) -> None:
    """Not Typer's own page, which names Python's types, and cuts words short on a narrow screen."""
    if is_asked and not ctx.resilient_parsing:
        call, voice = ctx.obj, ctx.obj.voice()
        page = _command_help if ctx.parent else _overview
        call.out.show(page(ctx.command, voice), always_wrap=True)
        if asked := next((option for option in call.after_the_line if option in HELP), None):
            call.err.show(["", voice.say("cli.usage.not_recorded", option=asked)])
        raise Exit


def shared_options(
    journal: str | None = Option(None, "-j", "--journal", metavar="FILE", help="cli.option.journal"),
    json: bool = Option(False, "--json", help="cli.option.json"),
    lang: str | None = Option(
        None, "--lang", metavar="en|pt-BR", help="cli.option.lang", autocompletion=one_of(*LANGUAGES)
    ),
    view: str | None = Option(
        None, "--view", metavar="mesa|players", help="cli.option.view", autocompletion=one_of(*_OFFERED)
    ),
    at: str | None = Option(None, "--at", metavar="N", help="cli.option.at"),
    session: str | None = Option(None, "--session", metavar="K", help="cli.option.session"),
    version: bool = Option(False, "--version", help="cli.option.version", callback=_show_version),
    help: bool = Option(False, *HELP, help="cli.option.help", callback=_show_help, is_eager=True),
) -> None:
    """Typer reads them from this signature, and each command is given those that it takes."""


def take_shared(call: Invocation, given: Mapping[str, Any]) -> None:
    lang, view, session = given.get("lang"), given.get("view"), given.get("session")
    if lang is not None and language_named(lang) is None:
        raise WrongUsage("cli.usage.not_a_choice", option="--lang", typed=lang, choices=LANGUAGES)
    if view is not None and simple(view) not in _VIEWS:
        raise WrongUsage("cli.usage.not_a_choice", option="--view", typed=view, choices=_OFFERED)
    if session is not None and not re.fullmatch("0*[1-9][0-9]{0,8}", session):
        raise WrongUsage("cli.usage.not_a_session", typed=session)
    if journal := given["journal"]:
        call.named_journal, call.borrowed = journal, None
    call.json = given.get("json", False)
    call.at = given.get("at")
    call.view = _VIEWS[simple(view)] if view else None
    call.session = int(session) if session else None


def split_off_shared(words: Sequence[str]) -> tuple[list[str], list[str], list[str]]:
    """The shared options with their values, the other words, and the options that follow a line of `do`.

    A `--` before the command's own words ends the search. Inside the line of `do`, no word is an option.
    """
    options: list[str] = []
    others: list[str] = []
    in_doubt: list[str] = []
    remaining = iter(words)
    for word in remaining:
        found = in_doubt if others[:1] == ["do"] and len(others) > 1 else options
        if word == "--" and len(others) <= 1:
            others += [word, *remaining]
        elif word in WITH_A_VALUE:
            if (value := next(remaining, None)) is None:
                raise WrongUsage("cli.usage.needs_value", option=word)
            found += [word, value]
        elif word in _FLAGS or (word.startswith("--") and word.partition("=")[0] in WITH_A_VALUE):
            found.append(word)
        else:
            others += [*in_doubt, word] if others else [command_spelt(word) or word]
            in_doubt.clear()
    return list(_values_apart([*options, *in_doubt])), others, in_doubt


def _values_apart(options: Sequence[str]) -> Iterator[str]:
    for before, word in pairwise(["", *options]):
        yield from [word] if before in WITH_A_VALUE else word.split("=", 1)


def refuse_stray_url(options: list[str], others: list[str]) -> None:
    """Anywhere but as the journal, it would be recorded, quoted in an error, or made a file's name."""
    values = [word for before, word in pairwise(options) if before not in ("-j", "--journal")]
    for word in (*others, *values):
        if is_postgres_url(re.sub(r"^-(?:[\w-]+=|\w)", "", word)):
            raise WrongUsage("postgres.misplaced")


def placeholder(param: Any, language: str) -> str:
    """What stands for its value, such as FILE, in translation."""
    page, words = catalogue_page(language, "cli"), param.metavar or ""
    return re.sub("[A-Z]{2,}", lambda word: page.get(f"cli.placeholder.{word[0]}", word[0]), words)


def _overview(program: Any, voice: Voice) -> Iterator[Line | str]:
    yield voice.say("cli.help.about")
    yield ""
    yield Line(Styled(voice.say("cli.help.usage"), "bold"), " gj ", voice.say("cli.help.any_command"))
    width = max(map(len, COMMANDS))
    for group, names in groupby(COMMANDS, key=lambda name: COMMANDS[name].group):
        rows = [(name.ljust(width), voice.say(f"cli.command.{name}")) for name in names]
        yield from section(voice.say(f"cli.help.group.{group}"), aligned(rows, width, "title"))
    options = [param for param in program.params if param.name in _IN_THE_OVERVIEW]
    yield from _listed("cli.help.options", options, voice)
    in_portuguese = [listed.portuguese for name, listed in COMMANDS.items() if listed.portuguese != name]
    yield ""
    yield voice.say("cli.help.in_portuguese", names=in_portuguese)
    yield ""
    yield voice.say("cli.help.more")


def _command_help(command: Any, voice: Voice) -> Iterator[Line | str]:
    unlisted = {"journal", "help"} - set(COMMANDS[command.name].shared)
    arguments = [param for param in command.params if param.param_type_name == "argument"]
    options = [param for param in command.params if param not in arguments and param.name not in unlisted]
    usage = ["", "gj", command.name, *(_form(it, voice) for it in arguments)]
    usage.append(voice.say("cli.help.any_options"))
    yield voice.say(command.short_help)
    yield ""
    yield Line(Styled(voice.say("cli.help.usage"), "bold"), " ".join(usage))
    yield from _listed("cli.help.arguments", arguments, voice)
    yield from _listed("cli.help.options", options, voice)
    examples = catalogue_page(voice.language, "cli").get(f"cli.examples.{command.name}", "")
    lines = (Line(example, lead="  ") for example in examples.splitlines())
    yield from section(voice.say("cli.help.examples"), lines)


def _listed(heading: str, params: list[Any], voice: Voice) -> list[Line]:
    rows = [(_form(param, voice), voice.say(param.help)) for param in params]
    return section(voice.say(heading), aligned(rows, 30, "title"))


def _form(param: Any, voice: Voice) -> str:
    """Such as `-j, --journal FILE` or `[TITLE...]`."""
    name = placeholder(param, voice.language) + ("..." if param.nargs == -1 else "")
    if param.param_type_name == "option":
        return f"{', '.join(param.opts)} {name}".rstrip()
    return name if param.required else f"[{name}]"
