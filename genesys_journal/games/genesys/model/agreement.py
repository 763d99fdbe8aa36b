"""How a sentence speaks of a descriptor: whose it is, and its level.

In Portuguese a level agrees with its descriptor: Direção Boa, Reflexos Medíocres.
"""

import re
from typing import NamedTuple

from genesys_journal.core import Handle, Message, Part, Voice, simple
from .levels import FEMININE, FORMS, MASCULINE, Level
from .state import GenesysState

_FEMININE_ENDING = re.compile(r"(a|[csz]ao|[csz]oe|idao|dade|tude|ge[mn]|ez|ice|ise|ose)$")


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
    feminine = singular in FEMININE or (_FEMININE_ENDING.search(singular) and singular not in MASCULINE)
    plural = typed == "p" or (looks_plural and typed != "s")
    return ("f" if feminine else "m") + ("p" if plural else "")


def of_whom(part: Part, subject: Handle) -> Part | Message:
    """A part's name, with its owner's unless the sentence is about that owner anyway."""
    return part if part.owner == subject else Message("genesys.event.owned", part=part)
