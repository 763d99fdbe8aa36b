"""The story before it is put into words: sessions, their scenes, and one character's part in them."""

from __future__ import annotations

import re
from dataclasses import dataclass, field

from genesys_journal import Handle, JournalError, Moment, Session, Step
from genesys_journal.core import Owner, Thread, matching, nearest, simple
from genesys_journal_projections.common import Beat


@dataclass(eq=False, slots=True)
class Item:
    """A beat with its place in the story, and the entries that it comes from."""

    beat: Beat
    order: int
    entries: tuple[str, ...]
    about: frozenset[str] = frozenset()
    """The ids of the characters that it concerns, itself or through what they hold."""
    cause: Item | None = None
    """What caused it, if that is in the same scene."""
    sets_the_scene: bool = False
    """It is its scene's first note."""
    is_starred: bool = False
    never_happened: bool = False
    is_chat: bool = False

    def concerns(self, id: str, *names: str) -> bool:
        """Whether it is about a character, or names it in the table's own words."""
        texts = (value for value in self.beat.message.params.values() if isinstance(value, str))
        return id in self.about or any(_is_named_in(text, *names) for text in texts)


@dataclass(eq=False, slots=True)
class SceneStory:
    title: str
    items: list[Item] = field(default_factory=list)


@dataclass(eq=False, slots=True)
class SessionStory:
    """A session, or what was recorded between two of them."""

    session: Session | None
    scenes: list[SceneStory] = field(default_factory=list)
    cast: dict[Handle, str] = field(default_factory=dict)
    """The players' characters that took part, each with the first entry in which it did."""
    away: dict[Handle, str] = field(default_factory=dict)
    resolved: list[Item] = field(default_factory=list)
    growth: list[Item] = field(default_factory=list)
    left_open: list[Thread] = field(default_factory=list)
    """The threads that were open when it ended, whichever session had opened them."""

    def part_of(self, who: Owner) -> SessionStory:
        """What concerns one character, with the first note of each of those scenes."""
        names = (who.name, *who.aliases)
        part = SessionStory(self.session)
        for scene in self.scenes:
            if own := {item for item in scene.items if item.concerns(who.id, *names)}:
                items = [item for item in scene.items if item.sets_the_scene or item in own]
                part.scenes.append(SceneStory(scene.title, items))
        part.resolved = [item for item in self.resolved if item.concerns(who.id, *names)]
        part.growth = [item for item in self.growth if item.concerns(who.id, *names)]
        part.left_open = [thread for thread in self.left_open if _is_named_in(thread.name, *names)]
        return part


def characters_in(beat: Beat, step: Step) -> frozenset[str]:
    handles = [named for named in beat.mentions() if isinstance(named, Handle)]
    found = (step.after.character_of(handle) or step.before.character_of(handle) for handle in handles)
    return frozenset(character.id for character in found if character)


def _is_named_in(text: str, *names: str) -> bool:
    return any(re.search(rf"(?<!\w){re.escape(simple(name))}(?!\w)", simple(text)) for name in names)


def find_character(moment: Moment, typed: str) -> Owner:
    characters = [owner for owner in moment.state.owners.values() if owner.is_character]
    found = matching(typed, characters)
    if not found:
        owners = dict(moment.state.owners)
        for step in moment.steps():
            if len(step.after.owners) < len(step.before.owners):
                owners = dict(step.before.owners) | owners
        characters = [owner for owner in owners.values() if owner.is_character]
        found = matching(typed, characters)
    if len(found) > 1:
        raise JournalError("recap.error.ambiguous", typed=typed, names=[owner.name for owner in found])
    if not found:
        suggestion = nearest(typed, [owner.name for owner in characters])
        raise JournalError("recap.error.unknown", typed=typed, nearest=suggestion)
    return found[0]
