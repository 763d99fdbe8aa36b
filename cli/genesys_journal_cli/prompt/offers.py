"""Completion at the prompt: the notation's, and the views with their arguments."""

from __future__ import annotations

from genesys_journal import Voice
from genesys_journal.guidance.completion import Completion, complete, current_form
from genesys_journal.model.names import fold
from genesys_journal.model.state import State
from genesys_journal_cli.prompt.views import QUIT, is_a_verb, view_in, view_words

# A view's argument is completed as it would be after these words.
_READS_LIKE = {
    "help": "",
    "odds": "secret test ",
    "audit": "dispute ",
    "sheet": "secret remove ",
    "validate": "secret remove ",
}


def offers(text: str, state: State, language: str) -> list[Completion]:
    first, space, rest = text.lstrip().partition(" ")
    if not space:
        verbs = complete(text, state, language)
        views = [
            Completion(len(text) - len(first), f"{word} ", word, _summary(name, language))
            for name, word in view_words(language).items()
            if fold(word).startswith(fold(first)) and not is_a_verb(word, state.game)
        ]
        is_whole = any(fold(view.display) == fold(first) for view in views)
        return [*views, *verbs] if is_whole else [*verbs, *views]
    view = view_in(first, state.game)
    if view is None or is_a_verb(first, state.game):
        return complete(text, state, language)
    if (like := _READS_LIKE.get(view.command)) is None:
        return []
    shift = len(text) - len(rest) - len(like)
    found = complete(like + rest, state, language)
    return [
        offer._replace(start=offer.start + shift)
        for offer in found
        if view.command == "odds" or (offer.start == len(like) and "." not in offer.replacement)
    ]


def hint(text: str, state: State, language: str) -> str:
    """The form of the verb being typed, or what the view is for."""
    if form := current_form(text, state, language):
        return form
    view = view_in(text, state.game)
    return _summary(view.command, language) if view else Voice(language).say("play.no_verb_yet")


def _summary(command: str, language: str) -> str:
    return Voice(language).say("play.leave" if command == QUIT else f"cli.command.{command}")
