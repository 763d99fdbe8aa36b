"""A loose line's words, and what each stretch of them may stand for: a phrase, a number or a name."""

import re
from collections.abc import Callable, Collection, Iterable, Iterator
from functools import cache, cached_property, lru_cache
from typing import Generic, NamedTuple

from genesys_journal.core import Malformed, Owner, Player, Span, State, T, simple
from genesys_journal.core.names import STEM, has_words, stems
from genesys_journal.games import game_of
from genesys_journal.notation.dice import fudge_faces
from genesys_journal.notation.tokens import OF, Token, token_at
from .words import Phrase, words_of

LONGEST_PHRASE, LONGEST_NAME = 5, 12
_PIECES = re.compile(r"(?<=\w)(['’]s?)$|(?<=[^\W\d])(\+)(?=[^\W\d])|^(\[)|([];!?]+)$|(?<=\d)(?=[A-Z]{2,}$)")
_DICE = re.compile(r"(?i)[0-9]*d(?:[0-9%]|f\b)")
_SPLIT_FACES = re.compile(r"(?<= )(--(?= )|[-+0]{2}(?= --)) ([-+0]{2})(?= +(?:--|—)(?: |$)|$)")
_FACE_BY_NUMBER = {"-1": "-", "0": "0", "1": "+", "+1": "+"}
_PAUSES = frozenset(",:.()|[];!?")


class Found(NamedTuple, Generic[T]):
    """The words from `start` up to `end` stand for a thing."""

    start: int
    end: int
    thing: T
    is_begun: bool = False
    """They are only the start of its name."""

    @property
    def places(self) -> range:
        return range(self.start, self.end)


