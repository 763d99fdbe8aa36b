"""The seven Scales, and their names in the book's eleven settings or in a group's own."""

from __future__ import annotations

from collections.abc import Mapping
from functools import lru_cache

from genesys_journal.language import PORTUGUESE
from genesys_journal.model.names import fold

TRIVIAL, ORDINARY, EXTRAORDINARY = 0, 1, 2

_PORTUGUESE = "Trivial, Ordinária, Extraordinária, Extrema, Absurda, Inconcebível, Inqualificável"
_ENGLISH = "Trivial, Ordinary, Extraordinary, Extreme, Absurd, Inconceivable, Unqualifiable"
_SETTINGS = {
    "Alta Fantasia/High Fantasy": "Inferior, Comum, Heroica, Épica, Divina, Arquidivina, Infinita",
    "Fantasia Oriental/Eastern Fantasy": "Subumana, Humana, Heroica, Asúrica, Dévica, Arhática, Búdica",
    "Misticismo/Mysticism": "Trivial, Humana, Supra-humana, Antinatural, Milagrosa, Transcendente",
    "Super-heróis/Superheroes": "Infra-humana, Humana, Meta-humana, Titânica, Divina, Cósmica, Extracósmica",
    "Fantasia Urbana/Urban Fantasy": "Subumana, Humana, Inumana, Antinatural, Mítica, Inconcebível",
    "Mitologia/Mythology": "Subumana, Humana, Heroica, Semidivina, Divina, Sobredivina",
    "Anime/Anime": "Chibi, Ningen, Sugoi, Kyodai, Kami, Chōjin, Mugen",
    "Ficção Transumanista/Transhumanist Fiction": (
        "Infra-humana, Humana, Transumana, Pós-humana, Divina, Transdivina, Pós-divina"
    ),
    "Cartoon/Cartoon": "Miúda, Sem graça, Exagerada, Insana, Trapacenta",
    "Contemporâneo/Contemporary": "Trivial, Acessível, Elevada, Extrema, Inalcançável, Inconcebível",
    "Horror Arcano/Arcane Horror": "Subnormal, Normal, Anormal, Chocante, Incompreensível",
}
_AS_THE_BOOK_SPELLS = {"Inalcansável": 4}

PLAIN_NAMES = tuple(_PORTUGUESE.split(", ")), tuple(_ENGLISH.split(", "))
SCALES = len(PLAIN_NAMES[0])
SETTINGS = {tuple(titles.split("/")): tuple(names.split(", ")) for titles, names in _SETTINGS.items()}
"""By Portuguese and English title. A setting with fewer than seven names keeps the plain ones above."""


def scale_name(scale: int, language: str, contract: Mapping[str, str]) -> str:
    chosen = contract["scales"].split("\n") if contract.get("scales") else []
    return chosen[scale] if scale < len(chosen) else PLAIN_NAMES[language != PORTUGUESE][scale]


def scale_words(contract: Mapping[str, str]) -> Mapping[str, int]:
    """Every folded spelling that names a Scale."""
    return _scale_words(contract.get("scales", ""))


def inflections(adjective: str) -> set[str]:
    """A Portuguese adjective in both genders and numbers, folded."""
    word = fold(adjective)
    if word.endswith(("a", "o")) and " " not in word:
        return {word[:-1] + ending for ending in ("a", "o", "as", "os")}
    endings = {"l": word[:-1] + "is", "m": word[:-1] + "ns", "r": word + "es"}
    return {word, endings.get(word[-1], word + "s")}


@lru_cache(maxsize=16)
def _scale_words(chosen: str) -> dict[str, int]:
    words = {word: scale for name, scale in _AS_THE_BOOK_SPELLS.items() for word in inflections(name)}
    for names in (*SETTINGS.values(), chosen.splitlines(), *PLAIN_NAMES):
        words.update({word: scale for scale, name in enumerate(names) for word in inflections(name)})
    return words
