"""Lines that mean to be secret and do not start with the word, such as `nota secreta: …`."""

import re

from genesys_journal.core import Message, Refused, Span
from genesys_journal.games import Typist
from genesys_journal.games.common import Expect, Imported, Note, Off, OpenThread
from genesys_journal.notation import PUBLIC, QUOTES, SECRET
from .grammar import Amend, ParsedLine

_SECRET = (
    r"(?:(?:top|in|em|é|it'?s) )?(?:secret[oa]?s?|segredo|sigilos?[oa]?|confiden[ct]ial|spoilers?)"
    r"|(?:gm|dm|mesa|keeper)(?:'s)?[ -](?:eyes[ -])?only|(?:only )?for the (?:gm|dm|mesa)(?: only| alone)?"
    r"|(?:s[oó] |apenas |somente )(?:(?:para|pra|pro|d[ao]) )?(?:[ao] )?(?:mesa|mestre|mim)"
)
# These may as well tell how a character acts, so they count only in a note or a thread.
_HIDDEN = rf"{_SECRET}|secretly|secretamente|hidden|private|ocult[oa]|escondid[oa]|privad[oa]|gm|dm|mestre"
_AGREES_WITH_THE_VERB = re.compile(rf"[\s{QUOTES}]*(?:secret[oa]|sigilos[oa])\s+", re.IGNORECASE)
_COULD_BE_NARRATION = re.compile(rf"[\s{QUOTES}]*(?:{_SECRET})\b", re.IGNORECASE)


def as_meant(line: ParsedLine, typist: Typist) -> str | None:
    """The line as a secret one, if its text is labelled so. If that is in doubt, it is refused."""
    if line.secret or line.public or line.text_start is None:
        return None
    inner = line.command.line if isinstance(line.command, Amend) else line
    if inner.secret or isinstance(inner.command, Expect | Imported):
        return None
    head, text = line.text[: line.text_start], line.text[line.text_start :]
    is_a_note = isinstance(inner.command, Note | Off | OpenThread)
    label = _label(_HIDDEN if is_a_note else _SECRET, text, is_a_remark=head.endswith(("--", "—", "–")))
    label = label or (_AGREES_WITH_THE_VERB.match(text) if is_a_note else None)
    if label and typist == "mesa":
        opening = "".join(mark for mark in label[0] if mark in QUOTES)
        rest = f"{text[: label.start()].rstrip()} {opening}{text[label.end() :].lstrip()}"
        rest = rest if any(map(str.isalnum, rest)) else text
        return f"{head[: inner.start]}{SECRET.in_language(inner.language)} {head[inner.start :]}{rest}"
    if doubt := label or (_COULD_BE_NARRATION.match(text) if is_a_note else None):
        span = Span(len(line.text) - len(text.lstrip()), len(head) + doubt.end())
        refusal = Refused("refusal.sounds_secret", span)
        refusal.hint = Message("refusal.secret_or_public", secret=SECRET, public=PUBLIC)
        raise refusal
    return None


def _label(words: str, text: str, *, is_a_remark: bool) -> re.Match[str] | None:
    """The words, set off by punctuation: before the text, after it, or in brackets anywhere."""
    places = [
        rf"^[\s{QUOTES}]*[*#]*(?:{words})\**\s*(?::|!|\s[-–—]+\s)",
        rf"[(\[{{<]\s*(?:{words})\s*!?\s*[)\]}}>]:?",
        rf"(?:\s[-–—]+\s+|#)(?:{words})[.!]?(?=[\s{QUOTES}]*$)",
        *([rf"^\s*(?:{words})\s*$"] if is_a_remark else []),
    ]
    return re.search("|".join(places), text, re.IGNORECASE)
