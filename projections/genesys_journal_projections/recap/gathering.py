"""One pass over the steps, which keeps what happened and lets later entries have their say on it."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace
from itertools import count

from genesys_journal import Moment, Step
from genesys_journal.language import Message
from genesys_journal.model.names import Handle, is_secret
from genesys_journal.model.state import State
from genesys_journal.recording.reveal import EntryRevealed, OwnerRevealed
from genesys_journal.rules.beats import Beat, Revision, Weight, named_in
from genesys_journal.table.cast import OwnerEntered, Renamed
from genesys_journal.table.chatter import SpeakerNamed, posted
from genesys_journal.table.imports import ImportFramed
from genesys_journal.table.ledger import FALLEN, ContestStep
from genesys_journal.table.players import PlayerLeft, PlayerReturned
from genesys_journal.table.story import SceneStarted, Starred, TalkedOffGame
from genesys_journal.table.threads import ThreadResolved
from genesys_journal_projections.recap.chat_beats import chat_beats, highlights
from genesys_journal_projections.recap.evenings import Evening, Line, Scene
from genesys_journal_projections.recap.table_beats import BARE_ENTRANCE, NOTE, table_beats


def gather(moment: Moment, sessions: range | None) -> list[Evening]:
    story = _Story(moment.state)
    for step in moment.steps() if sessions is None else _steps_bearing_on(moment, sessions, story):
        if step.events and not step.is_correction:
            # What lies between two sessions is wanted only if the second is.
            is_wanted = sessions is None or (step.session or step.after.sessions + 1) in sessions
            story.take(step, is_wanted=is_wanted)
    return story.finish(moment)


def _steps_bearing_on(moment: Moment, sessions: range, story: _Story) -> Iterator[Step]:
    """The sessions' own, then those that come back to the story, as a star or a veto may weeks later."""
    if not (first := moment.places_in(sessions.start)):
        return
    place, last = first.start, (moment.places_in(sessions[-1]) or range(moment.length + 1))[-1]
    steps, later = moment.steps_after(place - 1), set[int]()
    while True:
        yield (step := next(steps))
        if step.session is None and story.evenings and story.evenings[-1].session is None:
            last = moment.length  # What was told between two sessions may be revised between any others.
        later.update(at for matter in story.matters(step) for at in moment.places_recalling(matter))
        later = {at for at in later if at > place}
        if place < last or place + 1 in later:
            place += 1
        elif later:
            place = min(later)
            steps = moment.steps_after(place - 1)
        else:
            return


