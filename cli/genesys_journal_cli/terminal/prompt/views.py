"""The commands that run inside the prompt: telling them from verbs, and completing both."""

import re
from itertools import takewhile

from genesys_journal import State, Voice
from genesys_journal.core import PORTUGUESE, simple
from genesys_journal.games import game_of
from genesys_journal.guidance.completion import Completion, complete, current_form
from genesys_journal.guidance.questions import view_asked_for
from genesys_journal.notation.tokens import QUOTES, tidy
from .. import COMMANDS, command_spelt, is_a_verb

QUIT = "quit"
NOT_HERE = ("play", "serve", "demo", "init", "restore", "do", "completion")
_IN_PORTUGUESE = {name: listed.portuguese for name, listed in COMMANDS.items()} | {QUIT: "sair"}
_ONLY_HERE = {QUIT: QUIT, "exit": QUIT, _IN_PORTUGUESE[QUIT]: QUIT, "?": "help"}
_QUOTED = rf"[{QUOTES}][^{QUOTES}]*[{QUOTES}]"
_WHAT_IF = re.compile(
    r"(?i)(?:gj )?(?:whatif|ese|(?:what if|e se)(?= (?:undo|amend|after|desfazer|corrigir|depois) )) "
    r"('?)(?P<line>.+?)\1\??(?P<options>(?: --json| --(?:view|lang) \S+)*)"
)
_TAKE_A_NAME = ("sheet", "validate", "experience", "audit", "recap", "history", "about")
# A view's argument is completed as it would be after these words.
_READS_LIKE = {"help": "", "whatif": "", "odds": "secret test ", "audit": "dispute "}
_READS_LIKE |= dict.fromkeys(("about", "sheet", "validate"), "secret remove ")


def view_in(line: str, state: State) -> list[str] | None:
    """The command and its words. A verb of the same name wins, except `experience` with only a name."""
    if asked_if := _WHAT_IF.fullmatch(tidy(line)):  # Its line keeps its quotes and its free text.
        return ["whatif", asked_if["line"], *asked_if["options"].split()]
    # Not shlex: an apostrophe is no quote here.
    first, *words = re.findall(rf"(?:{_QUOTED}|\S)+", tidy(line)) or [""]
    is_a_question = first and not is_a_verb(first, game_of(state)) and not re.search(r" -\S|[:.]\S", line)
    if is_a_question and (asked := view_asked_for(tidy(line), state)):
        return asked
    if first == "gj" and words:
        first, *words = words
    command = _ONLY_HERE.get(simple(first)) or command_spelt(first)
    words = [word[1:-1] if re.fullmatch(_QUOTED, word) else word for word in words]
    name = list(takewhile(lambda word: not word.startswith("-"), words))
    if command in _TAKE_A_NAME and len(name) > 1:  # Several words are one name if `sheet` would take them so.
        asked = view_asked_for(" ".join(("sheet", *name)), state) or []
        words[: len(name)] = asked[1:] or name
    if command == "experience" and is_a_verb(first, game_of(state)):
        has_only_a_name = len(words) < 2 or words[1].startswith("-") or words[0].startswith("-")
        return [command, *words] if has_only_a_name and ":" not in line else None
    return None if command is None or is_a_verb(first, game_of(state)) else [command, *words]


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
    view = view_in(first, state)
    if view is None or is_a_verb(first, game_of(state)):
        return complete(text, state, language)
    if (like := _READS_LIKE.get(view[0])) is None:
        return []
    shift = len(text) - len(rest) - len(like)
    found = complete(like + rest, state, language)
    return [
        offer._replace(start=offer.start + shift)
        for offer in found
        if view[0] in ("odds", "whatif") or (offer.start == len(like) and "." not in offer.replacement)
    ]


def hint(text: str, state: State, language: str) -> str:
    """The form of the verb being typed, or what the view is for."""
    if form := current_form(text, state, language):
        return form
    view = view_in(text, state)
    return _summary(view[0], language) if view else Voice(language).say("play.no_verb_yet")


def _summary(command: str, language: str) -> str:
    return Voice(language).say("play.leave" if command == QUIT else f"cli.command.{command}")
