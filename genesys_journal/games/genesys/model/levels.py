"""The ladder: eleven levels in each of seven Scales, and their names in both languages."""

import tomllib
from collections.abc import Mapping
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple

from genesys_journal.core import ENGLISH, PORTUGUESE, Frozen, Json, Voice, simple

INSIGNIFICANT, SMALL, MEDIOCRE, GREAT, LEGENDARY = 0, 2, 4, 8, 10
TRIVIAL, ORDINARY, EXTRAORDINARY = 0, 1, 2

FORMS = ("m", "f", "mp", "fp")
_WORDS = tomllib.loads(Path(__file__).with_name("ladder.toml").read_text(encoding="utf-8"))
_LADDER: list[list[str]] = _WORDS["levels"]
PLAIN_NAMES = tuple(map(tuple, _WORDS["scales"]))
FEMININE, MASCULINE = (_WORDS["nouns"][gender].split() for gender in ("feminine", "masculine"))
SCALES = len(PLAIN_NAMES[0])
SETTINGS = {tuple(titles.split("/")): tuple(names) for titles, names in _WORDS["settings"].items()}
"""By Portuguese and English title. A setting with fewer than seven names keeps the plain ones above."""


class Level(Frozen, order=True):
    """Levels compare by Scale first."""

    scale: int
    rank: int

    def shifted(self, by: int) -> "Level":
        """Nothing but a source in another Scale crosses from one Scale to the next."""
        return Level(self.scale, max(INSIGNIFICANT, min(LEGENDARY, self.rank + by)))

    @property
    def mirror(self) -> "Level":
        scale = {TRIVIAL: EXTRAORDINARY, ORDINARY: ORDINARY}.get(self.scale, TRIVIAL)
        return Level(scale, LEGENDARY - self.rank)

    @property
    def height(self) -> int:
        """Its place with the Scales stacked: Insignificante is one step above Lendário of the Scale below."""
        return self.scale * (LEGENDARY + 1) + self.rank

    def spoken(self, voice: Voice, style: str) -> str:
        word = adjective(self.rank, voice.language, style)
        return word if self.scale == ORDINARY else f"{word} ({voice.text(ScaleName(self.scale))})"


class ScaleName(NamedTuple):
    scale: int

    def spoken(self, voice: Voice, style: str) -> str:
        return scale_name(self.scale, voice.language, voice.state.contract if voice.state else {})


def ordinary(rank: int) -> Level:
    return Level(ORDINARY, rank)


def adjective(rank: int, language: str, form: str = "") -> str:
    return _LADDER[rank][1 + FORMS.index(form or "m") if language == PORTUGUESE else 0]


def _spellings() -> dict[str, tuple[int, str]]:
    found = {}
    for rank, (english, *portuguese) in enumerate(_LADDER):
        for form, word in zip(FORMS, portuguese, strict=True):
            tells_gender = portuguese[0] != portuguese[1]
            found[simple(word)] = rank, form if tells_gender else form[1:] or "s"
        found[simple(english)] = rank, ""
    return found


ADJECTIVES = _spellings()
"""For each simple spelling: its rank, and what it tells of its noun (a form, `s`, `p` or nothing)."""
SINGULARS = [word for words in _LADDER for word in dict.fromkeys(words[:3])]
"""What is offered for a misspelt level."""


def scale_name(scale: int, language: str, contract: Mapping[str, str]) -> str:
    chosen = contract["scales"].split("\n") if contract.get("scales") else []
    return chosen[scale] if scale < len(chosen) else PLAIN_NAMES[language != PORTUGUESE][scale]


def inflections(adjective: str) -> set[str]:
    """A Portuguese adjective in both genders and numbers, in simple spelling."""
    word = simple(adjective)
    if word.endswith(("a", "o")) and " " not in word:
        return {word[:-1] + ending for ending in ("a", "o", "as", "os")}
    endings = {"l": word[:-1] + "is", "m": word[:-1] + "ns", "r": word + "es"}
    return {word, endings.get(word[-1], word + "s")}


@lru_cache(maxsize=16)
def scale_words(chosen: str) -> Mapping[str, int]:
    """The Scale that each simple spelling names, given the Contrato's own names, one to a line."""
    words = {word: scale for name, scale in _WORDS["also_read"].items() for word in inflections(name)}
    for names in (*SETTINGS.values(), chosen.splitlines(), *PLAIN_NAMES):
        words.update({word: scale for scale, name in enumerate(names) for word in inflections(name)})
    return words


def level_data(level: Level) -> Json:
    scale = scale_name(level.scale, ENGLISH, {})
    return {"level": adjective(level.rank, ENGLISH), "rank": level.rank, "scale": scale}
