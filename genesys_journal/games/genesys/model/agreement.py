"""How a sentence speaks of a descriptor: whose it is, and its level.

In Portuguese a level agrees with its descriptor: Direção Boa, Reflexos Medíocres.
"""

import re
from typing import NamedTuple

from genesys_journal.core import Handle, Message, Part, Voice, simple
from .levels import FORMS, Level
from .state import GenesysState

_FEMININE_ENDING = re.compile(r"(a|[csz]ao|[csz]oe|idao|dade|tude|ge[mn]|ez|ice|ise|ose)$")
_FEMININE = re.compile(
    r"saude|fe|sorte|vontade|arte|mente|voz|luz|dor|pele|rede|fome|sede|lei|moral|estirpe|religiao|nave|ponte"
    r"|parede|torre|chave|mao|paixao|opiniao|fraude|morte|classe|base|fonte|corrente|raiz|paz|cor"
)
_MASCULINE = re.compile(
    r"carisma|clima|sistema|idioma|mapa|dia|enigma|mana|coracao|trauma|xadrez|drama|karma"
)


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
    noun = simple(name).split()[0]
    looks_plural = noun.endswith(("as", "os", "es", "ns", "ais", "eis", "ois"))
    singular = noun[:-1] if looks_plural else noun
    feminine = _FEMININE.fullmatch(singular) or (
        _FEMININE_ENDING.search(singular) and not _MASCULINE.fullmatch(singular)
    )
    plural = typed == "p" or (looks_plural and typed != "s")
    return ("f" if feminine else "m") + ("p" if plural else "")


def of_whom(part: Part, subject: Handle) -> Part | Message:
    """A part's name, with its owner's unless the sentence is about that owner anyway."""
    return part if part.owner == subject else Message("genesys.event.owned", part=part)
