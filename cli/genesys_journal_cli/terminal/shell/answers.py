"""`gj --complete SHELL`: the candidates, in the form that each shell's script reads.

The line is in GJ_LINE, since some shells mangle the quotes in an argument. The first row of an answer is
`files`, `words`, or `menu` for words whose common start must not replace what was typed.
"""

import json
import os
import re
import sys
from collections.abc import Iterator
from contextlib import suppress
from itertools import dropwhile

from genesys_journal.core import simple
from genesys_journal.notation import QUOTES, printable
from genesys_journal_cli.terminal.invocation import Invocation
from genesys_journal_cli.terminal.output import writable

from .candidates import candidates
from .notation import Candidate
from .words import escaped_for_bash, quoted_for_powershell, read


def answer(call: Invocation, shell: str) -> None:
    with suppress(Exception):  # Whatever it said would land in the middle of the user's line.
        rows = _rows(call, shell, os.environ["GJ_LINE"])
        encoding = sys.getfilesystemencoding()
        call.out.show_bytes("".join(f"{writable(row, encoding)}\n" for row in rows).encode(encoding))


def _rows(call: Invocation, shell: str, line: str) -> Iterator[str]:
    typed = read(line, "`" if shell == "powershell" else "\\")
    typed = typed._replace(earlier=list(dropwhile(re.compile(r"\w+=").match, typed.earlier)))
    found = candidates(call, typed)
    if found is None:
        yield "files"
        return
    found = [each for each in found if each.word.isprintable()]
    found = [each for each in found if _goes_on(typed.current, each.word)] or found
    starts = {each.word[: len(typed.current)] for each in found}
    is_menu = len(found) > 1 and (len(starts) > 1 or not _goes_on(typed.current, found[0].word))
    yield "menu" if is_menu else "words"
    if shell == "bash":
        yield from _for_bash(found, line, is_menu)
    elif shell == "powershell":  # In ASCII, since it reads programs in the console's code page.
        for word, note, is_whole in found:
            text = quoted_for_powershell(word, is_whole=is_whole)
            yield json.dumps({"text": text, "word": word, "note": printable(note) or word})
    elif shell == "zsh":
        yield from (f"{int(is_whole)}\t{word}\t{printable(note)}" for word, note, is_whole in found)
    else:
        yield from (f"{word}\t{printable(note)}" for word, note, _ in found)


def _goes_on(typed: str, word: str) -> bool:
    return simple(re.sub(f"[{QUOTES}]", "", word)).startswith(simple(re.sub(f"[{QUOTES}]", "", typed)))


def _for_bash(found: list[Candidate], line: str, is_menu: bool) -> list[str]:
    """Bash replaces only the end of the word, GJ_WORD: what follows an open quote, a colon or a `=`."""
    kept = read(line.removesuffix(os.environ.get("GJ_WORD", "")))
    found = [each for each in found if each.word.startswith(kept.current)]
    quote = kept.open_quote
    rows = [escaped_for_bash(each.word.removeprefix(kept.current), quote) for each in found]
    if len(found) == 1 and not quote:
        return [rows[0] + " " * found[0].is_whole]
    if len(found) == 1 and not found[0].is_whole:
        return [rows[0], f"{rows[0]} "]  # After a single one, bash would close the quote.
    return [*rows, " "] if is_menu and len(found) > 1 else rows
