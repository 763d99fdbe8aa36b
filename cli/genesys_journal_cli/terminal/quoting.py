"""Putting back the quotes that a shell has taken from a line."""

import re
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress

from genesys_journal import LineError, Malformed, UnknownName
from genesys_journal.core import T
from genesys_journal.notation.reader import Slot
from genesys_journal.notation.tokens import QUOTES


def with_quotes_back(words: Sequence[str], use: Callable[[str], T]) -> T:
    """The shell has eaten the quotes, so each way of putting them back is tried until one is well formed."""
    if " " in words[0].strip():  # The line came whole.
        return use(" ".join(words))
    errors: list[LineError] = []
    for line in dict.fromkeys(_lines_meant(words)):
        try:
            return _with_phrases_quoted(line, use)
        except (Malformed, UnknownName) as error:
            # The line is well formed with "Old Tom.Strength" as one name, too.
            has_a_dot = error.span and re.search(r"\w\.\w", error.line[slice(*error.span)])
            if not (isinstance(error, Malformed) or has_a_dot):
                raise
            errors.append(error)
    raise max(errors, key=lambda error: len(re.sub(f"[{QUOTES}]", "", error.line[: error.column - 1])))


def _with_phrases_quoted(line: str, use: Callable[[str], T]) -> T:
    """Of the quotes around one word the shell leaves no trace, so the grammar says where they stood."""
    try:
        return use(line)
    except Malformed as error:
        start, end = error.span or (0, 0)
        wants_quotes = error.message.params.get("expected") == [Slot("phrase")]
        if wants_quotes and re.fullmatch(rf"[^\s{QUOTES}]*\w", word := error.line[start:end]):
            with suppress(Malformed):
                return _with_phrases_quoted(f'{error.line[:start]}"{word}"{error.line[end:]}', use)
        raise


def _lines_meant(words: Sequence[str]) -> Iterator[str]:
    end = next((index for index, word in enumerate(words) if word in ("--", "—")), len(words))
    # "Old Tom" is one name, Riley."Heavy Guns" is two, and so is "Old Tom".Strength.
    for dots in ("", "."):
        quoted = (_requoted(word, dots, is_last=i == end - 1) for i, word in enumerate(words[:end]))
        yield " ".join([*quoted, *words[end:]])
    yield " ".join(words)


def _requoted(word: str, dots: str, *, is_last: bool) -> str:
    if any(mark in word for mark in QUOTES) or word.startswith(("-- ", "— ")):
        return word
    name = word if is_last else word.rstrip(",:")
    parts = name.split(dots, 1) if dots else [name]
    return dots.join(f'"{part}"' if " " in part else part for part in parts) + word[len(name) :]
