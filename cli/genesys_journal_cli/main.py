"""From the words of a command line to an exit status."""

import gc
import os
import sys
from collections.abc import Sequence
from contextlib import suppress
from typing import NoReturn

from genesys_journal import JournalError
from genesys_journal.core import cause_of, nearest
from genesys_journal_cli.terminal.invocation import Invocation, WrongUsage
from genesys_journal_cli.terminal.names import COMMANDS, IN_PORTUGUESE, command_spelt
from genesys_journal_cli.terminal.options import (
    HELP,
    language_in,
    refuse_stray_url,
    split_off_shared,
    without_journal,
)
from genesys_journal_cli.terminal.output import is_closed_pipe, prepare_streams, silence
from genesys_journal_cli.terminal.parsing import command_named, invoke
from genesys_journal_cli.terminal.problems import report
from genesys_journal_cli.terminal.progress import showing_progress
from genesys_journal_projections.common import Line

DONE, REFUSED, WRONG_USAGE, INTERRUPTED = 0, 1, 2, 130


def main() -> NoReturn:
    os.environ.setdefault("PYDANTIC_DISABLE_PLUGINS", "1")  # It would open every installed package for them.
    prepare_streams()
    try:
        sys.exit(run(sys.argv[1:]))
    except KeyboardInterrupt:
        sys.exit(INTERRUPTED)
    finally:
        gc.freeze()  # Collecting at exit would only make the table wait.


def run(words: Sequence[str]) -> int:
    call = Invocation()
    if len(words) == 2 and words[0] == "--complete":
        from genesys_journal_cli.terminal.shell.answers import answer

        answer(call, words[1])
        return DONE
    try:
        with showing_progress(call):
            _dispatch(call, words)
    except JournalError as error:
        report(call, error)
        return WRONG_USAGE if isinstance(error, WrongUsage) else REFUSED
    except OSError as error:  # The library reports its own, so this one is the output's.
        silence(sys.stdout)
        if not is_closed_pipe(error):  # That is only a reader who has seen enough.
            report(call, JournalError("cli.error.output", cause=cause_of(error)))
            return REFUSED
    finally:
        call.close()
    return DONE


def _dispatch(call: Invocation, words: Sequence[str]) -> None:
    options, others, after_the_line = split = split_off_shared(words)
    call.asked_language = language_in(options)
    refuse_stray_url(split)
    if _asks_help_on_a_command(others):
        options, others = [*options, "--help"], [command_spelt(others[1]) or ""]
    wants_help = not others or any(option in HELP for option in options)
    name, *arguments = others or [""]
    if "--version" in after_the_line:
        raise WrongUsage("cli.usage.not_recorded", option="--version")
    if "--version" in options:
        from genesys_journal_cli.terminal.version import version

        call.out.show([Line(lead=f"genesys-journal {version()}")])
    elif name not in COMMANDS and (name or not wants_help):
        raise _no_such_command(name)
    elif wants_help:
        from genesys_journal_cli.terminal.render.help import command_help, overview

        voice = call.voice()
        lines = command_help(name, command_named(name, call), voice) if name else overview(voice)
        call.out.show(lines, always_wrap=True)
        if asked := next((option for option in after_the_line if option in HELP), None):
            call.err.show(["", voice.say("cli.usage.not_recorded", option=asked)])
    else:
        if "journal" not in COMMANDS[name].shared:
            options = without_journal(options)
        if COMMANDS[name].takes_a_line and arguments[:1] != ["--"]:
            arguments.insert(0, "--")
        invoke(name, call, [*options, *arguments])
        if after_the_line and call.err.is_screen and _could_go_on(call, others[1:], after_the_line):
            call.err.show([call.voice().say("cli.do.taken_as_options", options=" ".join(after_the_line))])


def _could_go_on(call: Invocation, line: list[str], options: list[str]) -> bool:
    """Whether the options would also have made sense as the end of an unquoted line, such as a note."""
    from genesys_journal.journal.recording.grammar import parse
    from genesys_journal_cli.terminal.quoting import as_meant

    with suppress(JournalError):
        state = call.read("players").state
        return " " not in line[0] and bool(as_meant([*line, *options], lambda text: parse(text, state)))
    return False


def _no_such_command(name: str) -> WrongUsage:
    if name.startswith("-"):
        return WrongUsage(
            "cli.usage.unknown_option", typed=name, near=nearest(name, list(COMMANDS)), command=""
        )
    if _is_a_verb(name):
        return WrongUsage("cli.usage.verb_for_command", typed=name)
    near = nearest(name, [*COMMANDS, *IN_PORTUGUESE.values()])
    return WrongUsage("cli.usage.unknown_command", typed=name, near=near)


def _asks_help_on_a_command(words: list[str]) -> bool:
    """`help audit` is `audit --help`, unless the notation has a verb of that name too."""
    return (
        len(words) == 2 and words[0] == "help" and bool(command_spelt(words[1])) and not _is_a_verb(words[1])
    )


def _is_a_verb(word: str) -> bool:
    from genesys_journal.core.registry import DEFAULT_GAME
    from genesys_journal.games import load_game
    from genesys_journal_cli.terminal.prompt.views import is_a_verb

    return is_a_verb(word, load_game(DEFAULT_GAME))
