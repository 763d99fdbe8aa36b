"""Sentences as values, and the voice that says them in one language.

A template names its parameters in braces, each with an optional style and an optional frame:

    {amount:PCN|PCNs}    a count with its noun          {shift:+}    a signed number
    {names:or}           a list, joined with "or"       {level:f}    whatever the value makes of "f"
    {intent:? (%)}       nothing if the value is empty, else the frame with the value in place of %
    {currency:unit}      a currency, by the name that it has in this language
"""

import datetime as dt
import re
import tomllib
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from functools import cache, lru_cache
from pathlib import Path
from typing import TYPE_CHECKING, Any

from .registry import package_of

if TYPE_CHECKING:
    from .state import State

ENGLISH = "en"
PORTUGUESE = "pt-BR"
LANGUAGES = (ENGLISH, PORTUGUESE)

_PACKAGE = Path(__file__).parents[1]
_FIELD = re.compile(r"\{([\w.]+)(?::([^}?]*)(?:\?([^}]*))?)?\}")
_BEFORE_A_PAGE = re.compile(r"\n(?=\[\w+\])")


@dataclass(slots=True, init=False, unsafe_hash=True)
class Message:
    """A sentence that has no language yet: a catalogue key and its parameters."""

    key: str
    params: dict[str, object] = field(hash=False)

    def __init__(self, key: str, /, **params: object) -> None:
        self.key = key
        self.params = params

    def spoken(self, voice: "Voice", style: str) -> str:
        return voice.say(self.key, **self.params)


class Voice:
    """Says messages in one language, calling things by the names that they have in `state`."""

    def __init__(self, language: str = ENGLISH, state: "State | None" = None) -> None:
        if not (known := language if language in LANGUAGES else language_named(language)):
            raise ValueError(f"The journal does not speak {language!r}: choose one of {LANGUAGES}.")
        self.language, self.state = known, state

    def say(self, key: str, /, **params: object) -> str:
        return self.fill(template(self.language, key), params)

    def fill(self, text: str, params: Mapping[str, object]) -> str:
        said, fields = _parsed(text)
        for first, attributes, style, frame, after in fields:
            value = params[first]
            for attribute in attributes:
                value = getattr(value, attribute)
            if frame is None:
                said += self.text(value, style)
            elif value:
                said += frame.replace("%", self.text(value, style))
            said += after
        return said

    def text(self, value: Any, style: str = "") -> str:
        if isinstance(value, str):
            return self.unit(value) if style == "unit" else value
        if value is None:
            return ""
        if hasattr(value, "spoken"):
            return str(value.spoken(self, style))
        if isinstance(value, int):
            return _number(value, style)
        if isinstance(value, list | tuple):
            return self._joined([self.text(item) for item in value], style or "and")
        if type(value) is dt.date:  # With its month's name, so that a swapped day and month show.
            month = self.say("word.months").split()[value.month - 1]
            return self.say("word.date", day=value.day, month=month, year=value.year)
        return str(value)

    def unit(self, currency: str) -> str:
        word = self.state.currency_words.get(currency) if self.state else None
        return word.in_language(self.language) if word else currency

    def _joined(self, items: list[str], conjunction: str) -> str:
        if conjunction not in ("and", "or"):
            return f"{conjunction} ".join(items)
        if len(items) < 2:
            return "".join(items)
        return f"{', '.join(items[:-1])} {self.say(f'word.{conjunction}')} {items[-1]}"


@lru_cache(maxsize=10_000)
def _parsed(text: str) -> tuple[str, list[tuple[str, list[str], str, str | None, str]]]:
    """The words before the first field, then each field with the words after it."""
    start, *rest = _FIELD.split(text)
    fields = []
    for path, style, frame, after in zip(*[iter(rest)] * 4, strict=True):
        first, *attributes = path.split(".")
        fields.append((first, attributes, style or "", frame, after))
    return start, fields


def _number(value: int, style: str) -> str:
    if "|" in style:
        one, many = style.split("|")
        return f"{value} {one if abs(value) == 1 else many}"
    return f"{value:+}" if style == "+" and value else str(value)


def language_named(name: str) -> str | None:
    """The language that a user or a locale means by `pt`, `pt_BR.UTF-8`, `Português` or `English`."""
    head = re.split(r"[-_. @]", name.strip().casefold())[0]
    if head in ("pt", "ptbr", "portugues", "português", "portuguese"):
        return PORTUGUESE
    return ENGLISH if head in ("en", "english", "ingles", "inglês") else None


@cache
def template(language: str, key: str) -> str:
    return catalogue_page(language, page_of(key))[key]


@cache
def page_of(key: str) -> str:
    """The page that holds a key: its first word, or for a game's sentence its first two."""
    first, second, *_ = key.split(".")
    return f"{first}.{second}" if (_PACKAGE / "games" / package_of(first) / "locales").is_dir() else first


@cache
def catalogue_page(language: str, page: str) -> dict[str, str]:
    """One page of a language's catalogue: a file of the core's, or a top-level table in a game's file.

    Pages are parsed on demand, since a command needs few of them and a whole game's would slow its start.
    """
    game, _, name = page.rpartition(".")
    if not game:
        text = (_PACKAGE / "locales" / language / f"{name}.toml").read_text(encoding="utf-8")
        return dict(_flattened(page, tomllib.loads(text)))
    text = (_PACKAGE / "games" / package_of(game) / "locales" / f"{language}.toml").read_text("utf-8")
    if (start := f"\n{text}".find(f"\n[{name}]")) < 0:
        return {}
    table = _BEFORE_A_PAGE.split(text[start:], maxsplit=1)[0]
    return dict(_flattened(game, tomllib.loads(table)))


def _flattened(prefix: str, table: Mapping[str, Any]) -> Iterator[tuple[str, str]]:
    for name, value in table.items():
        if isinstance(value, dict):
            yield from _flattened(f"{prefix}.{name}", value)
        else:
            yield f"{prefix}.{name}", value
