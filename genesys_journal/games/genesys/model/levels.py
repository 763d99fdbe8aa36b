"""The ladder: eleven levels in each of seven Scales, and the adjectives that name them."""

from __future__ import annotations

from dataclasses import dataclass
from typing import NamedTuple

from genesys_journal.games.genesys.model.scales import EXTRAORDINARY, ORDINARY, TRIVIAL, scale_name
from genesys_journal.language import PORTUGUESE, Voice
from genesys_journal.model.names import fold

INSIGNIFICANT, SMALL, MEDIOCRE, GREAT, LEGENDARY = 0, 2, 4, 8, 10

FORMS = ("m", "f", "mp", "fp")
_LADDER = (
    ("Insignificant", "Insignificante", "Insignificante", "Insignificantes", "Insignificantes"),
    ("Ridiculous", "Ridículo", "Ridícula", "Ridículos", "Ridículas"),
    ("Small", "Pequeno", "Pequena", "Pequenos", "Pequenas"),
    ("Poor", "Ruim", "Ruim", "Ruins", "Ruins"),
    ("Mediocre", "Medíocre", "Medíocre", "Medíocres", "Medíocres"),
    ("Fair", "Razoável", "Razoável", "Razoáveis", "Razoáveis"),
    ("Decent", "Decente", "Decente", "Decentes", "Decentes"),
    ("Good", "Bom", "Boa", "Bons", "Boas"),
    ("Great", "Grande", "Grande", "Grandes", "Grandes"),
    ("Exceptional", "Excepcional", "Excepcional", "Excepcionais", "Excepcionais"),
    ("Legendary", "Lendário", "Lendária", "Lendários", "Lendárias"),
)


@dataclass(frozen=True, slots=True, order=True)
class Level:
    """Levels compare by Scale first."""

    scale: int
    rank: int

    def shifted(self, by: int) -> Level:
        """Nothing but a source in another Scale crosses from one Scale to the next."""
        return Level(self.scale, max(INSIGNIFICANT, min(LEGENDARY, self.rank + by)))

    @property
    def mirror(self) -> Level:
        scale = {TRIVIAL: EXTRAORDINARY, ORDINARY: ORDINARY}.get(self.scale, TRIVIAL)
        return Level(scale, LEGENDARY - self.rank)

    @property
    def height(self) -> int:
        """Its place with the Scales stacked: Insignificante is one step above Lendário of the Scale below."""
        return self.scale * (LEGENDARY + 1) + self.rank

    def spoken(self, voice: Voice, style: str) -> str:
        word = adjective(self.rank, voice.language, style)
        return word if self.scale == ORDINARY else f"{word} ({ScaleName(self.scale).spoken(voice, '')})"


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
            found[fold(word)] = rank, form if tells_gender else form[1:] or "s"
        found[fold(english)] = rank, ""
    return found


ADJECTIVES = _spellings()
"""For each folded spelling: its rank, and what it tells of its noun (a form, `s`, `p` or nothing)."""
SINGULARS = [word for words in _LADDER for word in dict.fromkeys(words[:3])]
"""What is offered for a misspelt level."""
