"""One pass over the steps, which puts each beat in its evening and its scene."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator
from itertools import count

from genesys_journal import Handle, Message, Moment, State, Step
from genesys_journal.core import is_secret
from genesys_journal.games.common import OwnerEntered, PlayerLeft, PlayerReturned, Renamed
from genesys_journal.games.common.chat import ImportedSessionStarted, ImportFramed, SpeakerNamed, posted
from genesys_journal.games.common.story import SceneStarted, Starred, TalkedOffGame, ThreadResolved
from genesys_journal_projections.common import Beat, Revision, Weight, named_in, view_of

from .common_beats import chat_beats, common_beats
from .later_entries import LaterEntries, maker_of
from .story import Item, Scene, SessionStory, characters_in


def gather(moment: Moment, sessions: range | None) -> list[SessionStory]:
    story = _Story(moment.state)
    for step in moment.steps() if sessions is None else _steps_bearing_on(moment, sessions, story):
        if step.events and not step.is_correction:
            # What lies between two sessions is wanted only if the second is.
            is_wanted = sessions is None or (step.session or step.after.sessions + 1) in sessions
            story.take(step, is_wanted=is_wanted)
    story.later.settle(story.evenings, moment)
    return story.evenings


def _steps_bearing_on(moment: Moment, sessions: range, story: _Story) -> Iterator[Step]:
    """The sessions' own, then those that come back to the story, as a star or a veto may weeks later."""
    if not (first := moment.places_in(sessions.start)):
        return
    place, last = first.start, (moment.places_in(sessions[-1]) or range(moment.length + 1))[-1]
    if last < moment.length and _is_imported(moment, last + 1) and not _is_imported(moment, place):
        last = moment.length  # An import ends no scene, so an attack may be answered after it.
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


def _is_imported(moment: Moment, place: int) -> bool:
    return any(isinstance(event, ImportedSessionStarted) for event in moment.events_at(place))


class _Story:
    def __init__(self, today: State) -> None:
        self.today = today
        self.evenings: list[SessionStory] = []
        self.order = count()
        self.lines_of: defaultdict[str, list[Item]] = defaultdict(list)
        self.keyed: dict[str, Item] = {}
        self.later = LaterEntries(self.lines_of)
        self.newcomers: set[str] = set()

    def take(self, step: Step, *, is_wanted: bool) -> None:
        if isinstance(step.events[0], ImportFramed | SpeakerNamed):
            return
        told = list(view_of(step.after).beats(step))
        if is_wanted:
            self._place(step)
            told = [*common_beats(step, self.newcomers), *chat_beats(step, self.today), *told]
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
        self.later.take(step)

    def matters(self, step: Step) -> set[str]:
        """What a later entry would have to recall, to change what this step brought to the story."""
        beats = [line.beat for line in self.lines_of.get(step.number, ())]
        named = [thing for beat in beats for thing in (*beat.mentions(), *named_in(beat.lead))]
        threads = self.evenings[-1].left_open if self.evenings else ()
        return {
            step.number,
            *(matter for event in step.events for matter in event.leaves_open()),
            *(maker_of(thing.id) for thing in named),
            *(thread.id for thread in threads if is_secret(thread.id)),
        }

    def _place(self, step: Step) -> None:
        session = step.during
        if session and [evening.session for evening in self.evenings[-2:]] == [session, None]:
            self.evenings.insert(-1, self.evenings.pop())  # A longer export goes on with it.
        is_new = not self.evenings or self.evenings[-1].session != session
        if is_new:
            self.evenings.append(SessionStory(session))
        evening = self.evenings[-1]
        if is_new or any(isinstance(event, SceneStarted) for event in step.events):
            evening.scenes.append(Scene(step.after.scene or ""))
            self.newcomers.clear()
        if is_new or step.after.threads != step.before.threads:
            evening.left_open = list(step.after.threads.values())
        if not any(isinstance(event, Starred | TalkedOffGame) for event in step.events):
            self.later.places[step.number] = evening.scenes[-1], next(self.order)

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
                    line = Item(Beat(said, Weight.LASTING), next(self.order), (event.thread, step.number))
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
        line = Item(beat, next(self.order), (step.number,), characters_in(beat, step))
        deed = self.keyed.get(beat.cause or "")
        if deed and deed.beat.subject and self._is_in_this_scene(deed):
            line.cause = deed
        (evening.growth if beat.growth else evening.scenes[-1].lines).append(line)
        self.lines_of[step.number].append(line)
        line.is_chat = posted(step.events) is not None
        if beat.key:
            self.keyed[beat.key] = line

    def _is_in_this_scene(self, line: Item) -> bool:
        return line in reversed(self.evenings[-1].scenes[-1].lines)

    def _revise(self, revision: Revision, step: Step) -> None:
        line = self.keyed[revision.key]
        if line.never_happened:
            return
        if revision.overturns:
            self.later.overturn(line)
        if (beat := revision.change(line.beat)) is None:
            line.never_happened = True
            self.lines_of[step.number].append(line)
            return
        if revision.lands and self._is_in_this_scene(line):
            self.later.places[line.entries[0]] = self.evenings[-1].scenes[-1], next(self.order)
            line.order = next(self.order)
        is_reworded = (beat.message, beat.lead) != (line.beat.message, line.beat.lead)
        if is_reworded and step.number not in line.entries:
            line.entries += (step.number,)
            self.lines_of[step.number].append(line)
        line.beat, line.about = beat, line.about | characters_in(beat, step)
        if beat.key:
            self.keyed[beat.key] = line
