"""One verb at one place in a sentence: which words are idle beside it, and what its grammar takes next."""

from contextlib import suppress
from functools import cache, cached_property, partial

from genesys_journal.core import Keyword, LineError, Name, State, simple
from genesys_journal.notation import Slot
from ..grammar import parse
from ..partial import PartialReader
from .sentence import Found, Sentence, is_a_number
from .words import Phrase, VerbPhrase

END, TEXT = Slot("end"), Slot("text")


class Probe(PartialReader):
    """What may follow a draft. If nothing may, the grammar refused the draft itself."""

    def __init__(self, text: str, state: State) -> None:
        self._state = state
        super().__init__(text, state, goes_on=True)
        if not self.wanted:  # A few clauses say what they want only when the line does stop there.
            super().__init__(text, state)
        self.may_end = END in self.wanted

    @cached_property
    def is_whole(self) -> bool:
        with suppress(LineError):
            return bool(parse(self.text[: self.end], self._state))
        return False

    def adds_a_value_to(self, before: "Probe") -> bool:
        """Whether its one more word was taken, and as no name. A level first reads as more of a name."""
        is_longer = {it.span.start for it in self.names} == {it.span.start for it in before.names}
        ends_an_item = is_longer and self.is_whole and not before.is_whole
        return bool(self.wanted) and (len(self.names) == len(before.names) or ends_an_item)

    def wants(self, *kinds: str) -> bool:
        return any(slot.kind in kinds for slot in self.slots)

    def lengthened(self, name: Name) -> Name:
        self.names.append(name := super().lengthened(name))
        return name


class Search:
    def __init__(self, sentence: Sentence, verb: Found[VerbPhrase], head: str) -> None:
        self.sentence, self.verb, self.head = sentence, verb, head
        self.state, self.command, words = sentence.state, verb.thing.command, sentence.words
        self.language = self.state.contract.get("language", verb.thing.language)
        self.start = head + self.command.verb.in_language(self.language)
        self.probe = cache(partial(Probe, state=self.state))
        self.values_taken: dict[object, bool] = {}
        self.name, phrases = self.command.verb.english, sentence.vocabulary.phrases
        self.markers = sentence.places(f"marks.{self.name}")
        self.is_terse = verb.start == 0 and words[0] in self.command.verb.spellings
        """It starts as a line of the notation does."""
        self.keyword = cache(self._keyword)
        self.idle = sentence.articles | sentence.pauses | self.markers | sentence.possessives
        self.idle |= sentence.places("fillers", "and", f"idle.{self.name}", f"about.{self.name}")
        before = ("helping", "light") if (self.name,) in phrases("things") else ("helping",)
        self.idle |= {at for at in sentence.places(*before) if at < verb.start}
        if len(self.state.currencies) == 1:
            units = {(simple(it),) for it in self.state.currencies} | phrases("points")
            self.idle |= sentence.covered_by(units)
        self.has_a_shift = any(is_a_number(it) and it[0] in "+-" for it in words)
        said = tuple(words[verb.start : verb.end])
        self.is_restated = verb.end - 1 in sentence.copulas and (self.name,) in phrases("restated")
        """As in “Mara's Health is Fair”."""
        self.is_named_before = self.is_restated or said in phrases("after_a_name")
        self.joints = sentence.places("and") | {at for at, it in enumerate(words) if it in (",", ";")}

    def _keyword(self, keyword: Keyword) -> list[Found[Phrase]]:
        """Where the line has a keyword, in any of its forms. One letter counts only in a terse line."""
        spellings = (it for it in keyword.spellings if len(it) > 1 or self.is_terse)
        own = {form for it in spellings for form in ((it,), tuple(it.split("-")))}
        return self.sentence.phrases(own | self.other_words(keyword))

    def other_words(self, keyword: Keyword) -> frozenset[Phrase]:
        keys = f"word.{keyword.english}", f"in.{self.name}.{keyword.english}"
        return self.sentence.vocabulary.phrases(*keys)
