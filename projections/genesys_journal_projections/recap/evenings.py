"""The story before it has a language: evenings, their scenes, and the beats that stand in them."""

from __future__ import annotations

from dataclasses import dataclass, field

from genesys_journal.beats import Beat
from genesys_journal.names import Handle
from genesys_journal.state import Session, Thread


@dataclass(eq=False, slots=True)
class Line:
    """A beat in its place."""

    beat: Beat
    order: int
    entries: tuple[str, ...]
    about: frozenset[str] = frozenset()
    """The ids of the characters that it concerns, itself or through what they hold."""
    sets_the_scene: bool = False
    is_starred: bool = False
    never_happened: bool = False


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
