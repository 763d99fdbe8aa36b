"""A word of the notation, with its English and Portuguese spellings."""

from functools import partial

from .messages import PORTUGUESE, Voice
from .names import simple

RESERVED: set[str] = set()
"""The words of the shared notation and of the default game, which every journal starts in."""


class Keyword:
    __slots__ = ("english", "portuguese", "spellings")

    def __init__(self, english: str, portuguese: str, *others: str, reserved: bool = True) -> None:
        """A name that is spelt like a `reserved` word is written in quotes."""
        self.english = english
        self.portuguese = portuguese
        self.spellings = frozenset(map(simple, (english, portuguese, *others)))
        if reserved:
            RESERVED.update(self.spellings)

    def __repr__(self) -> str:
        return f"Keyword({self.english!r})"

    def in_language(self, language: str | None) -> str:
        return self.portuguese if language == PORTUGUESE else self.english

    def spoken(self, voice: Voice, style: str) -> str:
        return self.in_language(voice.language)


GameWord = partial(Keyword, reserved=False)
"""A word of a game that may or may not be loaded, and so must not change how any name is written."""
