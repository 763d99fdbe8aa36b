"""A recap as plain text in one language, ready for any renderer."""

from __future__ import annotations

import datetime as dt
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Literal


@dataclass(frozen=True, slots=True)
class Sentence:
    text: str
    entries: tuple[str, ...]


@dataclass(frozen=True, slots=True)
class Passage:
    kind: Literal["cast", "scene", "resolved", "open", "growth", "more"]
    title: str
    sentences: tuple[Sentence, ...]


@dataclass(frozen=True, slots=True)
class Chapter:
    session: int | None
    """None is what was recorded outside a session, or several sessions told as one."""
    date: dt.date | None
    heading: str
    passages: tuple[Passage, ...]


@dataclass(frozen=True, slots=True)
class Recap:
    title: str
    short: bool
    chapters: tuple[Chapter, ...]
    """Empty if there is nothing to tell."""

    def texts(self) -> Iterator[str]:
        yield self.title
        for chapter in self.chapters:
            yield chapter.heading
            for passage in chapter.passages:
                yield passage.title
                yield from (sentence.text for sentence in passage.sentences)

    @property
    def words(self) -> int:
        return sum(len(text.split()) for text in self.texts())
