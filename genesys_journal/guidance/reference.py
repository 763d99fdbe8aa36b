"""The table of verbs as people look things up in it. Help and the reference pages are both made from this."""

from typing import NamedTuple

from genesys_journal.core import JournalError, Keyword, Message, nearest, simple
from genesys_journal.games import Command, Game, common
from genesys_journal.journal.recording.grammar import JOURNAL_VERBS


class Topic(NamedTuple):
    """A verb, or a setting or a fact that follows one."""

    word: Keyword
    form: Message
    meaning: Message
    subtopics: "tuple[Topic, ...]" = ()


def subjects(game: Game) -> dict[str, list[Topic]]:
    """By each heading's key: the story, then the game's own subjects, then the rest of every game's."""
    shared = (common.SUBJECTS, game.subjects, {"help.subject.journal": JOURNAL_VERBS})
    keys = dict.fromkeys(["help.subject.story", *game.subjects, *common.SUBJECTS])
    useless = () if game.state.currencies else common.NEED_A_CURRENCY
    listed = {key: [v for verbs in shared for v in verbs.get(key, ()) if v not in useless] for key in keys}
    return {key: [_topic(verb, game) for verb in verbs] for key, verbs in listed.items()}


def look_up(game: Game, typed: str) -> list[Topic]:
    """A verb in any spelling, or else the settings and facts of that name. `contract quota` narrows it."""
    topics = [topic for topics in subjects(game).values() for topic in topics]
    found: list[Topic] = []
    for word in simple(typed).split() or [""]:
        under = [subtopic for topic in topics for subtopic in topic.subtopics]
        found = [topic for topic in topics if word in topic.word.spellings]
        found = found or [topic for topic in under if word in topic.word.spellings]
        if not found:
            known = [name for t in (*topics, *under) for name in (t.word.english, t.word.portuguese)]
            raise JournalError("help.unknown", typed=typed, guess=nearest(word, known))
        topics = [subtopic for topic in found for subtopic in topic.subtopics] or found
    return found


def _topic(verb: type[Command], game: Game, after: str = "") -> Topic:
    subtopics = tuple(_topic(command, game, verb.verb.english) for command in verb.subcommands(game))
    return Topic(verb.verb, verb.help(game, "form", after), verb.help(game, "meaning", after), subtopics)
