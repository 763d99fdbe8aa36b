"""The words of a line, found one at a time, the keywords that many verbs share, and quoting a name."""

import re
import unicodedata
from functools import lru_cache
from itertools import groupby
from typing import Literal, NamedTuple, cast

from genesys_journal.core import RESERVED, Keyword, Malformed, Part, Span, limits, simple

QUOTES = '"“”„«»'
PUNCTUATION = ",:.=()|"

Kind = Literal["word", "quoted", "mark", "end"]
_TOKEN = re.compile(
    rf"""\s*(?:
        (?P<end>(?:--|[—–])(?=\s|$)|$)
      | (?P<quoted>[{QUOTES}][^{QUOTES}]*[{QUOTES}]?)
      | (?P<mark>[{PUNCTUATION}])
      | (?P<word>[^\s{PUNCTUATION}{QUOTES}]+)
    )""",
    re.VERBOSE,
)
# Marks of direction and width that come along with pasted text. They could reorder what a screen shows.
_INVISIBLE = re.compile("[\u00ad\u061c\u200b\u200e\u200f\u202a-\u202e\u2060\u2066-\u2069\ufeff]")
_SPACE = re.compile(r"[^\S\n\r\x1c-\x1f ]")
_LONG_AND_NOT_ASCII = re.compile(f"[^\x00-\x7f]{{{limits.ACCENTS + 1},}}")
_CONTROL = re.compile("[\x00-\x1f\x7f-\x9f\ud800-\udfff]")


class Token(NamedTuple):
    kind: Kind
    text: str
    span: Span


@lru_cache(maxsize=1000)
def token_at(line: str, position: int) -> Token:
    """The next token. The dash that starts free text counts as the end."""
    match = _TOKEN.match(line, position)
    assert match and match.lastgroup
    text, span = match[match.lastgroup], Span(*match.span(match.lastgroup))
    if match.lastgroup == "quoted":
        if len(text) < 2 or text[-1] not in QUOTES:
            raise Malformed("notation.unclosed_quote", span)
        return Token("quoted", " ".join(text[1:-1].split()), span)
    return Token(cast(Kind, match.lastgroup), text, span)


def tidy(typed: str) -> str:
    """The line with composed accents and plain spaces."""
    line = typed[: 2 * limits.LINE_CHARACTERS]
    if line.isascii() and line.isprintable():
        return line.rstrip()
    line = _INVISIBLE.sub("", line)
    if not _pile_of_accents(line):
        line = unicodedata.normalize("NFC", line)
    return _SPACE.sub(" ", line).rstrip()


def printable(text: str) -> str:
    """Another program's text, as a line may hold it."""
    if not (text.isascii() and text.isprintable()):
        text = _CONTROL.sub(" ", _INVISIBLE.sub("", text))
        text = unicodedata.normalize("NFC", _LONG_AND_NOT_ASCII.sub(_with_few_accents, text))
    return " ".join(text.split())


def printable_lines(text: str) -> str:
    """The same with its line breaks, and no more than one empty line in a row."""
    return re.sub("\n{3,}", "\n\n", "\n".join(map(printable, text.splitlines()))).strip()


def _with_few_accents(stretch: re.Match[str]) -> str:
    runs = groupby(stretch[0], lambda character: unicodedata.category(character) in ("Mn", "Mc"))
    return "".join("".join(run)[: limits.ACCENTS // 3 if is_marks else None] for is_marks, run in runs)


def _pile_of_accents(line: str) -> Span | None:
    """Unicode puts the accents of one letter in order in quadratic time."""
    for stretch in _LONG_AND_NOT_ASCII.finditer(line):
        marks = bytes(unicodedata.category(character) in ("Mn", "Mc") for character in stretch[0])
        if (start := marks.find(b"\1" * (limits.ACCENTS + 1))) >= 0:
            return Span(stretch.start() + start, stretch.start() + start + 1)
    return None


def check_characters(typed: str, line: str) -> None:
    if len(line) > limits.LINE_CHARACTERS or len(typed) > 2 * limits.LINE_CHARACTERS:
        raise Malformed("notation.line_too_long", limit=limits.LINE_CHARACTERS)
    if pile := _pile_of_accents(line):
        raise Malformed("notation.too_many_accents", pile, limit=limits.ACCENTS)
    if found := _CONTROL.search(line):
        key = "notation.several_lines" if found[0] in "\r\n" else "notation.control_character"
        if "\udc80" <= found[0] <= "\udcff":  # Python's escapes of bytes.
            key = "notation.undecodable"
        raise Malformed(key, Span(*found.span()), code=f"U+{ord(found[0]):04X}")


def unquoted(text: str) -> str:
    """Drops one pair of quotes around the whole of a text."""
    text = text.strip()
    whole = len(text) > 1 and text[0] in QUOTES and text[-1] in QUOTES
    inner_quotes = [index for index, character in enumerate(text[1:-1], 1) if character in QUOTES]
    # In «"Sim", disse, "agora"» the first quote is closed long before the end.
    nested = not inner_quotes or text[inner_quotes[0] - 1] in " (" + QUOTES
    return text[1:-1].strip() if whole and nested else text


OF = Keyword("of", "de", "do", "da")
FROM = Keyword("from", "de", "do", "da")
WITH = Keyword("with", "com")
BY = Keyword("by", "por", "pelo", "pela")
VS = Keyword("vs", "contra")
ON = Keyword("on", "em", "no", "na")
INTO = Keyword("into", "em", "no", "na")
TO = Keyword("to", "para", "pra", "pro")
AS = Keyword("as", "como")
AND = Keyword("and", "e")
ALL = Keyword("all", "todos", "todas")
YES = Keyword("yes", "sim")
NO = Keyword("no", "não")
DICE = Keyword("dice", "dados")
ROLLED = Keyword("rolled", "rolados")
THE_MESA = Keyword("Mesa", "Mesa")
UNDO = Keyword("undo", "desfazer")
AMEND = Keyword("amend", "corrigir")
AFTER = Keyword("after", "depois", reserved=False)
RULING = Keyword("ruling", "arbitrar")
SECRET = Keyword("secret", "segredo")
PUBLIC = Keyword("public", "público", "pública", reserved=False)


def quote(name: str) -> str:
    """A name as it must be typed to mean itself wherever it stands, and not an entry or a number."""
    plain = re.fullmatch(r"[^\W\d][\w'’-]*", name) and simple(name) not in RESERVED
    return name if plain and not re.fullmatch(r"s[0-9]+|[0-9].*", simple(name)) else f'"{name}"'


def reference(part: Part) -> str:
    return f"{quote(part.owner.name)}.{quote(part.name)}"


def verbatim(text: str) -> str:
    """A text as it must be typed to keep quotes that stand around the whole of it."""
    return f'"{text}"' if text[0] in QUOTES and text[-1] in QUOTES else text


def listed_names(text: str) -> str:
    """Names as people list them, as a line must."""
    names = re.split("[,;]| (?:and|e) ", re.sub(f"[{QUOTES}]", "'", " ".join(text.split())))
    return ", ".join(quote(name.strip()) for name in names if name.strip())
