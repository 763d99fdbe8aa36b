"""Lays the story out: in full, by session and scene, or as much of what matters most as fits in a message."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace

from genesys_journal import Handle, Message, Moment, Session, State
from genesys_journal.core import Thread
from genesys_journal_projections.common import Weight
from .common_beats import NOTE, QUOTE
from .happenings import typed_in
from .naming import Usage
from .phrases import keywords
from .story import Item, Scene, SessionStory, by_scene, of_kind
from .teller import Chapter, Passage, Recap, Sentence, Teller

CHAT_PARAGRAPH = 8
"""How many messages make a paragraph. A chat has no scenes to break it up."""
MOST_WORDS, ALOUD = 200, 85
SESSIONS_HEARD = 10
"""From how many of the last sessions a short recap learns how the table speaks of names."""
_BOOKKEEPING = ("recap.loot", "recap.enters.hero", "recap.given.passed", "recap.given.taken")
LONG_TEXT, CUT_TEXT, CLIPPED_TEXT = 60, 30, 16
"""To how many words the short recap cuts typed text, step by step, before it leaves out what is required."""
MISSES_ALLOWED, THREADS_FOLLOWED = 30, 8


def full_recap(stories: list[SessionStory], moment: Moment, language: str, who: Handle | None) -> Recap:
    chapters: list[Chapter] = []
    state, open_before = moment.state, list[Thread]()
    for story in stories:
        has_news = story.items or story.left_open != open_before
        open_before = story.left_open
        if not has_news and (who or not story.session):
            continue
        # A teller to each session, so that it reads the same alone and in the campaign.
        teller = Teller(language, state, Usage(story.usage(moment)))
        passages = [
            Passage("scene", "" if index else scene.title, teller.sentences(paragraph))
            for scene, items in by_scene(story.items)
            for index, paragraph in enumerate(_paragraphs(items))
        ]
        passages += _closing(teller, [*story.items, *story.questions()])
        if story.session:
            cast = _cast_passage(teller, story, story.cast, story.away)
            chapters.append(_session_chapter(teller, story.session, (*cast, *passages)))
        else:
            when = "between" if story is not stories[0] else "before" if state.sessions else "so_far"
            chapters.append(Chapter(None, None, teller.say(f"recap.heading.{when}"), tuple(passages)))
    return Recap(_title(Teller(language, state), state, who), False, tuple(chapters))


def previously(stories: list[SessionStory], moment: Moment, language: str) -> Recap:
    """What to read aloud when a session opens: how things stand, in one paragraph."""
    candidates = list(_along_the_threads(stories, language))
    candidates += stories[-1].questions()[-2:] if stories else []
    state, usage = moment.state, _usage(stories, moment)
    draft = _Draft([], state, language, None, {}, CUT_TEXT, usage, most_words=ALOUD, terse=True)
    [chapter] = draft.filled([], _by_priority(candidates)).chapters
    heading = Teller(language, state).say("recap.heading.previously", campaign=state.title)
    return Recap("", True, (replace(chapter, heading=heading),) if chapter.passages else ())


def _usage(stories: list[SessionStory], moment: Moment) -> Usage:
    return Usage(text for story in stories[-SESSIONS_HEARD:] for text in story.usage(moment))


def short_recap(stories: list[SessionStory], moment: Moment, language: str, who: Handle | None) -> Recap:
    """Tries ever terser drafts until what is required fits, and fills the rest by priority."""
    state, played = moment.state, [story for story in stories if story.session]
    candidates = list(_along_the_threads(stories, language) if len(played) > 1 else _everything(stories))
    candidates += stories[-1].questions() if stories else []
    if not candidates and (who or not played):
        return Recap(_title(Teller(language, state), state, who), True, ())
    candidates = _by_priority(candidates)
    required = [it for it in candidates if _is_required(it)]
    hoped_for = [it for it in candidates if _is_required(it) or it.sets_the_scene]
    cast = {handle: entry for story in stories for handle, entry in story.cast.items()}
    ample = _Draft(played, state, language, who, cast, LONG_TEXT, _usage(stories, moment))
    terse = replace(ample, terse=True)
    cut = replace(terse, longest_text=CUT_TEXT)
    clipped = replace(terse, longest_text=CLIPPED_TEXT)
    for draft, least in ((ample, hoped_for), (terse, required), (cut, required), (clipped, required)):
        if len(least) < MOST_WORDS and draft.fits(least):
            return draft.filled(least, candidates)
    draft = replace(cut if cut.fits([]) else clipped, overflows=True)
    while draft.cast and not draft.fits([]):
        draft.cast.popitem()
    return draft.filled([], required)


def _is_required(item: Item) -> bool:
    return item.beat.weight >= Weight.LASTING


def _everything(stories: list[SessionStory]) -> list[Item]:
    """Of one session, whose opening note is the last to go."""
    items = [item for story in stories for item in story.items]
    if opening := next((item for item in items if item.sets_the_scene), None):
        items[items.index(opening)] = replace(opening, beat=replace(opening.beat, weight=Weight.FATEFUL))
    return items


def _along_the_threads(stories: list[SessionStory], language: str) -> Iterator[Item]:
    """Over several sessions: how each began, its turning points, what bears on a thread, and the answers."""
    for number, story in enumerate(stories):
        items, answers = of_kind("scene", story.items), of_kind("resolved", story.items)
        asked = [thread.name for thread in story.left_open[-THREADS_FOLLOWED:]]
        asked += (text for item in answers for text in typed_in(item.beat.message))
        subjects, whole = keywords(" ".join(asked), language), Scene(number, title_of(story.session))
        opening, told = next((it for it in items if it.sets_the_scene), None), dict[Item | None, Item]()
        for item in items:
            beat = item.beat
            if beat.message.key in _BOOKKEEPING and not item.is_starred:
                continue
            if item is opening or beat.weight == Weight.FATEFUL:
                weight = Weight.FATEFUL if beat.weight == Weight.FATEFUL or not number else Weight.LASTING
            elif item.is_starred or subjects & keywords(" ".join(typed_in(beat.message)), language):
                weight = Weight.TURN
            elif beat.weight >= Weight.TURN and (item.sets_the_scene or item.cause in told):
                weight = Weight.DETAIL
            else:
                continue
            beat = replace(beat, weight=weight, lead=None)
            cause = told.get(item.cause)
            told[item] = replace(item, beat=beat, scene=whole, cause=cause, sets_the_scene=False)
        yield from told.values()
        last = max((item.order for item in (*items, *answers)), default=0)
        yield from (replace(item, order=last, scene=whole, kind="scene") for item in answers)


def _by_priority(candidates: list[Item]) -> list[Item]:
    causes_of_required = {item.cause for item in candidates if _is_required(item)}

    def priority(item: Item) -> tuple[int, ...]:
        weight = item.beat.weight
        if _is_required(item):
            # Should they not all fit, the latest are what the next session builds on.
            rank = 0 if item.kind == "open" else 1 if item.is_starred else 2
            return -weight, rank, item.kind == "growth", -item.order
        if item.sets_the_scene or item in causes_of_required:
            return -Weight.TURN, 0 if item.sets_the_scene else 1, item.order
        return -weight, {NOTE: 2, QUOTE: 3}.get(item.beat.message.key, 4), item.order

    return sorted(candidates, key=priority)


@dataclass
class _Draft:
    """One way of wording the short recap."""

    played: list[SessionStory]
    """The stories that are of a session."""
    state: State
    language: str
    who: Handle | None
    cast: dict[Handle, str]
    longest_text: int
    usage: Usage
    most_words: int = MOST_WORDS
    terse: bool = False
    """Without opening clauses, or titles to its paragraphs."""
    overflows: bool = False
    """It leaves out something that is required, and says so."""

    def fits(self, chosen: Sequence[Item]) -> bool:
        return self._written(chosen).words <= self.most_words

    def filled(self, chosen: list[Item], candidates: Sequence[Item]) -> Recap:
        misses = 0
        for item in candidates:
            together = (item,) if _is_required(item) else (item, item.cause)
            more = [other for other in together if other and other not in chosen and other in candidates]
            if self.fits([*chosen, *more]):
                chosen = [*chosen, *more]
            elif (misses := misses + 1) > MISSES_ALLOWED:
                break
        return self._written(chosen)

    def _written(self, chosen: Sequence[Item]) -> Recap:
        teller = Teller(self.language, self.state, self.usage, self.longest_text)
        chosen = sorted(chosen, key=lambda item: (item.order, bool(item.answered_in)))
        if self.terse:
            chosen = [replace(it, beat=replace(it.beat, lead=None)) for it in chosen]
        passages = [
            Passage("scene", "" if self.terse else teller.text(scene.title), teller.sentences(items))
            for scene, items in by_scene(chosen)
        ]
        passages += _closing(teller, chosen)
        if self.overflows:
            entries = chosen[-1].entries if chosen else ()
            passages.append(Passage("more", "", (Sentence(teller.say("recap.more"), entries),)))
        whole = (*self._who_was_there(teller, passages), *passages)
        return Recap(_title(teller, self.state, self.who), True, (self._chapter(teller, whole),))

    def _who_was_there(self, teller: Teller, passages: list[Passage]) -> list[Passage]:
        text = " ".join(sentence.text for passage in passages for sentence in passage.sentences)
        names = (re.escape(teller.text(who, "name")) for who in self.cast)
        are_named = all(re.search(rf"(?<!\w){name}(?!\w)", text) for name in names)
        story = self.played[0] if len(self.played) == 1 else SessionStory(None)
        away = {} if self.overflows else story.away
        return _cast_passage(teller, story, {} if are_named else self.cast, away)

    def _chapter(self, teller: Teller, passages: tuple[Passage, ...]) -> Chapter:
        sessions = [story.session for story in self.played if story.session]
        if len(sessions) == 1:
            return _session_chapter(teller, sessions[0], passages)
        if not sessions:
            return Chapter(None, None, teller.say("recap.heading.so_far"), passages)
        span = teller.say("recap.heading.sessions", first=sessions[0].number, last=sessions[-1].number)
        return Chapter(None, None, span, passages)


def _title(teller: Teller, state: State, who: Handle | None) -> str:
    if who:
        return teller.say("recap.heading.character", who=teller.text(who, "name"), campaign=state.title)
    return teller.text(state.title) or teller.say("recap.heading.untitled")


def title_of(session: Session | None) -> str:
    """Without the number or the day that it was typed with."""
    return re.sub(rf"^(?:{session.number} ?[-–:] |[0-9]+/[0-9]+ )", "", session.title) if session else ""


def _session_chapter(teller: Teller, session: Session, passages: tuple[Passage, ...]) -> Chapter:
    title = title_of(session)
    heading = teller.say("recap.heading.session", number=session.number, title=title, date=session.date)
    return Chapter(session.number, session.date, heading, passages)


def _cast_passage(
    teller: Teller, story: SessionStory, cast: Mapping[Handle, str], away: Mapping[Handle, str]
) -> list[Passage]:
    sources = [story.first_entry] if story.first_entry else []
    number, text = story.rewordings.get(story.first_entry, ("", ""))
    told = [teller.sentence(Message(NOTE, text=text), [number], sources)] if text else []
    for kind, who in (("with", cast), ("away", away)):
        if who and story.first_entry not in story.rewordings:
            names = tuple(teller.text(it, "name") for it in who)
            told.append(teller.sentence(Message(f"recap.cast.{kind}", who=names), who.values(), sources))
    return [Passage("cast", "", tuple(told))] if told else []


def _paragraphs(items: Sequence[Item]) -> Iterator[Sequence[Item]]:
    size = CHAT_PARAGRAPH if any(item.is_chat for item in items) else len(items) + 1
    return (items[start : start + size] for start in range(0, len(items), size))


def _closing(teller: Teller, items: Sequence[Item]) -> Iterator[Passage]:
    """The lists that end a chapter. Each character's advancement is kept together."""
    for kind in ("resolved", "open", "growth"):
        if listed := of_kind(kind, items):
            subjects = [item.beat.subject for item in listed]
            listed.sort(key=lambda item: subjects.index(item.beat.subject))
            yield Passage(kind, teller.say(f"recap.label.{kind}"), teller.sentences(listed))
