"""`--help`, from the table of commands and the catalogue."""

from collections.abc import Iterator
from itertools import groupby

from typer.core import TyperArgument, TyperCommand, TyperOption

from genesys_journal import Voice
from genesys_journal.core import catalogue_page
from genesys_journal_cli.terminal.layout import column_width, padded
from genesys_journal_cli.terminal.names import COMMANDS, IN_PORTUGUESE
from genesys_journal_cli.terminal.placeholders import WithPlaceholders
from genesys_journal_projections.common import Line, Styled


def overview(voice: Voice) -> Iterator[Line]:
    yield Line(voice.say("cli.help.about"))
    yield Line()
    yield Line(Styled(voice.say("cli.help.usage"), "bold"), " gj ", voice.say("cli.help.any_command"))
    width = max(map(len, COMMANDS))
    for group, names in groupby(COMMANDS, key=lambda name: COMMANDS[name].group):
        rows = [(padded(name, width), voice.say(f"cli.command.{name}")) for name in names]
        yield from _section(voice.say(f"cli.help.group.{group}"), rows)
    options = [
        ("-j, --journal FILE", "journal"),
        ("--lang en|pt-BR", "lang"),
        ("--version", "version"),
        ("-h, --help", "help"),
    ]
    yield from _section(
        voice.say("cli.help.options"),
        [(voice.text(WithPlaceholders(o)), voice.say(f"cli.option.{k}")) for o, k in options],
    )
    yield Line()
    yield Line(voice.say("cli.help.in_portuguese", names=list(IN_PORTUGUESE.values())))
    yield Line()
    yield Line(voice.say("cli.help.more"))


def command_help(name: str, command: TyperCommand, voice: Voice) -> Iterator[Line]:
    arguments = [param for param in command.params if isinstance(param, TyperArgument)]
    options = [param for param in command.params if isinstance(param, TyperOption)]
    usage = [
        "",
        "gj",
        name,
        *(_argument(param, voice) for param in arguments),
        voice.say("cli.help.any_options"),
    ]
    yield Line(voice.say(f"cli.command.{name}"))
    yield Line()
    yield Line(Styled(voice.say("cli.help.usage"), "bold"), " ".join(usage))
    described = [(_argument(param, voice), voice.say(param.help)) for param in arguments if param.help]
    yield from _section(voice.say("cli.help.arguments"), described)
    described = [(_option(param, voice), voice.say(param.help)) for param in options if param.help]
    yield from _section(voice.say("cli.help.options"), described)
    if examples := catalogue_page(voice.language, "cli").get(f"cli.examples.{name}"):
        yield Line()
        yield Line(Styled(voice.say("cli.help.examples"), "bold"))
        yield from (Line(example, lead="  ") for example in examples.splitlines())


def _section(heading: str, rows: list[tuple[str, str]]) -> Iterator[Line]:
    if rows:
        yield Line()
        yield Line(Styled(heading, "bold"))
    width = column_width((term for term, _ in rows), most=30)
    for term, meaning in rows:
        yield Line(meaning, lead=Styled(f"  {padded(term, width)}  ", "title"))


def _argument(param: TyperArgument, voice: Voice) -> str:
    name = (param.metavar or param.name or "").upper() + ("..." if param.nargs == -1 else "")
    return voice.text(WithPlaceholders(name if param.required else f"[{name}]"))


def _option(param: TyperOption, voice: Voice) -> str:
    value = "" if param.is_flag else f" {param.metavar or (param.name or '').upper()}"
    return ", ".join(param.opts) + voice.text(WithPlaceholders(value))
