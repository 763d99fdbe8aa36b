"""A half-typed command line as the shell will read it. shlex refuses the quote that is still open."""

import re
from typing import NamedTuple


class Typed(NamedTuple):
    earlier: list[str]
    current: str
    """The word at the cursor, as far as it goes."""
    open_quote: str


def read(line: str, escape: str = "\\") -> Typed:
    words: list[str] = []
    word: str | None = None
    quote = ""
    characters = iter(line)
    for character in characters:
        if character.isspace() and not quote:
            words += [] if word is None else [word]
            word = None
            continue
        if character == escape and quote != "'":
            character = next(characters, "")
        elif character == quote or (character in "'\"" and not quote):
            quote, character = "" if quote else character, ""
        word = (word or "") + character
    return Typed(words, word or "", quote)


def escaped_for_bash(text: str, open_quote: str) -> str:
    if open_quote == "'":
        return text.replace("'", r"'\''")
    if open_quote:
        return re.sub(r'(["$`\\])', r"\\\1", text).replace("!", r'"\!"')
    return re.sub(r"([^\w.,:=+/%\x80-\U0010ffff-])", r"\\\1", text)


def quoted_for_powershell(text: str, *, is_whole: bool) -> str:
    """Nothing can be added to a word after its closing quote. It takes curly quotes for straight ones."""
    if re.fullmatch(r"[\w.:=+-]+", text):
        return text + " " * is_whole
    return "'" + re.sub("(['‘’‚‛])", r"\1\1", text) + "' " * is_whole