class Sentence:
    def __init__(self, text: str, state: State) -> None:
        self.text, self.state = _SPLIT_FACES.sub(r"\1\2", text), state
        self.vocabulary = words_of(game_of(state))
        self.tokens: list[Token] = []
        self.remark = ""
        self._read_tokens()
        self.words = [simple(it.text) if it.kind != "quoted" else "" for it in self.tokens]
        spans = self._spans(LONGEST_PHRASE)
        self._stretches = [Found(start, end, tuple(self.words[start:end])) for start, end in spans]
        self.articles = self.places("articles")
        self.pauses = {at for at, word in enumerate(self.words) if word and set(word) <= _PAUSES}
        self.small_words = self.places("articles", "prepositions", "and")
        self.of = {at for at, word in enumerate(self.words) if word in OF.spellings}
        self.possessives = {at for at, word in enumerate(self.words) if word in (".", "'", "'s")}
        self.copulas = {at for at in self.places("copulas") if self.tokens[at].text != "e"}
        self.parts_of = cache(self._parts_of)

    def typed(self, start: int, end: int) -> str:
        if end == start + 1:
            return self.tokens[start].text
        return self.text[self.tokens[start].span.start : self.tokens[end - 1].span.end]

    def word(self, at: int) -> str | None:
        return self.words[at] if at < len(self.words) else None

    def names_at(self, at: int) -> list[Found[Owner] | Found[Player]]:
        return [it for it in self.cast if it.start == at]

    def rest_from(self, start: int) -> str:
        return self.text[self.tokens[start].span.start :]

    def phrases(self, known: Collection[Phrase]) -> list[Found[Phrase]]:
        return [found for found in self._stretches if found.thing in known]

    def covered_by(self, known: Collection[Phrase]) -> set[int]:
        return {at for found in self.phrases(known) for at in found.places}

    def said(self, *keys: str) -> list[Found[Phrase]]:
        """The phrases that the catalogues have under these keys."""
        return self.phrases(self.vocabulary.phrases(*keys))

    def places(self, *keys: str) -> set[int]:
        return self.covered_by(self.vocabulary.phrases(*keys))

    @cached_property
    def values(self) -> list[Found[str]]:
        """What may be written otherwise in the notation: “two”, “a night”, or dice with spaces between."""
        meanings = self.vocabulary.meanings
        found = [Found(it.start, it.end, meanings[it.thing]) for it in self.phrases(meanings)]
        plain = [at for at, word in enumerate(self.words) if word != ","]
        for index, start in enumerate(plain):
            for count in (2, 3, 4):
                run = [self.words[at] for at in plain[index : index + count]]
                faces = "".join(run)
                if len(run) == 4 and all(word in _FACE_BY_NUMBER for word in run):
                    faces = "".join(map(_FACE_BY_NUMBER.__getitem__, run))
                is_signed = count == 2 and re.fullmatch("[-+] [1-9][0-9]*", " ".join(run))
                if len(run) == count and all(run) and (is_signed or are_faces(faces)):
                    found.append(Found(start, plain[index + count - 1] + 1, faces))
        return found

    @cached_property
    def owners(self) -> list[Found[Owner]]:
        owners = self.state.owners
        spoken = (it.text for at, it in enumerate(self.tokens) if at not in self.pauses)
        keys = (key for text in spoken for stem in stems(text)[:1] for key in owners.keys_labelled(stem))
        near = [owners[key] for key in owners.in_order(keys)]
        return self.names_among(near, lambda owner: (owner.name, *owner.aliases))

    @cached_property
    def players(self) -> list[Found[Player]]:
        return self.names_among(self.state.players.values(), lambda player: (player.name, *player.aliases))

    @cached_property
    def cast(self) -> list[Found[Owner] | Found[Player]]:
        return [*self.owners, *self.players]

    @property
    def named(self) -> set[int]:
        return {at for it in self.cast for at in it.places}

    @property
    def is_prose(self) -> bool:
        """A few words, with nothing of a roll or of a sheet among them."""
        signs = self.said("implied.test")
        return len(self.words) > 2 and not signs and not re.search(r"\w\.\w|[+:]|\b\d\b", self.text)

    def names_among(self, things: Iterable[T], names: Callable[[T], Iterable[str]]) -> list[Found[T]]:
        """For each stretch, a whole name beats some whole words of one, and those beat the start of one."""
        things = list(things)
        found: list[Found[T]] = []
        for start, end in self._possible_names:
            typed = self.typed(start, end)
            fits = [(fit, it) for it in things if (fit := _fit(typed, *names(it))) is not None]
            best = min((fit for fit, _ in fits), default=None)
            is_slight = self.small_words.issuperset(range(start, end))
            if best is not None and (best == _WHOLE or not is_slight):
                found += (Found(start, end, it, best == _BEGUN) for fit, it in fits if fit == best)
        return [it for it in found if not any(_is_within(it, other) for other in found)]

    def with_its_subject_first(self) -> "Sentence":
        """“With a knife, Tom attacks…” as “Tom attacks with a knife, …”."""
        if 0 not in self.small_words - self.articles or "," not in self.words or ":" in self.words:
            return self
        comma = self.words.index(",")
        subjects = {it.end for it in self.cast if self.articles.issuperset(range(comma + 1, it.start))}
        after_the_comma = (it for it in self.phrases(self.vocabulary.verbs) if it.start > comma)
        verbs = [it for it in after_the_comma if it.start in subjects]
        if not verbs:
            return self
        cut, end = self.tokens[comma].span.end, self.tokens[verbs[-1].end - 1].span.end
        text = f"{self.text[cut:end]} {self.text[:cut]}{self.text[end:]}"
        return Sentence(text.strip(), self.state)

    def without_hush(self) -> str | None:
        """The line without its “in secret”, if it has one that is not part of a name or a text."""
        colon = self.words.index(":") if ":" in self.words else len(self.words)
        named = {at for it in self.owners for at in it.places}
        for it in self.said("secretly", "secret"):
            is_adverb = it.thing in self.vocabulary.phrases("secretly")
            beside = 0 if it.start == 1 else it.end
            is_by_the_verb = it.start <= 1 and (self.word(beside),) in self.vocabulary.verbs
            is_label = is_adverb or (is_by_the_verb and (it.start == 0 or self.typed(*it[:2]).islower()))
            if is_label and it.start < colon and it.start not in named:
                start, end = self.tokens[it.start].span.start, self.tokens[it.end - 1].span.end
                return f"{self.text[:start].rstrip()} {self.text[end:].lstrip()}".strip(" ,:")
        return None

    def _parts_of(self, owner: str, more: tuple[tuple[str, ...], ...]) -> list[Found[tuple[str, ...]]]:
        """Each as its names, of which the first is the one to write. `more` are those that a game offers."""
        own = (it for things in self.state.parts(self.state.owners[owner]) for it in things)
        offered = {name for names in more for name in names}
        others = ((it.name, *it.aliases) for it in own if it.name not in offered)
        return self.names_among([*more, *others], lambda names: names)

    @cached_property
    def _possible_names(self) -> list[tuple[int, int]]:
        found = [(at, at + 1) for at, token in enumerate(self.tokens) if token.kind == "quoted"]
        for start, end in self._spans(LONGEST_NAME):
            is_broken = start in self.pauses or ":" in self.words[start:end]
            is_quoted = any(token.kind == "quoted" for token in self.tokens[start:end])
            if not (is_broken or is_quoted) and any(map(str.isalnum, self.words[end - 1])):
                found.append((start, end))
        return found

    def _spans(self, longest: int) -> Iterator[tuple[int, int]]:
        count = len(self.words)
        for start in range(count):
            yield from ((start, end) for end in range(start + 1, min(start + longest, count) + 1))

    def _read_tokens(self) -> None:
        position = 0
        while True:
            try:
                token = token_at(self.text, position)
            except Malformed:  # A quote that is never closed can only be in a text.
                self.tokens.append(Token("mark", '"', Span(position, len(self.text))))
                return
            if token.kind == "end":
                self.remark = self.text[token.span.end :].strip()
                return
            start, position = token.span
            if token.kind != "word" or _DICE.match(token.text):
                self.tokens.append(token)
                continue
            for piece in filter(None, _PIECES.split(token.text)):
                self.tokens.append(Token("word", piece, Span(start, start + len(piece))))
                start += len(piece)


