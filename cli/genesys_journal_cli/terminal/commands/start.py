"""Getting started: `init`, and `help` on the notation."""

from collections.abc import Iterator
from contextlib import suppress
from typing import Annotated

from typer import Argument, Option

from genesys_journal import JournalError, Voice
from genesys_journal.core import simple
from genesys_journal.core.registry import DEFAULT_GAME, GAMES
from genesys_journal.games import Game, game_of, load_game
from genesys_journal.games.common import game_named
from genesys_journal.guidance.reference import Topic, look_up, subjects
from genesys_journal_projections.common import Line, Styled
from .. import COMMANDS, Invocation, WrongUsage, as_usage
from ..options import one_of
from .completion import a_line

Title = Annotated[list[str] | None, Argument(metavar="TITLE", help="cli.argument.title")]
_GAME = Option(None, "--game", metavar="GAME", help="cli.init.game", autocompletion=one_of(*GAMES))
Verb = Annotated[list[str] | None, a_line("VERB", "cli.argument.verb")]


def init(call: Invocation, title: Title = None, game: str | None = _GAME) -> None:
    if game is not None and game_named(game) not in GAMES:
        raise WrongUsage("notation.unknown_game", typed=game, games=list(GAMES))
    call.create_journal(" ".join(title or ()), game)
    done = call.say("cli.init.done", path=call.location)
    call.out.show([done, call.say("cli.init.next", option=call.journal_option)])


def help(call: Invocation, words: Verb = None) -> None:
    game, typed = load_game(DEFAULT_GAME), " ".join(words or ())
    with suppress(JournalError):  # Help needs no journal, but one picks the game and the language.
        game = game_of(call.read("players").state)
    voice = call.voice()
    with as_usage():
        call.out.show(verb_help(game, typed, voice), always_wrap=True)
    if not typed or typed in COMMANDS:
        key = "help.also_a_command" if typed else "help.more"
        call.out.show(["", voice.say(key, command=typed)], always_wrap=True)


def verb_help(game: Game, typed: str, voice: Voice) -> list[Line]:
    """The verbs by subject or, given one, its form and meaning. An unknown word is a `JournalError`."""
    if not typed.strip():
        return list(_overview(game, voice))
    return [line for topic in look_up(game, typed) for line in (Line(), *_explained(topic, voice))][1:]


def _overview(game: Game, voice: Voice) -> Iterator[Line]:
    for heading, topics in subjects(game).items():
        yield Line(Styled(voice.say(heading), "bold"))
        yield Line(voice.text([topic.word for topic in topics], ","), lead="  ")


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
