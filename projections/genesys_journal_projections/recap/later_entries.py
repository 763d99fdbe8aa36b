"""What later entries make of the story: stars, creations that do not stand, and secrets since revealed."""

from collections import defaultdict
from collections.abc import Mapping
from dataclasses import replace

from genesys_journal import Message, Moment, Step
from genesys_journal.games.common import FALLEN, ContestStep, Starred
from genesys_journal.journal.recording.reveal import EntryRevealed, OwnerRevealed
from genesys_journal_projections.common import Beat, Weight, named_in

from .common_beats import BARE_ENTRANCE, NOTE, highlights
from .story import Item, Scene, SessionStory, characters_in


class LaterEntries:
    def __init__(self, lines_of: Mapping[str, list[Item]]) -> None:
        self.lines_of = lines_of
        self.places: dict[str, tuple[Scene, int]] = {}
        """Where each entry that a star may yet bring into the story would stand."""
        self.stars: defaultdict[str, list[tuple[str, str]]] = defaultdict(list)
        """For each starred entry, its stars' numbers and texts."""
        self.contests: dict[str, str] = {}
        """For each step of a contest, its creation."""
        self.struck: set[str] = set()
        """Entries that are not told where they stand: the unmade, and secrets since revealed."""
        self.unmade: set[str] = set()
        """Creations that fell, or whose contest is unanswered."""
        self.amended_rolls: list[Step] = []

    def take(self, step: Step) -> None:
        if step.superseded and any(event.verdict() is not None for event in step.events):
            self.amended_rolls.append(step)
        for event in step.events:
            match event:
                case Starred():
                    self.stars[self.contests.get(event.entry, event.entry)].append((step.number, event.text))
                case ContestStep():
                    self.contests[step.number] = event.creation
                    if event.status in (*FALLEN, "contested"):
                        self.unmade.add(event.creation)
                    else:
                        self.unmade.discard(event.creation)
                case EntryRevealed():
                    self.struck.add(event.entry)
                case OwnerRevealed() if event.was != event.owner:
                    self.struck.add(maker_of(event.was.id))

    def overturn(self, line: Item) -> None:
        """Its stars stay, without the words that told of the old outcome."""
        for entry in self.stars.keys() & line.entries:
            self.stars[entry] = [(number, "") for number, _ in self.stars[entry]]

    def settle(self, evenings: list[SessionStory], moment: Moment) -> None:
        """Leaves in the evenings only the lines that stand, each with its final weight."""
        self.struck |= self.unmade
        for step in self.amended_rolls:
            for index, (star, _) in enumerate(self.stars.get(step.number, ())):
                if _is_amended_since(star, step, moment):
                    self.stars[step.number][index] = star, ""
        for entry in self.struck:
            for line in self.lines_of.get(entry, ()):
                line.never_happened = True
        for entry, stars in self.stars.items():
            if entry in self.places and entry not in self.struck:
                self._star(entry, stars, moment)
        for evening in evenings:
            evening.growth = self._standing(evening.growth)
            evening.left_open = [thread for thread in evening.left_open if thread.id not in self.struck]
            for scene in evening.scenes:
                lines = self._standing(scene.lines)
                scene.lines = _by_cause([line for line in lines if not _goes_without_saying(line, lines)])
                if first := next((line for line in scene.lines if line.beat.message.key == NOTE), None):
                    first.sets_the_scene = True
                    _raise(first, Weight.TURN)
                for line in highlights(scene.lines):
                    _raise(line, Weight.TURN)

    def _star(self, entry: str, stars: list[tuple[str, str]], moment: Moment) -> None:
        (scene, order), lines = self.places[entry], self.lines_of.get(entry, [])
        numbers, text = tuple(number for number, _ in stars), next((t for _, t in reversed(stars) if t), "")
        if text and not any(self._rests_on_nothing(line.beat) for line in lines):
            about = frozenset[str]().union(*(line.about for line in lines))
            beat = Beat(Message("recap.star", text=text), Weight.LASTING)
            scene.lines.append(Item(beat, order, (entry, *numbers), about, is_starred=True))
            for line in lines:
                if line.beat.weight < Weight.LASTING and not line.beat.follows:
                    line.beat = replace(line.beat, weight=Weight.ROUTINE)
        elif lines:
            for line in lines:
                line.entries, line.is_starred = line.entries + numbers, True
                _raise(line, Weight.LASTING)
        else:
            step = next(moment.steps_from(entry))
            beat = Beat(step.events[0].sentence(), Weight.LASTING)
            scene.lines.append(
                Item(beat, order, (entry, *numbers), characters_in(beat, step), is_starred=True)
            )

    def _standing(self, lines: list[Item]) -> list[Item]:
        kept = [line for line in lines if line.beat.weight and not line.never_happened]
        if self.unmade:
            kept = [line for line in kept if not self._rests_on_nothing(line.beat)]
            for line in kept:
                if any(maker_of(named.id) in self.unmade for named in named_in(line.beat.lead)):
                    line.beat = replace(line.beat, lead=None)
        return kept

    def _rests_on_nothing(self, beat: Beat) -> bool:
        """Whether it names something of an unmade creation's. What lasts is told even so."""
        return beat.weight < Weight.FATEFUL and any(maker_of(n.id) in self.unmade for n in beat.mentions())


def _is_amended_since(star: str, step: Step, moment: Moment) -> bool:
    """Then the roll may have turned. The players' steps do not say how it went before."""
    since = (old for old in step.superseded if moment.place_of(old.undone_by) > moment.place_of(star))
    return next(since, step).line != step.line


def _by_cause(lines: list[Item]) -> list[Item]:
    """In order, each outcome right after its deed. They are numbered again, so that any selection is too."""
    told = sorted(lines, key=lambda line: ((line.cause or line).order, line.cause is not None, line.order))
    standing = set(lines)
    for line, order in zip(told, sorted(line.order for line in lines), strict=True):
        line.order = order
        if line.cause not in standing:
            line.cause = None
    return told


def _goes_without_saying(line: Item, scene: list[Item]) -> bool:
    """A bare entrance does, if the scene speaks of the newcomer anyway."""
    if line.beat.message.key != BARE_ENTRANCE or line.is_starred:
        return False
    who = next(line.beat.mentions())
    return any(other is not line and other.concerns(who.id, who.name) for other in scene)


def _raise(line: Item, weight: Weight) -> None:
    line.beat = replace(line.beat, weight=max(line.beat.weight, weight))


def maker_of(id: str) -> str:
    """The number of the entry that made the thing."""
    return id.partition(".")[0]
