"""Names and words: how things are identified in events, and found by what people type."""

import re
import unicodedata
from collections.abc import Collection, Iterable, Sequence
from dataclasses import field, replace
from functools import lru_cache, partial
from typing import NamedTuple, Self, TypeVar

from . import limits
from .errors import Span
from .frozen import Frozen
from .messages import PORTUGUESE, Voice

STEM = 3
_TYPOGRAPHY = str.maketrans("’‘´`‐‑–−", "''''----")


@lru_cache(maxsize=50_000)
def simple(text: str) -> str:
    """Without case, accents, typography or extra spaces: `simple("Irmã  Benta")` is `irma benta`."""
    letters = unicodedata.normalize("NFKD", text.translate(_TYPOGRAPHY)).casefold()
    return " ".join("".join(c for c in letters if not unicodedata.combining(c)).split())


def is_secret(id_or_number: str) -> bool:
    """An id starts with the number of the entry that made the thing, so it tells a secret from the rest."""
    return id_or_number.startswith("s")


class Handle(Frozen):
    """A player or an owner in an event. The name is that of the time, so that an event reads by itself."""

    id: str
    name: str = field(compare=False)

    def spoken(self, voice: Voice, style: str) -> str:
        return voice.state.renamed.get(self.id, self.name) if voice.state else self.name


class Part(Frozen):
    """Something on an owner's sheet, in an event. A phrase is shown in quotes."""

    owner: Handle
    id: str
    name: str = field(compare=False)
    phrase: bool = field(default=False, compare=False)

    def spoken(self, voice: Voice, style: str) -> str:
        name = voice.state.part_name(self, voice) if voice.state else self.name
        return f"“{name}”" if self.phrase and style != "bare" else name


MESA = Handle("mesa", "Mesa")


class Named(Frozen):
    """Anything that a line may find by its name."""

    id: str
    name: str
    aliases: tuple[str, ...] = field(default=(), kw_only=True)
    """Former names and synonyms: they find the thing unless another now has the name."""

    def renamed(self, name: str) -> Self:
        return replace(self, name=name, aliases=(*self.aliases, self.name))


N = TypeVar("N", bound=Named)
M = TypeVar("M", bound=Named)


def exactly(typed: str, things: Iterable[N], *, aliases: bool = True, secret: bool = False) -> N | None:
    """The thing that has this whole name. Of twins, one public and one secret, `secret` says which."""
    key, things = simple(typed), list(things)
    found = [thing for thing in things if simple(thing.name) == key]
    if aliases and not found:
        found = [thing for thing in things if thing.aliases and key in map(simple, thing.aliases)]
    return min(reversed(found), key=lambda thing: is_secret(thing.id) != secret, default=None)


def matching(typed: str, things: Iterable[N], *, secret: bool = False) -> list[N]:
    """What a typed name may mean: the whole name, else some whole words of one, else the start of a word."""
    things = list(things)
    if whole := exactly(typed, things, secret=secret):
        return [whole]
    start = _words(typed)
    if not start.strip():
        return []
    found = [thing for thing in things if start in _words(thing.name)]
    found = [thing for thing in found if f"{start} " in f"{_words(thing.name)} "] or found
    found = found or [thing for thing in things if any(start in _words(alias) for alias in thing.aliases)]
    preferred = {simple(thing.name) for thing in found if is_secret(thing.id) == secret}
    return [thing for thing in found if is_secret(thing.id) == secret or simple(thing.name) not in preferred]


def matching_either(typed: str, likelier: Collection[N], others: Collection[M]) -> Sequence[N | M]:
    """Among the likelier things, unless none fits or only the others have the whole name."""
    found = matching(typed, likelier)
    is_anothers = exactly(typed, others) and not exactly(typed, likelier)
    return matching(typed, others) if is_anothers or not found else found


def has_words(name: str, typed: str) -> bool:
    """Whether what was typed is whole words of the name, as Benta is of Irmã Benta."""
    return f"{_words(typed)} " in f"{_words(name)} "


def nearest(typed: str, names: Sequence[str], cutoff: float = 0.6) -> str | None:
    """The name that `typed` most looks like a slip of, judged on whole names and on their words."""
    if len(typed) > limits.NAME_CHARACTERS:
        return None
    from difflib import get_close_matches

    spellings = {word: name for name in names for word in _words(name).split()}
    spellings.update({simple(name): name for name in names})
    # Swapped letters are the commonest slip, and difflib rates them low.
    swapped = [word for word in spellings if sorted(word) == sorted(simple(typed))]
    close = swapped or get_close_matches(simple(typed), spellings, n=1, cutoff=cutoff)
    return spellings[close[0]] if close else None


@lru_cache(maxsize=50_000)
def stems(name: str) -> tuple[str, ...]:
    """The first letters of each word, by which owners are indexed."""
    return tuple(word[:STEM] for word in _words(name).split())


@lru_cache(maxsize=50_000)
def _words(name: str) -> str:
    return " " + " ".join(re.findall(r"[\w-]+", simple(name)))


class Name(NamedTuple):
    text: str
    span: Span


RESERVED: set[str] = set()
"""The words of the shared notation and of the default game, which every journal starts in."""


class Keyword:
    def __init__(self, english: str, portuguese: str, *others: str, reserved: bool = True) -> None:
        """A name that is spelt like a `reserved` word is written in quotes."""
        self.english = english
        self.portuguese = portuguese
        self.spellings = frozenset(map(simple, (english, portuguese, *others)))
        if reserved:
            RESERVED.update(self.spellings)

    def in_language(self, language: str | None) -> str:
        return self.portuguese if language == PORTUGUESE else self.english

    def spoken(self, voice: Voice, style: str) -> str:
        return self.in_language(voice.language)


GameWord = partial(Keyword, reserved=False)
"""A word of a game that may or may not be loaded, and so must not change how any name is written."""


def maker_of(thing_id: str) -> str:
    """The number of the entry that made the thing."""
    return thing_id.partition(".")[0]
