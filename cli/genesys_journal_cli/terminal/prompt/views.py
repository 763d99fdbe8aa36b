"""The commands that run inside the prompt: telling them from verbs, and completing both."""

import re

from genesys_journal import State, Voice
from genesys_journal.core import PORTUGUESE, simple
from genesys_journal.games import Game, game_of
from genesys_journal.guidance.completion import Completion, complete, current_form
from genesys_journal.notation.tokens import QUOTES, tidy
from .. import COMMANDS, command_spelt, is_a_verb

QUIT = "quit"
NOT_HERE = ("play", "serve", "demo", "init", "restore", "do", "completion")
_IN_PORTUGUESE = {name: listed.portuguese for name, listed in COMMANDS.items()} | {QUIT: "sair"}
_ONLY_HERE = {QUIT: QUIT, "exit": QUIT, _IN_PORTUGUESE[QUIT]: QUIT, "?": "help"}
_QUOTED = rf"[{QUOTES}][^{QUOTES}]*[{QUOTES}]"
# A view's argument is completed as it would be after these words.
_READS_LIKE = {
    "help": "",
    "odds": "secret test ",
    "audit": "dispute ",
    "sheet": "secret remove ",
    "validate": "secret remove ",
}


def view_in(line: str, game: Game) -> list[str] | None:
    """The command and its words. A verb of the same name wins, except `experience` without its colon."""
    # Not shlex: an apostrophe is no quote here.
    first, *words = re.findall(rf"(?:{_QUOTED}|\S)+", tidy(line)) or [""]
    if first == "gj" and words:
        first, *words = words
    command = _ONLY_HERE.get(simple(first)) or command_spelt(first)
    if command is None or (is_a_verb(first, game) and (command != "experience" or ":" in line)):
        return None
    return [command, *(word[1:-1] if re.fullmatch(_QUOTED, word) else word for word in words)]


def view_words(language: str) -> dict[str, str]:
    """Each command that works here, with the word for it."""
    here = {name: word for name, word in _IN_PORTUGUESE.items() if name not in NOT_HERE}
    return {name: word if language == PORTUGUESE else name for name, word in here.items()}


def offers(text: str, state: State, language: str) -> list[Completion]:
    first, space, rest = text.lstrip().partition(" ")
    if not space:
        verbs = complete(text, state, language)
        views = [
            Completion(len(text) - len(first), f"{word} ", word, _summary(name, language))
            for name, word in view_words(language).items()
            if simple(word).startswith(simple(first)) and not is_a_verb(word, game_of(state))
        ]
        is_whole = any(simple(view.display) == simple(first) for view in views)
        return [*views, *verbs] if is_whole else [*verbs, *views]
    view = view_in(first, game_of(state))
    if view is None or is_a_verb(first, game_of(state)):
        return complete(text, state, language)
    if (like := _READS_LIKE.get(view[0])) is None:
        return []
    shift = len(text) - len(rest) - len(like)
    found = complete(like + rest, state, language)
    return [
        offer._replace(start=offer.start + shift)
        for offer in found
        if view[0] == "odds" or (offer.start == len(like) and "." not in offer.replacement)
    ]


def hint(text: str, state: State, language: str) -> str:
    """The form of the verb being typed, or what the view is for."""
    if form := current_form(text, state, language):
        return form
    view = view_in(text, game_of(state))
    return _summary(view[0], language) if view else Voice(language).say("play.no_verb_yet")


def _summary(command: str, language: str) -> str:
    return Voice(language).say("play.leave" if command == QUIT else f"cli.command.{command}")
