"""What may stand at the cursor of a command line: a command, an option, its value or an argument."""

import re
from collections.abc import Iterable, Iterator

from typer.core import TyperArgument, TyperOption

from genesys_journal.core import simple
from genesys_journal.core.registry import GAMES
from genesys_journal_cli.terminal.commands.start import INSTALLING
from genesys_journal_cli.terminal.invocation import Invocation
from genesys_journal_cli.terminal.names import COMMANDS
from genesys_journal_cli.terminal.options import language_in, split_off_shared, takes_a_value
from genesys_journal_cli.terminal.parsing import command_named

from .notation import Candidate, line_candidates
from .peeking import players_state
from .words import Typed

_BEFORE_A_COMMAND = ("journal", "lang", "version", "help")
_LINE_STARTS = {"LINE": "", "TEST": "test "}


def candidates(call: Invocation, typed: Typed) -> list[Candidate] | None:
    """None where a file's name goes, which the shell knows better how to complete."""
    words, current = typed.earlier[1:], typed.current
    if re.fullmatch(r"[0-9&]?[<>]+", typed.earlier[-1]):
        return None
    option = words.pop() if words and takes_a_value(words[-1]) else ""
    options, others, _ = split_off_shared(words)
    call.asked_language = language_in(options)
    call.named_journal = _journal_in(options)
    name, *arguments = others or [""]
    if name and name not in COMMANDS:
        return []
    # `status` takes the shared options, which may stand before any command.
    parameters = command_named(name or "status", call).params
    known = {word: p for p in parameters if isinstance(p, TyperOption) for word in p.opts}
    valued = {word: p.metavar or "" for word, p in known.items() if not p.is_flag}
    if option or (arguments and (option := arguments[-1]) in valued):
        return _values(call, valued.get(option, ""), current)
    option, equals, value = current.partition("=")
    if equals and option in valued:
        found = _values(call, valued[option], value)
        return found and [each._replace(word=f"{option}={each.word}") for each in found]
    if current.startswith("-") and not typed.open_quote:
        keys = {word: p.help or "" for word, p in known.items() if word.startswith("--")}
        keys = keys | {"--help": "cli.option.help"} if name else _leading_options()
        return [Candidate(word, call.voice().say(keys[word])) for word in keys if word.startswith(current)]
    if not name:
        return [
            Candidate(each, call.voice().say(f"cli.command.{each}")) for each in _begun(COMMANDS, current)
        ]
    argument = next((p for p in parameters if isinstance(p, TyperArgument)), None)
    if argument is None:
        return []
    if argument.metavar in _LINE_STARTS:
        line = typed._replace(earlier=arguments[1:] if arguments[:1] == ["--"] else arguments)
        return line_candidates(_LINE_STARTS[argument.metavar], line, players_state(call), call.language)
    if argument.metavar == "VERB":
        line = typed._replace(earlier=[], open_quote="")
        return [] if arguments else line_candidates("", line, players_state(call), call.language)
    given = sum(word not in known for word in arguments) - sum(word in valued for word in arguments)
    if given and argument.nargs == 1:
        return []
    return _values(call, "PLAYER|OWNER" if argument.metavar == "NAME" else argument.metavar or "", current)


def _leading_options() -> dict[str, str]:
    return {f"--{name}": f"cli.option.{name}" for name in _BEFORE_A_COMMAND}


def _journal_in(options: list[str]) -> str | None:
    named = [options[index + 1] for index, option in enumerate(options[:-1]) if option in ("-j", "--journal")]
    return named[-1] if named else None


def _values(call: Invocation, metavar: str, typed: str) -> list[Candidate] | None:
    """The help's placeholder, such as `PLAYER|mesa|tv|all`, says what fits."""
    if metavar == "FILE":
        return None
    values = (value for kind in metavar.split("|") for value in _values_of(kind, call))
    return [Candidate(value) for value in _begun(dict.fromkeys(values), typed)]


def _values_of(kind: str, call: Invocation) -> Iterable[str]:
    match kind:
        case "GAME":
            return GAMES
        case "SHELL":
            return INSTALLING
        case "PLAYER":
            return (player.name for player in players_state(call).players.values())
        case "OWNER" | "CHARACTER":
            owners = players_state(call).owners.values()
            return (owner.name for owner in owners if owner.is_character or kind == "OWNER")
    return [] if kind.isupper() or not kind else [kind]


def _begun(words: Iterable[str], typed: str) -> Iterator[str]:
    return (word for word in words if simple(word).startswith(simple(typed)))
