"""The story before it has a language, and what later entries, such as a star or a veto, make of it."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field, replace
from heapq import nlargest
from itertools import groupby
from operator import attrgetter
from typing import Literal, NamedTuple

from genesys_journal import Handle, JournalError, Message, Moment, Session
from genesys_journal.core import Owner, Thread
from genesys_journal.core.names import maker_of, matching, nearest, simple
from genesys_journal.games.common import FALLEN, ContestStep, Narrated, Quoted
from genesys_journal.games.common.cast import the_one
from genesys_journal.games.common.story import Reworded, Starred
from genesys_journal.journal.recording.reveal import EntryRevealed, OwnerRevealed
from genesys_journal_projections.common import Beat, Weight, named_in
from .common_beats import BARE_ENTRANCE, NOTE
from .happenings import Happening, typed_in

NEARBY = 15
CHAT_HIGHLIGHTS = 5

PassageKind = Literal["cast", "scene", "resolved", "open", "growth", "more"]


class Scene(NamedTuple):
    order: int = 0
    title: str = ""


@dataclass(eq=False, slots=True)
class Item:
    """A beat with its place in the story, and the entries that it comes from."""

    beat: Beat
    order: int
    entries: tuple[str, ...]
    scene: Scene
    kind: PassageKind = "scene"
    """Whether it is told in its scene, or in one of the lists that end a chapter."""
    cause: "Item | None" = None
    """What caused it, if that is in the same scene."""
    sets_the_scene: bool = False
    """It is its scene's first note."""
    is_starred: bool = False
    never_happened: bool = False
    is_chat: bool = False
    answered_in: str = ""
    """For a thread's answer, the entry that gave it."""

    @property
    def source(self) -> str:
        """The entry by which the Mesa rewords it."""
        return self.answered_in or self.entries[0]

    def concerns(self, id: str, *names: str) -> bool:
        """Whether it is about a character, or names it in the table's own words."""
        return id in self.beat.about or any(_is_named_in(it, *names) for it in typed_in(self.beat.message))


def of_kind(kind: PassageKind, items: Iterable[Item]) -> list[Item]:
    return [item for item in items if item.kind == kind]


def by_scene(items: Iterable[Item]) -> Iterator[tuple[Scene, list[Item]]]:
    scenes = groupby(sorted(of_kind("scene", items), key=attrgetter("scene")), attrgetter("scene"))
    return ((scene, list(its_items)) for scene, its_items in scenes)


@dataclass(eq=False, slots=True)
class SessionStory:
    """A session, or what was recorded between two of them."""

    session: Session | None
    first_entry: str = ""
    rewordings: Mapping[str, tuple[str, str]] = field(default_factory=dict)
    """For the entries that the Mesa has reworded: the rewording's number, and its text."""
    notes: Mapping[str, tuple[str, ...]] | None = None
    """Every note and quotation by entry, if the whole campaign was gathered. It saves reading them again."""
    items: list[Item] = field(default_factory=list)
    last_scene: Scene = field(default_factory=Scene)
    cast: dict[Handle, str] = field(default_factory=dict)
    """The players' characters that took part, each with the first entry in which it did."""
    away: dict[Handle, str] = field(default_factory=dict)
    """The players who missed it. One who only left early did not."""
    left_open: list[Thread] = field(default_factory=list)
    """The threads that were open when it ended, whichever session had opened them."""
    texts: list[str] = field(default_factory=list)
    """What the table typed, from which the recap learns how it speaks of names."""

    def usage(self, moment: Moment) -> list[str]:
        """Its own texts, and those from just after an older character that it names came in."""
        if not self.first_entry:
            return self.texts
        start, owners = moment.place_of(self.first_entry), moment.state.owners
        named = {key for item in of_kind("scene", self.items) for key in item.beat.about if key in owners}
        entered = (moment.place_of(maker_of(key)) for key in named if not owners[key].keeper)
        places = {at for first in entered for at in range(max(first - NEARBY, 1), min(first + NEARBY, start))}
        if self.notes is not None:
            notes = (text for at in sorted(places) for text in self.notes.get(moment.number_at(at), ()))
            return [*self.texts, *notes]
        events = (event for at in sorted(places) for event in moment.events_at(at))
        return [*self.texts, *(it.text for it in events if isinstance(it, Narrated | Quoted))]

    def questions(self) -> list[Item]:
        asked = ((it.id, self.rewordings.get(it.id, ("", it.name))[1]) for it in self.left_open)
        return [
            Item(Beat(Message(NOTE, text=text), Weight.LASTING), order, (entry,), self.last_scene, "open")
            for order, (entry, text) in enumerate(asked)
            if text
        ]

    def part_of(self, who: Owner) -> "SessionStory":
        """What concerns one character, with the first note of each of those scenes."""
        names = (who.name, *who.aliases)
        own = {item for item in self.items if item.concerns(who.id, *names)}
        scenes = {item.scene for item in of_kind("scene", own)}
        items = [item for item in self.items if item in own or (item.sets_the_scene and item.scene in scenes)]
        asked = [thread for thread in self.left_open if _is_named_in(thread.name, *names)]
        return replace(self, first_entry="", items=items, cast={}, away={}, left_open=asked)


