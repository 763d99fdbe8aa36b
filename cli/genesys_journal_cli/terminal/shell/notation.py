"""The notation's completion, for a line that a shell will cut into words and strip of its quotes."""

import re
from typing import NamedTuple

from genesys_journal import State
from genesys_journal.guidance.completion import complete
from genesys_journal.notation import QUOTES

from .words import Typed

_FIRST_WORD = re.compile(r'(?:"[^"]*"|\S)+')
# The quotes that `do` puts back for certain. Any others are kept, for the shell to pass on.
_NAME_WITH_SPACES = re.compile(r'"([^".]* [^".]*)"(:?)')


class Candidate(NamedTuple):
    word: str
    """All of the word at the cursor, unescaped."""
    note: str = ""
    is_whole: bool = True
    """Whether a space comes next."""


def line_candidates(start: str, line: Typed, state: State, language: str) -> list[Candidate]:
    """`start` is what the command puts before its line."""
    current = line.current
    is_one_argument = not line.earlier and not start and bool(line.open_quote or " " in current)
    if is_one_argument or (start and line.open_quote == "'"):
        head = start + "".join(f"{word} " for word in line.earlier)
        text = head + current
        return [
            Candidate((text[: found.start] + found.replacement)[len(head) :], found.note, is_whole=False)
            for found in complete(text, state, language)
        ]
    # `do` puts no quotes back into a line that starts with several words in one.
    keeps_quotes = bool(line.earlier) and " " in line.earlier[0].strip() and not start
    head = start + "".join(f"{word if keeps_quotes else _requoted(word)} " for word in line.earlier)
    text = head + _requoted(current, is_open=True)
    candidates = []
    for found in complete(text, state, language):
        written = text[len(head) : found.start] + found.replacement.lstrip()
        if found.start >= len(head) and (word := _FIRST_WORD.match(written)):
            bare = not keeps_quotes and _NAME_WITH_SPACES.fullmatch(word[0])
            candidates.append(
                Candidate(bare[1] + bare[2] if bare else word[0], found.note, word[0] != written)
            )
    return candidates


def _requoted(word: str, *, is_open: bool = False) -> str:
    if any(mark in word for mark in QUOTES):
        return word
    quoted = re.sub(r"[^.,:= ]+ [^.,:=]*", r'"\g<0>"', word)
    return quoted.removesuffix('"') if is_open else quoted