class _Story:
    def __init__(self, today: State) -> None:
        self.today = today
        self.evenings: list[Evening] = []
        self.order = count()
        self.places: dict[str, tuple[Scene, int]] = {}
        """Where each entry that a star may yet bring into the story would stand."""
        self.lines_of: defaultdict[str, list[Line]] = defaultdict(list)
        self.keyed: dict[str, Line] = {}
        self.stars: defaultdict[str, list[tuple[str, str]]] = defaultdict(list)
        """For each starred entry, its stars' numbers and texts."""
        self.contests: dict[str, str] = {}
        """For each step of a contest, its creation."""
        self.struck: set[str] = set()
        """Entries that are not told where they stand: fallen creations, and secrets since revealed."""
        self.unmade: set[str] = set()
        self.newcomers: set[str] = set()

    def take(self, step: Step, *, is_wanted: bool) -> None:
        if isinstance(step.events[0], ImportFramed | SpeakerNamed):
            return
        told = list(step.after.game.beats(step))
        if is_wanted:
            self._place(step)
            told = [*table_beats(step, self.newcomers), *chat_beats(step, self.today), *told]
            self._note_who_is_there(step, told)
        for beat in told:
            if isinstance(beat, Revision):
                if beat.key in self.keyed:
                    self._revise(beat, step)
                elif beat.otherwise and is_wanted:
                    self._add(beat.otherwise, step)
            elif is_wanted:
                self._add(beat, step)
            else:
                self.keyed.pop(beat.key or "", None)
        self._look_back(step)

    def matters(self, step: Step) -> set[str]:
        """What a later entry would have to recall, to change what this step brought to the story."""
        beats = [line.beat for line in self.lines_of.get(step.number, ())]
        named = [thing for beat in beats for thing in (*beat.mentions(), *named_in(beat.lead))]
        threads = self.evenings[-1].left_open if self.evenings else ()
        return {
            step.number,
            *(matter for event in step.events for matter in event.leaves_open()),
            *(_maker(thing.id) for thing in named),
            *(thread.id for thread in threads if is_secret(thread.id)),
        }

    def finish(self, moment: Moment) -> list[Evening]:
        for entry in self.struck:
            for line in self.lines_of.get(entry, ()):
                line.never_happened = True
        for entry, stars in self.stars.items():
            if entry in self.places and entry not in self.struck:
                self._star(entry, stars, moment)
        for evening in self.evenings:
            evening.growth = self._standing(evening.growth)
            evening.left_open = [thread for thread in evening.left_open if thread.id not in self.struck]
            for scene in evening.scenes:
                lines = self._standing(scene.lines)
                scene.lines = [line for line in lines if not _goes_without_saying(line, lines)]
                if first := next((line for line in scene.lines if line.beat.message.key == NOTE), None):
                    first.sets_the_scene = True
                    _raise(first, Weight.TURN)
                for line in highlights(scene.lines):
                    _raise(line, Weight.TURN)
        return self.evenings

    def _place(self, step: Step) -> None:
        session = step.after.session or step.before.session
        if session and [evening.session for evening in self.evenings[-2:]] == [session, None]:
            self.evenings.insert(-1, self.evenings.pop())  # A longer export goes on with it.
        is_new = not self.evenings or self.evenings[-1].session != session
        if is_new:
            self.evenings.append(Evening(session))
        evening = self.evenings[-1]
        if is_new or any(isinstance(event, SceneStarted) for event in step.events):
            evening.scenes.append(Scene(step.after.scene or ""))
            self.newcomers.clear()
        if is_new or step.after.threads != step.before.threads:
            evening.left_open = list(step.after.threads.values())
        if not any(isinstance(event, Starred | TalkedOffGame) for event in step.events):
            self.places[step.number] = evening.scenes[-1], next(self.order)

    def _note_who_is_there(self, step: Step, told: list[Beat | Revision]) -> None:
        evening = self.evenings[-1]
        if told and not any(isinstance(event, OwnerEntered) for event in step.events):
            self.newcomers.clear()
        for event in step.events:
            match event:
                case PlayerLeft():
                    evening.away[event.player] = step.number
                case PlayerReturned():
                    evening.away.pop(event.player, None)
                case OwnerEntered(is_character=True):
                    self.newcomers.add(event.owner.id)
                case ThreadResolved():
                    said = Message("recap.resolved", question=event.question, answer=event.answer)
                    line = Line(Beat(said, Weight.LASTING), next(self.order), (event.thread, step.number))
                    evening.resolved.append(line)
                    self.lines_of[step.number].append(line)
                case Renamed():
                    continue
            for handle in event.mentions(Handle):
                character = step.after.character_of(handle)
                if character and character.keeper and not is_secret(step.number):
                    evening.cast.setdefault(character.handle, step.number)

    def _add(self, beat: Beat, step: Step) -> None:
        evening = self.evenings[-1]
        line = Line(beat, next(self.order), (step.number,), _characters(beat, step))
        (evening.growth if beat.growth else evening.scenes[-1].lines).append(line)
        self.lines_of[step.number].append(line)
        line.is_chat = posted(step.events) is not None
        if beat.key:
            self.keyed[beat.key] = line

    def _revise(self, revision: Revision, step: Step) -> None:
        line = self.keyed[revision.key]
        if line.never_happened:
            return
        if revision.overturns:
            for entry in self.stars.keys() & line.entries:
                self.stars[entry] = [(number, "") for number, _ in self.stars[entry]]
        if (beat := revision.change(line.beat)) is None:
            line.never_happened = True
            self.lines_of[step.number].append(line)
            return
        if (beat.message, beat.lead) != (
            line.beat.message,
            line.beat.lead,
        ) and step.number not in line.entries:
            line.entries += (step.number,)
            self.lines_of[step.number].append(line)
        line.beat, line.about = beat, line.about | _characters(beat, step)
        if beat.key:
            self.keyed[beat.key] = line

    def _look_back(self, step: Step) -> None:
        for event in step.events:
            match event:
                case Starred():
                    self.stars[self.contests.get(event.entry, event.entry)].append((step.number, event.text))
                case ContestStep():
                    self.contests[step.number] = event.creation
                    if event.status in FALLEN:
                        self.struck.add(event.creation)
                        self.unmade.add(event.creation)
                case EntryRevealed():
                    self.struck.add(event.entry)
                case OwnerRevealed() if event.was != event.owner:
                    self.struck.add(_maker(event.was.id))

    def _star(self, entry: str, stars: list[tuple[str, str]], moment: Moment) -> None:
        (scene, order), lines = self.places[entry], self.lines_of.get(entry, [])
        numbers, text = tuple(number for number, _ in stars), next((t for _, t in reversed(stars) if t), "")
        if text and not any(self._rests_on_nothing(line.beat) for line in lines):
            about = frozenset[str]().union(*(line.about for line in lines))
            beat = Beat(Message("recap.star", text=text), Weight.LASTING)
            scene.lines.append(Line(beat, order, (entry, *numbers), about, is_starred=True))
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
            scene.lines.append(Line(beat, order, (entry, *numbers), _characters(beat, step), is_starred=True))

    def _standing(self, lines: list[Line]) -> list[Line]:
        kept = [line for line in lines if line.beat.weight and not line.never_happened]
        if self.unmade:
            kept = [line for line in kept if not self._rests_on_nothing(line.beat)]
            for line in kept:
                if any(_maker(named.id) in self.unmade for named in named_in(line.beat.lead)):
                    line.beat = replace(line.beat, lead=None)
        return sorted(kept, key=lambda line: line.order)

    def _rests_on_nothing(self, beat: Beat) -> bool:
        """Whether it names something that a fallen creation had made. What lasts is told even so."""
        return beat.weight < Weight.FATEFUL and any(_maker(n.id) in self.unmade for n in beat.mentions())


def _goes_without_saying(line: Line, scene: list[Line]) -> bool:
    """A bare entrance does, if the scene speaks of the newcomer anyway."""
    if line.beat.message.key != BARE_ENTRANCE or line.is_starred:
        return False
    who = next(line.beat.mentions())
    return any(other is not line and other.concerns(who.id, who.name) for other in scene)


def _maker(id: str) -> str:
    return id.partition(".")[0]


def _raise(line: Line, weight: Weight) -> None:
    line.beat = replace(line.beat, weight=max(line.beat.weight, weight))


def _characters(beat: Beat, step: Step) -> frozenset[str]:
    handles = [named for named in beat.mentions() if isinstance(named, Handle)]
    found = (step.after.character_of(handle) or step.before.character_of(handle) for handle in handles)
    return frozenset(character.id for character in found if character)
