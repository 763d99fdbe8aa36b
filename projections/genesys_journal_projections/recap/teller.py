"""A recap as values, and the voice that words it: it varies its wording, and joins related clauses."""

import datetime as dt
import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from typing import Any, Literal

from genesys_journal import Handle, Message, State, Voice
from genesys_journal.core import PORTUGUESE, Frozen, catalogue_page, is_secret, page_of
from genesys_journal_projections.common import Beat, abridged
from .story import Item

PassageKind = Literal["cast", "scene", "resolved", "open", "growth", "more"]

LONGEST_JOINED = 24
"""In words. Two clauses that come to more are easier to read apart."""

_ENDED = re.compile(r"[.!?…][\"'”’»)]*$")
_INFINITIVE = re.compile(r"(?!\w*quer$|devagar$|apesar$)(?:\w*[aei]r|pôr)(?:-\w+)?", re.IGNORECASE)


class Sentence(Frozen):
    text: str
    entries: tuple[str, ...]


class Passage(Frozen):
    kind: PassageKind
    title: str
    sentences: tuple[Sentence, ...]


class Chapter(Frozen):
    session: int | None
    """None is what was recorded outside a session, or several sessions told as one."""
    date: dt.date | None
    heading: str
    passages: tuple[Passage, ...]


class Recap(Frozen):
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


class Teller(Voice):
    """A sentence `key` may have other wordings, `key_2`, `key_3`…, which take turns."""

    def __init__(self, language: str, state: State, longest_text: int | None = None) -> None:
        super().__init__(language, state)
        self.longest_text = longest_text
        self.said: Counter[str] = Counter()

    def say(self, key: str, /, **params: object) -> str:
        page = catalogue_page(self.language, page_of(key))
        wordings = [page[key]]
        while (other := f"{key}_{len(wordings) + 1}") in page:
            wordings.append(page[other])
        self.said[key] += 1
        return self.fill(wordings[(self.said[key] - 1) % len(wordings)], params)

    def text(self, value: Any, style: str = "") -> str:
        if isinstance(value, str):
            return self._typed(value, style)
        if isinstance(value, list) and all(isinstance(item, Handle) for item in value):
            return self._joined(abridged([self.text(item) for item in value], self), style or "and")
        return super().text(value, style)

    def sentence(self, message: Message, entries: Iterable[str]) -> Sentence:
        text, numbers = self.text(message), tuple(dict.fromkeys(entries))
        text = text if _ENDED.search(text) else f"{text.rstrip(',;: ')}."
        if _has_secret(numbers):
            text = f"{self.say('recap.secret')} {text}"
        return Sentence(text, numbers)

    def sentences(self, items: Sequence[Item]) -> tuple[Sentence, ...]:
        told: list[Sentence] = []
        waiting = list(reversed(items))
        while waiting:
            item = waiting.pop()
            message, entries = _clause(item.beat), item.entries
            if waiting and (joined := self._one_sentence(item, waiting[-1])):
                message, entries = joined, entries + waiting.pop().entries
            if item.beat.lead:
                message = Message("recap.join.lead", lead=item.beat.lead, rest=message)
            told.append(self.sentence(message, entries))
        return tuple(told)

    def _one_sentence(self, item: Item, after: Item) -> Message | None:
        """Joins a cause and its outcome, or two advancements, unless that would read badly."""
        first, second = item.beat, after.beat
        is_related = second.growth or (after.cause is not None and after.cause.order == item.order)
        if not is_related or _has_secret(item.entries) != _has_secret(after.entries):
            return None
        if first.subject is None or second.lead or not (second.follows or first.subject == second.subject):
            return None
        plain = Voice(self.language, self.state)
        start, end = plain.text(first.message), plain.text(second.message)
        if len(f"{start} {end}".split()) > LONGEST_JOINED or re.search(r"[:!?…]", start):
            return None
        if first.subject != second.subject:
            return Message(f"recap.join.{second.follows}", first=_clause(first), second=_clause(second))
        if "," in start:
            return None
        is_busy = f" {self.say('word.and')} " in f"{start} {end}"
        way = "then" if is_busy else "both"
        return Message(f"recap.join.{way}", first=_clause(first), second=second.message)

    def _typed(self, text: str, style: str) -> str:
        """Fits what the table typed to its place in a sentence, which the catalogue gives as a style."""
        if style == "deed":
            return self._as_predicate(self._typed(text, "clause"))
        if style == "opening" and text.partition(" ")[0].islower():
            text = text[0].upper() + text[1:]
        words = re.findall(r"\s*\S+", text)
        if self.longest_text and len(words) > self.longest_text:
            return "".join(words[: self.longest_text]).lstrip().rstrip(".,;:") + "…"
        if style == "sentence":
            return text if _ENDED.search(text) else f"{text}."
        return text.removesuffix(".") if style == "clause" and not text.endswith("..") else text

    def _as_predicate(self, intent: str) -> str:
        """A phone capitalises an intent, and in Portuguese it is often typed as an infinitive."""
        first = intent.partition(" ")[0].rstrip(",")
        owners = self.state.owners.named_like(first) if self.state else ()
        if any(owner.name.partition(" ")[0] == first for owner in owners):
            return intent
        if first.istitle() and first != "I":
            intent = intent[0].lower() + intent[1:]
        is_infinitive = self.language == PORTUGUESE and _INFINITIVE.fullmatch(first)
        return self.say("recap.manages_to", deed=intent) if is_infinitive else intent


def _clause(beat: Beat) -> Message:
    if beat.subject is None:
        return beat.message
    return Message("recap.join.subject", subject=beat.subject, predicate=beat.message)


def _has_secret(entries: Iterable[str]) -> bool:
    return any(map(is_secret, entries))
