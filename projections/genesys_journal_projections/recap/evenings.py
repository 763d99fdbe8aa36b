"""The story before it has a language: evenings, their scenes, and the beats that stand in them."""

from __future__ import annotations

import re
from dataclasses import dataclass, field

from genesys_journal import Handle, Session, Step
from genesys_journal.model.names import fold
from genesys_journal.model.state import Thread
from genesys_journal.rules.beats import Beat


@dataclass(eq=False, slots=True)
class Line:
    """A beat in its place."""

    beat: Beat
    order: int
    entries: tuple[str, ...]
    about: frozenset[str] = frozenset()
    """The ids of the characters that it concerns, itself or through what they hold."""
    cause: Line | None = None
    """The deed that it comes of, in the same scene."""
    sets_the_scene: bool = False
    is_starred: bool = False
    never_happened: bool = False
    is_chat: bool = False

    def concerns(self, id: str, *names: str) -> bool:
        """Whether it is about a character, or names it in the table's own words."""
        texts = (value for value in self.beat.message.params.values() if isinstance(value, str))
        return id in self.about or any(is_named_in(text, *names) for text in texts)


@dataclass(eq=False, slots=True)
class Scene:
    title: str
    lines: list[Line] = field(default_factory=list)


@dataclass(eq=False, slots=True)
class Evening:
    """A session, or what was recorded between two of them."""

    session: Session | None
    scenes: list[Scene] = field(default_factory=list)
    cast: dict[Handle, str] = field(default_factory=dict)
    """The players' characters that took part, each with the first entry in which it did."""
    away: dict[Handle, str] = field(default_factory=dict)
    resolved: list[Line] = field(default_factory=list)
    growth: list[Line] = field(default_factory=list)
    left_open: list[Thread] = field(default_factory=list)
    """When it ended, whichever evening had opened them."""


def characters_in(beat: Beat, step: Step) -> frozenset[str]:
    handles = [named for named in beat.mentions() if isinstance(named, Handle)]
    found = (step.after.character_of(handle) or step.before.character_of(handle) for handle in handles)
    return frozenset(character.id for character in found if character)


def is_named_in(text: str, *names: str) -> bool:
    return any(re.search(rf"(?<!\w){re.escape(fold(name))}(?!\w)", fold(text)) for name in names)
