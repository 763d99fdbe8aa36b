"""`play`: line after line, at a prompt or from standard input."""

import io
import sys

from genesys_journal import JournalError
from genesys_journal.notation.files import lines_of
from .. import Invocation
from ..prompt.dialogue import Dialogue


def play(call: Invocation) -> None:
    if sys.stdin.isatty() and call.out.is_screen:
        from genesys_journal_cli.terminal.prompt.prompt import open_prompt

        open_prompt(call)
        return
    # Unlike `load`, it records each line as it comes, and goes on after a refusal.
    dialogue, refused = Dialogue(call), 0
    source = call.say("play.standard_input")
    if isinstance(sys.stdin, io.TextIOWrapper):  # A bad byte then costs only its own line.
        encoding = sys.stdin.encoding if sys.stdin.isatty() else "utf-8"
        sys.stdin.reconfigure(encoding=encoding, errors="surrogateescape")
    for number, text in enumerate(sys.stdin, 1):
        for line in lines_of(text, source):
            refused += dialogue.answer(line._replace(number=number)) is not None
        if dialogue.is_over:
            break
    if refused:
        raise JournalError("play.refused", count=refused)
