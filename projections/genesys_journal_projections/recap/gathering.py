"""One pass over the happenings, which puts each beat in its session and its scene."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace
from itertools import count

from genesys_journal import Message, Moment, Step
from genesys_journal.core import Thread, maker_of
from genesys_journal.games.common.chat import ImportedSessionStarted
from genesys_journal.games.common.players import PlayerLeft, PlayerReturned
from genesys_journal.games.common.story import Reworded, SceneStarted, ThreadResolved
from genesys_journal_projections.common import Beat, Revision, Weight, named_in
from .common_beats import NOTE, QUOTE
from .happenings import OFF_GAME, Happening, Story
from .story import Item, LaterEntries, Scene, SessionStory


class _Gatherer:
    def __init__(self, moment: Moment, notes: Mapping[str, tuple[str, ...]] | None = None) -> None:
        self.moment, self.notes = moment, notes
        self.stories: list[SessionStory] = []
        self.order = count()
        self.items_of: defaultdict[str, list[Item]] = defaultdict(list)
        self.by_key: dict[str, Item] = {}
        self.later = LaterEntries(self.items_of)
        self.threads: list[Thread] = []
        self.newcomers: set[str] = set()
        """Characters whose sheets are still being written: what they get is no loot."""

    def take(self, it: Happening, *, is_wanted: bool = True) -> None:
        """One that is not wanted adds nothing, but may revise what is there."""
        if is_wanted:
            self._place(it)
            self._take_stock(it)
            if not any(isinstance(event, Reworded) for event in it.events):
                self.stories[-1].texts += it.texts()
        for told in it.told:
            if isinstance(told, Revision) and told.key in self.by_key:
                self._revise(told, it.entry)
            elif is_wanted and (beat := told if isinstance(told, Beat) else told.otherwise):
                self._add(beat, it)
            else:
                self.by_key.pop(told.key or "", None)
        self.later.take(it)

    def recall_keys(self, step: Step) -> set[str]:
        """A later entry can change what this step added only if `Event.recalls` gives one of these."""
        beats = [item.beat for item in self.items_of.get(step.number, ())]
        named = [thing for beat in beats for thing in (*beat.mentions(), *named_in(beat.lead))]
        threads = self.stories[-1].left_open if self.stories else ()
        return {
            step.number,
            *(key for event in step.events for key in event.leaves_open()),
            *(maker_of(thing.id) for thing in named),
            *(thread.id for thread in threads),
        }

    def _place(self, it: Happening) -> None:
        session, stories = it.session, self.stories
        is_new = not stories or stories[-1].session != session
        if is_new and session and [story.session for story in stories[-2:]] == [session, None]:
            stories.insert(-1, stories.pop())  # A later import resumes the session.
            is_new = False
        if is_new:
            stories.append(SessionStory(session, it.entry, self.later.rewordings, self.notes))
        story = stories[-1]
        if is_new or any(isinstance(event, SceneStarted) for event in it.events):
            story.last_scene = Scene(next(self.order), it.scene)
            self.newcomers.clear()
        if it.threads is not None:
            self.threads = list(it.threads)
        story.left_open = self.threads
        if not any(isinstance(event, OFF_GAME) for event in it.events):
            self.later.places[it.entry] = story, story.last_scene, next(self.order), it.about

    def _take_stock(self, it: Happening) -> None:
        story = self.stories[-1]
        if it.newcomers:
            self.newcomers.update(owner.id for owner in it.newcomers if owner.is_character)
        elif it.told:
            self.newcomers.clear()
        for event in it.events:
            if isinstance(event, PlayerLeft):
                if event.player not in map(self.moment.state.controller, story.cast):
                    story.away[event.player] = it.entry
            elif isinstance(event, PlayerReturned):
                story.away.pop(event.player, None)
            elif isinstance(event, ThreadResolved):
                said = Message("recap.resolved", question=event.question, answer=event.answer)
                answer = self._add(Beat(said, Weight.LASTING), it)
                answer.kind, answer.entries = "resolved", (event.thread, it.entry)
                answer.answered_in = it.entry
        for character in it.cast:
            story.cast.setdefault(character, it.entry)

    def _add(self, beat: Beat, it: Happening) -> Item:
        story = self.stories[-1]
        beat = replace(beat, weight=Weight.ROUTINE) if beat.unless_new in self.newcomers else beat
        item = Item(beat, next(self.order), (it.entry,), story.last_scene, is_chat=it.is_chat)
        cause = self.by_key.get(beat.cause or "")
        if beat.growth:
            item.kind = "growth"
        elif cause and cause.beat.subject and cause.scene == item.scene:
            item.cause = cause
        story.items.append(item)
        self.items_of[it.entry].append(item)
        if beat.key:
            self.by_key[beat.key] = item
        return item

    def _revise(self, revision: Revision, entry: str) -> None:
        item = self.by_key[revision.key]
        if item.never_happened:
            return
        if revision.overturns:
            self.later.overturn(item)
        if (beat := revision.change(item.beat)) is None:
            item.never_happened = True
            self.items_of[entry].append(item)
            return
        if revision.lands and item.scene == self.stories[-1].last_scene:
            self.later.places[item.entries[0]] = self.stories[-1], item.scene, next(self.order), ()
            item.order = next(self.order)
        if entry not in item.entries and (beat.message, beat.lead) != (item.beat.message, item.beat.lead):
            item.entries += (entry,)
            self.items_of[entry].append(item)
        item.beat = beat
        if beat.key:
            self.by_key[beat.key] = item


def gather(moment: Moment, sessions: range | None, language: str) -> list[SessionStory]:
    gatherer, story = _Gatherer(moment), Story(moment, language)
    if sessions is None:
        return stories_of(story.rows(), moment)
    for step in _steps_bearing_on(moment, sessions, gatherer):
        # What lies between two sessions is wanted only if the second is.
        is_wanted = (step.session or step.after.sessions + 1) in sessions
        gatherer.threads = list(step.before.threads.values())
        for happening in story.policy(step):
            gatherer.take(happening, is_wanted=is_wanted)
    return gatherer.later.settled(gatherer.stories, moment)


def stories_of(happenings: Iterable[Happening], moment: Moment) -> list[SessionStory]:
    notes: dict[str, tuple[str, ...]] = {}
    gatherer = _Gatherer(moment, notes)
    for happening in happenings:
        gatherer.take(happening)
        notes[happening.entry] = () if happening.is_chat else happening.text_of(NOTE, QUOTE)
    return gatherer.later.settled(gatherer.stories, moment)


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