_WHOLE, _FORMER, _WORDS, _BEGUN = range(4)


@lru_cache(maxsize=10_000)
def _fit(typed: str, *names: str) -> int | None:
    name, *former = names
    if (key := simple(typed)) == simple(name):
        return _WHOLE
    if key in map(simple, former):
        return _FORMER
    # “Capanga” is a whole word of Capanga1, and “capanga 1” is all of it.
    numbered = [re.fullmatch(r"(.*?[^\W\d]) ?#?(\d+)", it) for it in (key, simple(name))]
    if numbered[0] and numbered[1] and numbered[0][2] == numbered[1][2]:
        fit = _fit(numbered[0][1], numbered[1][1])
        if fit in (_WHOLE, _WORDS):
            return fit
    if not any(map(str.isalpha, key)) or key[:STEM] not in simple(name):
        return None
    if has_words(name, typed) or has_words(name.rstrip("0123456789"), typed):
        return _WORDS
    said, words = key.split(), simple(name).split()
    later = words[words.index(said[0]) + 1 :] if said[0] in words else []
    if len(said) == 2 and len(words) > 2 and said[1] in later:
        return _WORDS  # “Captain Graves” is Captain Edmund Graves.
    return _BEGUN if len(key) >= STEM and f" {key}" in f" {simple(name)}" else None


def _is_within(one: Found[T], other: Found[T]) -> bool:
    is_inside = other.start <= one.start and one.end <= other.end and one[:2] != other[:2]
    return is_inside and one.thing == other.thing and one.is_begun >= other.is_begun


def are_faces(word: str) -> bool:
    return len(fudge_faces(word) or ()) == 4


def is_a_number(word: str) -> bool:
    return re.fullmatch("[-+]?[0-9]+", word) is not None and not are_faces(word)
