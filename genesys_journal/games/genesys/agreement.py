"""In Portuguese a level agrees with its descriptor: Direção Boa, Reflexos Medíocres."""

from __future__ import annotations

from typing import NamedTuple

from genesys_journal.games.genesys.levels import FORMS, Level
from genesys_journal.games.genesys.state import GenesysState
from genesys_journal.language import Voice
from genesys_journal.names import Part, fold

_FEMININE_ENDINGS = (
    "a",
    "cao",
    "coe",
    "sao",
    "soe",
    "zao",
    "idao",
    "dade",
    "tude",
    "gem",
    "gen",
    "ez",
    "ice",
)
_FEMININE = {"saude", "fe", "sorte", "vontade", "arte", "mente", "voz", "luz", "dor", "pele", "rede", "fome"}
_MASCULINE = {"carisma", "clima", "sistema", "idioma", "mapa", "dia", "enigma", "mana", "coracao", "trauma"}


class Rated(NamedTuple):
    """A level said of a descriptor."""

    level: Level
    part: Part

    def spoken(self, voice: Voice, style: str) -> str:
        state = voice.state
        descriptor = state.descriptor(self.part) if isinstance(state, GenesysState) else None
        form = form_of(descriptor.name, descriptor.form) if descriptor else form_of(self.part.name, "")
        return self.level.spoken(voice, form)


def form_of(name: str, typed: str) -> str:
    """What the table's own adjective told, completed by a guess from the name's first word."""
    if typed in FORMS:
        return typed
    noun = fold(name).split()[0]
    looks_plural = noun.endswith(("as", "os", "es", "ns"))
    singular = noun[:-1] if looks_plural else noun
    feminine = singular in _FEMININE or (singular.endswith(_FEMININE_ENDINGS) and singular not in _MASCULINE)
    plural = typed == "p" or (looks_plural and typed != "s")
    return ("f" if feminine else "m") + ("p" if plural else "")
