"""`play`: line after line, at a prompt or from standard input."""

import io
import sys

from genesys_journal import JournalError
from genesys_journal.notation.files import lines_of
from genesys_journal_cli.terminal.invocation import Invocation
from genesys_journal_cli.terminal.prompt.dialogue import Dialogue


def play(call: Invocation) -> None:
    if sys.stdin and sys.stdin.isatty() and call.out.is_screen:
        from genesys_journal_cli.terminal.prompt.prompt import open_prompt

        open_prompt(call)
    else:
        _read_standard_input(call)


def _read_standard_input(call: Invocation) -> None:
    """Unlike `load`, it records each line as it comes, and goes on after a refusal."""
    evening, refused = Dialogue(call), 0
    source = call.voice().say("play.standard_input")
    if isinstance(sys.stdin, io.TextIOWrapper):
        sys.stdin.reconfigure(errors="surrogateescape")  # A bad byte then costs only its own line.
    for number, text in enumerate(sys.stdin or (), 1):
        for line in lines_of(text, source):
            refused += evening.answer(line._replace(number=number)) is not None
        if evening.is_over:
            break
    if refused:
        raise JournalError("play.refused", count=refused)
