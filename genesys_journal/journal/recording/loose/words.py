"""The table's words, from the `spoken` pages of the catalogues. Both languages always count."""

from collections import defaultdict
from collections.abc import Iterator
from functools import cache
from typing import Literal, NamedTuple

from genesys_journal.core import ENGLISH, LANGUAGES, PORTUGUESE, catalogue_page, simple
from genesys_journal.games import Command, Game
from ..grammar import After, Amend, Public, Ruling, Secret, verbs_of

Phrase = tuple[str, ...]
NOTHING: Phrase = ("_",)
"""Among a keyword's phrases, it says that the keyword may be left out."""


class VerbPhrase(NamedTuple):
    command: type[Command]
    language: str
    kind: Literal["does", "done", "whole"]
    """With `does`, a subject is the line's first name. With `whole`, a new name is never cut at “of”."""
    brings: str = ""
    """A word that it stands for besides, as “dodges” does for Dodge."""


class Words:
    def __init__(self, game: Game) -> None:
        self._texts: defaultdict[str, list[tuple[str, str]]] = defaultdict(list)
        for language in LANGUAGES:
            for page in ("spoken", f"{game.name}.spoken"):
                for key, text in catalogue_page(language, page).items():
                    phrases = filter(None, map(str.strip, text.split("|")))
                    self._texts[key.removeprefix(f"{page}.")] += ((language, it) for it in phrases)
        self.verbs: dict[Phrase, list[VerbPhrase]] = {}
        for command in verbs_of(game):
            if command not in (Amend, After, Ruling, Secret, Public):
                others = (it.verb for it in verbs_of(game) if it is not command)
                self._add_verb(command, {(word,) for verb in others for word in verb.spellings})
        named = {f"implied.{it.verb.english}": it for it in verbs_of(game)}
        self.implied = {named[key]: self.phrases(key) for key in list(self._texts) if key in named}
        means = [key for key in self._texts if key.startswith("means.")]
        self.meanings = {phrase: key.removeprefix("means.") for key in means for phrase in self.phrases(key)}

    @cache  # noqa: B019 (there is one for each game, for good)
    def phrases(self, *keys: str) -> frozenset[Phrase]:
        """A phrase that ends in `~` is a verb, and stands for all its forms."""
        texts = (it for key in keys for it in self._texts.get(key, ()))
        return frozenset(phrase for language, text in texts for phrase in self._forms(text, language))

    def singular(self, name: str, language: str) -> str:
        words = name.split()
        at = 0 if language == PORTUGUESE else -1
        for plural, singular in self._endings("plurals", language):
            if words[at].endswith(plural):
                words[at] = words[at].removesuffix(plural) + singular[0]
                break
        return " ".join(words)

    def _add_verb(self, command: type[Command], taken: set[Phrase]) -> None:
        """A game's own word for a thing, such as `item`, is `taken`, and stands for no other thing."""
        verb = command.verb
        for kind in ("does", "whole", "done"):
            for language, text in self._texts.get(f"{kind}.{verb.english}", ()):
                text, _, brings = text.partition(">")
                for phrase in self._forms(text.strip(), language):
                    if phrase not in taken or (verb.english,) not in self.phrases("things"):
                        self._add(phrase, VerbPhrase(command, language, kind, brings.strip()))
        for spelling in sorted(verb.spellings):
            language = ENGLISH if spelling.removesuffix("s") in verb.english else PORTUGUESE
            forms = self._forms(spelling + "~" * (len(spelling) > 2), language)
            for phrase in (*forms, tuple(spelling.split("-"))):
                self._add(phrase, VerbPhrase(command, language, "done"))

    def _add(self, phrase: Phrase, meaning: VerbPhrase) -> None:
        if all(known.command is not meaning.command for known in self.verbs.setdefault(phrase, [])):
            self.verbs[phrase].append(meaning)

    def _forms(self, text: str, language: str) -> Iterator[Phrase]:
        words = simple(text).split()
        yield tuple(word.removesuffix("~") for word in words)
        for at, word in enumerate(words):
            endings = self._endings("endings", language) if word.endswith("~") else ()
            for ending, others in endings:
                if word[:-1].endswith(ending):
                    stem = word[:-1].removesuffix(ending)
                    forms = (simple(stem + other) for other in others)
                    yield from ((*words[:at], it, *words[at + 1 :]) for it in forms if len(it) > 2)
                    break

    def _endings(self, key: str, language: str) -> Iterator[tuple[str, list[str]]]:
        """Each is written `-ar > -a -am`."""
        for spoken_in, rule in self._texts[key]:
            if spoken_in == language:
                ending, _, *others = (word.removeprefix("-") for word in rule.split())
                yield ending, others


words_of = cache(Words)
