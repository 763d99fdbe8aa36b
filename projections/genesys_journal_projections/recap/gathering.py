"""One pass over the steps, which puts each beat in its session and its scene."""

from collections import defaultdict
from collections.abc import Iterator
from itertools import count

from genesys_journal import Handle, Message, Moment, State, Step
from genesys_journal.core import is_secret, maker_of
from genesys_journal.games.common.cast import OwnerEntered, Renamed
from genesys_journal.games.common.chat import ImportedSessionStarted, ImportFramed, SpeakerNamed, posted
from genesys_journal.games.common.players import PlayerLeft, PlayerReturned
from genesys_journal.games.common.story import SceneStarted, Starred, TalkedOffGame, ThreadResolved
from genesys_journal_projections.common import Beat, Revision, Weight, named_in, view_of
from .common_beats import chat_beats, common_beats
from .story import Item, LaterEntries, SceneStory, SessionStory, characters_in


class _Gatherer:
    def __init__(self, today: State) -> None:
        self.today = today
        self.stories: list[SessionStory] = []
        self.order = count()
        self.items_of: defaultdict[str, list[Item]] = defaultdict(list)
        self.by_key: dict[str, Item] = {}
        self.later = LaterEntries(self.items_of)
        self.newcomers: set[str] = set()

    def take(self, step: Step, *, is_wanted: bool) -> None:
        """A step that is not wanted adds nothing, but may revise what is there."""
        if isinstance(step.events[0], ImportFramed | SpeakerNamed):
            return
        told = list(view_of(step.after).beats(step))
        if is_wanted:
            self._place(step)
            told = [*common_beats(step, self.newcomers), *chat_beats(step, self.today), *told]
            self._note_who_is_there(step, told)
        for beat in told:
            if isinstance(beat, Revision):
                if beat.key in self.by_key:
                    self._revise(beat, step)
                elif beat.otherwise and is_wanted:
                    self._add(beat.otherwise, step)
            elif is_wanted:
                self._add(beat, step)
            else:
                self.by_key.pop(beat.key or "", None)
        self.later.take(step)

    def recall_keys(self, step: Step) -> set[str]:
        """A later entry can change what this step added only if `Event.recalls` gives one of these."""
        beats = [item.beat for item in self.items_of.get(step.number, ())]
        named = [thing for beat in beats for thing in (*beat.mentions(), *named_in(beat.lead))]
        threads = self.stories[-1].left_open if self.stories else ()
        return {
            step.number,
            *(key for event in step.events for key in event.leaves_open()),
            *(maker_of(thing.id) for thing in named),
            *(thread.id for thread in threads if is_secret(thread.id)),
        }

    def _place(self, step: Step) -> None:
        session = step.during
        if session and [story.session for story in self.stories[-2:]] == [session, None]:
            self.stories.insert(-1, self.stories.pop())  # A later import resumes the session.
        is_new = not self.stories or self.stories[-1].session != session
        if is_new:
            self.stories.append(SessionStory(session))
        story = self.stories[-1]
        if is_new or any(isinstance(event, SceneStarted) for event in step.events):
            story.scenes.append(SceneStory(step.after.scene or ""))
            self.newcomers.clear()
        if is_new or step.after.threads != step.before.threads:
            story.left_open = list(step.after.threads.values())
        if not any(isinstance(event, Starred | TalkedOffGame) for event in step.events):
            self.later.places[step.number] = story.scenes[-1], next(self.order)

    def _note_who_is_there(self, step: Step, told: list[Beat | Revision]) -> None:
        story = self.stories[-1]
        if told and not any(isinstance(event, OwnerEntered) for event in step.events):
            self.newcomers.clear()
        for event in step.events:
            match event:
                case PlayerLeft():
                    story.away[event.player] = step.number
                case PlayerReturned():
                    story.away.pop(event.player, None)
                case OwnerEntered(is_character=True):
                    self.newcomers.add(event.owner.id)
                case ThreadResolved():
                    said = Message("recap.resolved", question=event.question, answer=event.answer)
                    item = Item(Beat(said, Weight.LASTING), next(self.order), (event.thread, step.number))
                    story.resolved.append(item)
                    self.items_of[step.number].append(item)
                case Renamed():
                    continue
            for handle in event.mentions(Handle):
                character = step.after.character_of(handle)
                if character and character.keeper and not is_secret(step.number):
                    story.cast.setdefault(character.handle, step.number)

    def _add(self, beat: Beat, step: Step) -> None:
        story = self.stories[-1]
        item = Item(beat, next(self.order), (step.number,), characters_in(beat, step))
        cause = self.by_key.get(beat.cause or "")
        if cause and cause.beat.subject and self._is_in_this_scene(cause):
            item.cause = cause
        (story.growth if beat.growth else story.scenes[-1].items).append(item)
        self.items_of[step.number].append(item)
        item.is_chat = posted(step.events) is not None
        if beat.key:
            self.by_key[beat.key] = item

    def _is_in_this_scene(self, item: Item) -> bool:
        return item in reversed(self.stories[-1].scenes[-1].items)

    def _revise(self, revision: Revision, step: Step) -> None:
        item = self.by_key[revision.key]
        if item.never_happened:
            return
        if revision.overturns:
            self.later.overturn(item)
        if (beat := revision.change(item.beat)) is None:
            item.never_happened = True
            self.items_of[step.number].append(item)
            return
        if revision.lands and self._is_in_this_scene(item):
            self.later.places[item.entries[0]] = self.stories[-1].scenes[-1], next(self.order)
            item.order = next(self.order)
        is_reworded = (beat.message, beat.lead) != (item.beat.message, item.beat.lead)
        if is_reworded and step.number not in item.entries:
            item.entries += (step.number,)
            self.items_of[step.number].append(item)
        item.beat, item.about = beat, item.about | characters_in(beat, step)
        if beat.key:
            self.by_key[beat.key] = item


def gather(moment: Moment, sessions: range | None) -> list[SessionStory]:
    gatherer = _Gatherer(moment.state)
    for step in moment.steps() if sessions is None else _steps_bearing_on(moment, sessions, gatherer):
        if step.events and not step.is_correction:
            # What lies between two sessions is wanted only if the second is.
            is_wanted = sessions is None or (step.session or step.after.sessions + 1) in sessions
            gatherer.take(step, is_wanted=is_wanted)
    gatherer.later.settle(gatherer.stories, moment)
    return gatherer.stories


def _steps_bearing_on(moment: Moment, sessions: range, gatherer: _Gatherer) -> Iterator[Step]:
    """The sessions' own steps, then the later ones that recall them, as a star or a veto may."""
    if not (first := moment.places_in(sessions.start)):
        return
    place, last = first.start, (moment.places_in(sessions[-1]) or range(moment.length + 1))[-1]
    if last < moment.length and _is_imported(moment, last + 1) and not _is_imported(moment, place):
        last = moment.length  # An import ends no scene, so an attack may be answered after it.
    steps, later = moment.steps_after(place - 1), set[int]()
    while True:
        yield (step := next(steps))
        if step.session is None and gatherer.stories and gatherer.stories[-1].session is None:
            last = moment.length  # What was told between two sessions may be revised between any others.
        later.update(at for key in gatherer.recall_keys(step) for at in moment.places_recalling(key))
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
