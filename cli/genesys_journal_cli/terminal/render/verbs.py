"""Help on the notation, for the command line or a prompt."""

from collections.abc import Iterator

from genesys_journal import Voice
from genesys_journal.core import simple
from genesys_journal.games import Game
from genesys_journal.guidance.reference import Topic, look_up, subjects
from genesys_journal_projections.common import Line, Styled


def verb_help(game: Game, typed: str, voice: Voice) -> list[Line]:
    """The verbs by subject or, given one, its form and meaning. An unknown word is a `JournalError`."""
    if not typed.strip():
        return list(_overview(game, voice))
    return [line for topic in look_up(game, typed) for line in (Line(), *_explained(topic, voice))][1:]


def _overview(game: Game, voice: Voice) -> Iterator[Line]:
    for subject in subjects(game):
        yield Line(Styled(voice.text(subject.heading), "bold"))
        yield Line(voice.text([topic.word for topic in subject.topics], ","), lead="  ")


def _explained(topic: Topic, voice: Voice) -> Iterator[Line]:
    yield from _form_and_meaning(topic, voice)
    word = topic.word
    accented = {simple(name): name for name in (word.english, word.portuguese)}
    others = [accented.get(name, name) for name in sorted(word.spellings - {simple(voice.text(word))})]
    if others:
        yield Line(Styled(voice.say("help.also", words=others), "dim"), lead="    ")
    if topic.subtopics:
        yield Line()
    for subtopic in topic.subtopics:
        yield from _form_and_meaning(subtopic, voice)


def _form_and_meaning(topic: Topic, voice: Voice) -> Iterator[Line]:
    verb, _, rest = voice.text(topic.form).partition(" ")
    yield Line(Styled(rest, "title"), lead=Styled(f"{verb} ", "title"))
    yield Line(voice.text(topic.meaning), lead="    ")
