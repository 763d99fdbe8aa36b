"""The whole recap: a chapter for each evening, a passage for each scene."""

from collections.abc import Iterator, Mapping, Sequence

from genesys_journal import Handle, Message, Session, State
from genesys_journal.core import Thread
from genesys_journal.notation import InWords

from .common_beats import paragraphs
from .story import Item, SessionStory
from .teller import Chapter, Passage, Recap, Sentence, Teller


def tell_in_full(evenings: list[SessionStory], state: State, language: str, who: Handle | None) -> Recap:
    chapters: list[Chapter] = []
    open_before: list[Thread] = []
    for evening in evenings:
        # A voice to each evening, so that it reads the same alone and in the campaign.
        teller, session = Teller(language, state), evening.session
        story = [
            Passage("scene", "" if index else scene.title, teller.sentences(lines))
            for scene in evening.scenes
            for index, lines in enumerate(paragraphs(scene.lines))
        ]
        has_news = story or evening.resolved or evening.growth or evening.left_open != open_before
        open_before = evening.left_open
        if not has_news and (who or not session):
            continue
        story += closing(teller, evening.resolved, evening.left_open, evening.growth)
        if session:
            present = (*roll_call(teller, "with", evening.cast), *roll_call(teller, "away", evening.away))
            story = [Passage("cast", "", present), *story] if present else story
            chapters.append(Chapter(session.number, session.date, heading(teller, session), tuple(story)))
        else:
            when = "between" if evening is not evenings[0] else "before" if state.sessions else "so_far"
            chapters.append(Chapter(None, None, teller.say(f"recap.heading.{when}"), tuple(story)))
    return Recap(title(Teller(language, state), state, who), False, tuple(chapters))


def title(teller: Teller, state: State, who: Handle | None) -> str:
    if who:
        return teller.say("recap.heading.character", who=who, campaign=state.title)
    return teller.text(state.title) or teller.say("recap.heading.untitled")


def heading(teller: Teller, session: Session) -> str:
    date = session.date and InWords(session.date)
    return teller.say("recap.heading.session", number=session.number, title=session.title, date=date)


def roll_call(teller: Teller, kind: str, who: Mapping[Handle, str]) -> Iterator[Sentence]:
    if who:
        # As a tuple, so that no name is lost in a run.
        yield teller.sentence(Message(f"recap.cast.{kind}", who=tuple(who)), who.values())


def closing(
    teller: Teller, resolved: Sequence[Item], threads: Sequence[Thread], growth: Sequence[Item]
) -> Iterator[Passage]:
    if resolved:
        yield Passage("resolved", teller.say("recap.label.resolved"), teller.sentences(resolved))
    if threads:
        yield Passage("open", teller.say("recap.label.open"), teller.questions(threads))
    if growth:
        turns = list(dict.fromkeys(line.beat.subject for line in growth))
        together = sorted(growth, key=lambda line: turns.index(line.beat.subject))
        yield Passage("growth", teller.say("recap.label.growth"), teller.sentences(together))
