"""A recap as values, and the voice that words it: it varies its wording, and joins related clauses."""

import datetime as dt
import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import field
from itertools import takewhile
from typing import Any

from genesys_journal import Handle, Message, State, Voice
from genesys_journal.core import Frozen, catalogue_page, is_secret, page_of, simple
from genesys_journal.core.messages import template
from genesys_journal_projections.common import Beat, Worded, abridged
from .naming import ARTICLE, Names, Usage, finished
from .phrases import Phrase, listed
from .story import Item, PassageKind

LONGEST_JOINED = 24
"""In words. Two clauses that come to more are easier to read apart."""

_ENDED = re.compile(r"[.!?…][\"'”’»)]*$")


class Sentence(Frozen):
    text: str
    entries: tuple[str, ...]
    sources: tuple[str, ...] = field(default=(), repr=False)
    """The entries by which the Mesa rewords it."""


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

    def rewording(self, sentence: Sentence) -> dict[str, str]:
        """The answers that the form of `reword` starts with: all that is said of a sentence's entries."""
        sentences = (it for passage in self.passages for it in passage.sentences)
        same = [it for it in sentences if {*it.sources} & {*sentence.sources}]
        entries = dict.fromkeys(entry for it in same for entry in it.sources)
        rows = {f"entry.{row}".removesuffix(".1"): entry for row, entry in enumerate(entries, 1)}
        return rows | {"wording": " ".join(it.text for it in same)}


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

    def __init__(
        self, language: str, state: State, usage: Usage | None = None, longest_text: int | None = None
    ) -> None:
        super().__init__(language, state)
        self.longest_text = longest_text
        self.said: Counter[str] = Counter()
        self._names = Names(self.language, state, usage or Usage(()))
        self._plain = Voice(language, state)
        self._subject: Handle | None = None
        self._understood: Handle | None = None
        """The one whom a relative clause is about, and does not name."""

    def say(self, key: str, /, **params: object) -> str:
        page = catalogue_page(self.language, page_of(key))
        if isinstance(intent := params.get("intent"), str) and intent and f"{key}_trying" in page:
            phrase = self._phrase(intent.removesuffix("."), is_an_intent=True)
            if attempt := phrase.attempt():
                key, params = f"{key}_trying", params | {"intent": attempt}
            elif phrase.is_negative:
                key = "recap.deed"
        wordings = [page.get(key) or template(self.language, key)]
        while (other := f"{key}_{len(wordings) + 1}") in page:
            wordings.append(page[other])
        self.said[key] += 1
        return self.fill(wordings[(self.said[key] - 1) % len(wordings)], params)

    def text(self, value: Any, style: str = "") -> str:
        if isinstance(value, str):
            return self._typed(value, style)
        if isinstance(value, Handle) and style != "name":
            return "" if value == self._understood else self._names.of(value, self._plain.text(value))
        if isinstance(value, list) and all(isinstance(item, Handle) for item in value):
            named = [(it, self._plain.text(it)) for it in value if it != self._understood]
            return self._joined(abridged(self._names.of_many(named), self), style or "and")
        return super().text(value, style)

    def sentence(self, message: Message, entries: Iterable[str], sources: Iterable[str] = ()) -> Sentence:
        text, numbers = finished(self.text(message) or " ").strip(), tuple(dict.fromkeys(entries))
        text = text if _ENDED.search(text) else f"{text.rstrip(',;: ')}."
        if _has_secret(numbers):
            text = f"{self.say('recap.secret')} {text}"
        return Sentence(text, numbers, tuple(dict.fromkeys(sources)))

    def sentences(self, items: Sequence[Item]) -> tuple[Sentence, ...]:
        """One paragraph. It has each kind of opening clause only once, since they soon sound alike."""
        told: list[Sentence] = []
        waiting, openings = list(reversed(items)), set[str]()
        self._names.met.clear()
        while waiting:
            together = [item := waiting.pop()]
            way = waiting and self._joint(item, waiting[-1])
            if way and waiting[1:] and (cause := waiting[-2].cause) and cause.order == waiting[-1].order:
                way = None  # The next one is better joined to what it caused.
            lead = self.text(item.beat.lead) if item.beat.lead and item.beat.lead.key not in openings else ""
            message = Worded(self._clause(item.beat))
            if way:
                together.append(waiting.pop())
                message = Worded(self._second(way, message, together[1].beat))
            openings |= {item.beat.lead.key} if item.beat.lead else set()
            whole = Message("recap.join.lead", lead=Worded(lead), rest=message) if lead else message
            entries = (entry for it in together for entry in it.entries)
            told.append(self.sentence(whole, entries, (it.source for it in together)))
        return tuple(told)

    def _clause(self, beat: Beat) -> str:
        self._subject = beat.subject or next((it for it in beat.mentions() if isinstance(it, Handle)), None)
        if beat.subject is None:
            return self.text(beat.message)
        return f"{self.text(beat.subject)} {self.text(beat.message)}".strip()

    def _second(self, way: str, first: Message, beat: Beat) -> str:
        self._understood = _about(beat) if way in ("who", "both", "then") else None
        second, self._understood = Worded(self._clause(beat).strip()), None
        return self.say(f"recap.join.{way}", first=first, second=second)

    def _joint(self, item: Item, after: Item) -> str | None:
        """How to join a cause and its outcome, or two deeds of one subject, unless that would read badly."""
        first, second = item.beat, after.beat
        is_caused = after.cause is not None and after.cause.order == item.order
        if first.subject is None or second.lead or _has_secret(item.entries) != _has_secret(after.entries):
            return None
        start, end = self._plain.text(first.message), self._plain.text(second.message)
        if len(f"{start} {end}".split()) > LONGEST_JOINED or re.search(r"[:!?…]", start):
            return None
        if first.subject == second.subject:
            is_busy = "," in end or f" {self.say('word.and')} " in f"{start} {end}"
            is_heavy = (first.lead and not is_caused) or "," in start or ("(" in start and not second.growth)
            return None if is_heavy else "then" if is_busy or not (is_caused or second.growth) else "both"
        if not is_caused:
            return None
        name = self._plain.text(_about(second))
        ends_with_them = name and _stem(start).endswith(_stem(name))
        return "who" if ends_with_them and (second.subject or end.startswith(name)) else second.follows

    def _typed(self, text: str, style: str) -> str:
        """Fits what the table typed to its place in a sentence, which the catalogue gives as a style."""
        text = text.replace(ARTICLE, "")
        if style in ("deed", "tail") and text:
            return self._as_predicate(self._typed(text, "clause"), style)
        if style == "aside":  # A deed needs its subject, and anything else stands by itself.
            deed = self._phrase(text, is_an_intent=False).deed()
            return f"{self.text(self._subject)} {deed}" if deed else self._typed(text, "")
        if style == "opening" and text:
            text = finished(text)
        words = re.findall(r"\s*\S+", text)
        if self.longest_text and len(words) > self.longest_text:
            return "".join(words[: self.longest_text]).lstrip().rstrip(".,;:") + "…"
        if style == "sentence":
            return text if _ENDED.search(text) else f"{text}."
        return text.removesuffix(".") if style == "clause" and not text.endswith("..") else text

    def _as_predicate(self, text: str, style: str) -> str:
        """A `deed` follows its subject. A `tail` follows a whole clause, and brings its own punctuation."""
        phrase = self._phrase(text, is_an_intent=style == "deed")
        first = phrase.text.partition(" ")[0].rstrip(",")
        owners = self.state.owners.named_like(first) if self.state and first.istitle() else ()
        deed = None if any(first in owner.name.split() for owner in owners) else phrase.deed()
        if style == "deed":
            return deed or self.say("recap.succeeds", text=phrase.text)
        is_a_gerund = first.lower().endswith(("ndo", "ing"))
        if deed and not is_a_gerund:
            return self.say("recap.tail.deed", text=deed)
        if (is_a_gerund or first.lower() in listed(self.language, "prepositions")) and not phrase.is_a_clause:
            return f", {text}"
        return self.say("recap.tail.clause", text=finished(text)) if phrase.is_a_clause else f": {text}"

    def _phrase(self, text: str, *, is_an_intent: bool) -> Phrase:
        """Without its subject's name, if it was typed with that."""
        own, words = _stem(self._plain.text(self._subject)).split(), text.split(" ")
        start = words[0].lower() in ("o", "a", "the") and len(words) > 2
        count = len(list(takewhile(lambda word: _stem(word) in own, words[start:-1])))
        text = " ".join(words[start + count :]) if count else text
        return Phrase(text, self.language, is_an_intent=is_an_intent)


def _about(beat: Beat) -> Handle | None:
    """Its subject, or else the only one that it names."""
    named = list(beat.mentions())
    return beat.subject or (named[0] if len(named) == 1 and isinstance(named[0], Handle) else None)


def _has_secret(entries: Iterable[str]) -> bool:
    return any(map(is_secret, entries))


def _stem(text: str) -> str:
    return simple(text).rstrip("0123456789")