def _is_named_in(text: str, *names: str) -> bool:
    return any(re.search(rf"(?<!\w){re.escape(simple(name))}(?!\w)", simple(text)) for name in names)


def find_character(moment: Moment, typed: str) -> Owner:
    """Among those who are in the game, or else those who ever were."""
    characters = {it.id: it for it in moment.state.owners.values() if it.is_character}
    if not matching(typed, characters.values()):
        for step in moment.steps():
            if len(step.after.owners) < len(step.before.owners):
                characters = {it.id: it for it in step.before.owners.values() if it.is_character} | characters
    if found := matching(typed, characters.values()):
        return the_one(typed, found, moment.state)
    suggestion = nearest(typed, [it.name for it in characters.values()])
    raise JournalError("recap.error.unknown", typed=typed, nearest=suggestion)


class LaterEntries:
    def __init__(self, items_of: Mapping[str, list[Item]]) -> None:
        self.items_of = items_of
        self.places: dict[str, tuple[SessionStory, Scene, int, tuple[str, ...]]] = {}
        """Each entry's story, scene, order and characters, in case a star brings it into the story."""
        self.stars: defaultdict[str, list[tuple[str, str]]] = defaultdict(list)
        """For each starred entry, its stars' numbers and texts."""
        self.contests: dict[str, str] = {}
        """For each step of a contest, its creation."""
        self.struck: set[str] = set()
        """Entries that are left out: void creations, and secrets that a `reveal` tells instead."""
        self.void: set[str] = set()
        """Creations that were overruled, vetoed or withdrawn, or whose contest is unanswered."""
        self.rewordings: dict[str, tuple[str, str]] = {}
        self.amended_rolls: dict[str, tuple[tuple[int, bool], ...]] = {}

    def take(self, it: Happening) -> None:
        if it.amended:
            self.amended_rolls[it.entry] = it.amended
        for event in it.events:
            match event:
                case Starred():
                    self.stars[self.contests.get(event.entry, event.entry)].append((it.entry, event.text))
                case ContestStep():
                    self.contests[it.entry] = event.creation
                    is_void = event.status in (*FALLEN, "contested")
                    (self.void.add if is_void else self.void.discard)(event.creation)
                case EntryRevealed():
                    self.struck.add(event.entry)
                case OwnerRevealed() if event.was != event.owner:
                    self.struck.add(maker_of(event.was.id))
                case Reworded():
                    self.rewordings |= dict.fromkeys(event.entries, (it.entry, event.text))

    def overturn(self, item: Item) -> None:
        """Its stars stay, without the words that told of the old outcome."""
        for entry in self.stars.keys() & item.entries:
            self.stars[entry] = [(number, "") for number, _ in self.stars[entry]]

    def settled(self, stories: list[SessionStory], moment: Moment) -> list[SessionStory]:
        """Leaves in the stories only the items that stand, each with its final weight."""
        self.struck |= self.void
        for roll, amended in self.amended_rolls.items():
            for index, (star, _) in enumerate(self.stars.get(roll, ())):
                # If its line is another since the star, the star's words may be false.
                starred_at = moment.as_recorded().place_of(star)
                if next((differs for place, differs in amended if place > starred_at), False):
                    self.stars[roll][index] = star, ""
        for entry in self.struck:
            for item in self.items_of.get(entry, ()):
                item.never_happened = True
        for entry, stars in self.stars.items():
            if entry in self.places and entry not in self.struck:
                self._star(entry, stars, moment)
        for story in stories:
            story.left_open = [thread for thread in story.left_open if thread.id not in self.struck]
            standing = self._standing(story.items)
            story.items = [item for _, items in by_scene(standing) for item in _settled_scene(items)]
            story.items += of_kind("resolved", standing) + of_kind("growth", standing)
            self._reword(story.items)
        return stories

    def _reword(self, items: list[Item]) -> None:
        """The Mesa's words stand where the first of the items that they replace did."""
        first: dict[str, Item] = {}
        for item in [it for it in items if it.source in self.rewordings]:
            number, text = self.rewordings[item.source]
            kept = first.setdefault(number, item)
            weight = max(item.beat.weight, kept.beat.weight, Weight.TURN)
            kept.beat = Beat(Message("recap.star", text=text), weight, about=kept.beat.about)
            kept.cause = None
            kept.entries = tuple(dict.fromkeys((*kept.entries, *item.entries, number)))
            if kept is not item or not text:
                items.remove(item)

    def _star(self, entry: str, stars: list[tuple[str, str]], moment: Moment) -> None:
        (story, scene, order, about), items = self.places[entry], self.items_of.get(entry, [])
        numbers, text = tuple(number for number, _ in stars), next((t for _, t in reversed(stars) if t), "")
        if text and not any(self._names_something_void(item.beat) for item in items):
            about = tuple(key for item in items for key in item.beat.about)
            beat = Beat(Message("recap.star", text=text), Weight.LASTING, about=about)
            story.items.append(Item(beat, order, (entry, *numbers), scene, is_starred=True))
            for item in items:
                if item.beat.weight < Weight.LASTING and not item.beat.follows:
                    item.beat = replace(item.beat, weight=Weight.ROUTINE)
        elif items:
            for item in items:
                item.entries, item.is_starred = item.entries + numbers, True
                _raise_weight(item, Weight.LASTING)
        else:
            beat = Beat(moment.events_at(moment.place_of(entry))[0].sentence(), Weight.LASTING, about=about)
            story.items.append(Item(beat, order, (entry, *numbers), scene, is_starred=True))

    def _standing(self, items: list[Item]) -> list[Item]:
        kept = [item for item in items if item.beat.weight and not item.never_happened]
        for item in kept:
            if any(maker_of(named.id) in self.void for named in named_in(item.beat.lead)):
                item.beat = replace(item.beat, lead=None)
        return [item for item in kept if not self._names_something_void(item.beat)]

    def _names_something_void(self, beat: Beat) -> bool:
        """Whether it names something that a void creation made. A fateful beat is told even so."""
        return beat.weight < Weight.FATEFUL and any(maker_of(n.id) in self.void for n in beat.mentions())


