"""Words of the notation. Each has an English and a Portuguese spelling, and may have more."""

from __future__ import annotations

import re

from genesys_journal.language import PORTUGUESE, Voice
from genesys_journal.model.names import Part, fold
from genesys_journal.notation.tokens import QUOTES

RESERVED: set[str] = set()
"""The words of the shared notation and of the default game, which every journal starts in."""


class Keyword:
    __slots__ = ("english", "portuguese", "spellings")

    def __init__(self, english: str, portuguese: str, *others: str, reserved: bool = True) -> None:
        """A name that is spelt like a `reserved` word is written in quotes."""
        self.english = english
        self.portuguese = portuguese
        self.spellings = frozenset(map(fold, (english, portuguese, *others)))
        if reserved:
            RESERVED.update(self.spellings)

    def __repr__(self) -> str:
        return f"Keyword({self.english!r})"

    def in_language(self, language: str | None) -> str:
        return self.portuguese if language == PORTUGUESE else self.english

    def spoken(self, voice: Voice, style: str) -> str:
        return self.in_language(voice.language)


class GameWord(Keyword):
    """A word of a game that may or may not be loaded, and so must not change how any name is written."""

    __slots__ = ()

    def __init__(self, english: str, portuguese: str, *others: str) -> None:
        super().__init__(english, portuguese, *others, reserved=False)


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
RULING = Keyword("ruling", "arbitrar")
SECRET = Keyword("secret", "segredo")
PUBLIC = Keyword("public", "público", "pública", reserved=False)


def quote(name: str) -> str:
    """A name as it must be typed to mean itself wherever it stands, and not an entry or a number."""
    plain = re.fullmatch(r"[^\W\d][\w'’-]*", name) and fold(name) not in RESERVED
    return name if plain and not re.fullmatch(r"s[0-9]+|[0-9].*", fold(name)) else f'"{name}"'


def reference(part: Part) -> str:
    return f"{quote(part.owner.name)}.{quote(part.name)}"


def verbatim(text: str) -> str:
    """A text as it must be typed to keep quotes that stand around the whole of it."""
    return f'"{text}"' if text[0] in QUOTES and text[-1] in QUOTES else text