def _settled_scene(items: list[Item]) -> list[Item]:
    items = _by_cause([item for item in items if not _is_redundant(item, items)])
    if first := next((item for item in items if item.beat.message.key == NOTE), None):
        first.sets_the_scene = True
        _raise_weight(first, Weight.TURN)
    # A chat's longest messages go first into the short recap: greetings and pizza orders are brief.
    said = (item for item in items if item.is_chat and "text" in item.beat.message.params)
    for item in nlargest(CHAT_HIGHLIGHTS, said, key=lambda it: len(str(it.beat.message.params["text"]))):
        _raise_weight(item, Weight.TURN)
    return items


def _by_cause(items: list[Item]) -> list[Item]:
    """In order, each outcome right after its cause. `order` is set to match, for the short recap."""
    told = sorted(items, key=lambda item: ((item.cause or item).order, item.cause is not None, item.order))
    for item, order in zip(told, sorted(item.order for item in items), strict=True):
        item.order = order
    return told


def _is_redundant(item: Item, scene: list[Item]) -> bool:
    """A bare entrance is, if the scene speaks of the newcomer anyway."""
    if item.beat.message.key != BARE_ENTRANCE or item.is_starred:
        return False
    who = next(item.beat.mentions())
    return any(other is not item and other.concerns(who.id, who.name) for other in scene)


def _raise_weight(item: Item, weight: Weight) -> None:
    item.beat = replace(item.beat, weight=max(item.beat.weight, weight))
