"""The commands that run inside the prompt, and how a line is told to be one."""

from __future__ import annotations

import re
from typing import NamedTuple

from genesys_journal.language import PORTUGUESE
from genesys_journal.model.names import fold
from genesys_journal.notation.tokens import QUOTES, tidy
from genesys_journal.recording.grammar import verbs_of
from genesys_journal.rules.game import Game
from genesys_journal_cli.commands import COMMANDS, IN_PORTUGUESE, command_spelt

QUIT = "quit"
NOT_HERE = ("play", "serve", "demo", "init", "restore", "do", "completion")
_IN_PORTUGUESE = {**IN_PORTUGUESE, QUIT: "sair"}
_ONLY_HERE = {QUIT: QUIT, "exit": QUIT, _IN_PORTUGUESE[QUIT]: QUIT, "?": "help"}
_QUOTED = rf"[{QUOTES}][^{QUOTES}]*[{QUOTES}]"


class View(NamedTuple):
    command: str
    words: list[str]


def view_in(line: str, game: Game) -> View | None:
    """A word that is a verb too means the verb, except for `experience` without its colon."""
    # Not shlex: an apostrophe is no quote here.
    first, *words = re.findall(rf"(?:{_QUOTED}|\S)+", tidy(line)) or [""]
    if first == "gj" and words:
        first, *words = words
    command = _ONLY_HERE.get(fold(first)) or command_spelt(first)
    if command is None or (is_a_verb(first, game) and (command != "experience" or ":" in line)):
        return None
    return View(command, [word[1:-1] if re.fullmatch(_QUOTED, word) else word for word in words])


def is_a_verb(word: str, game: Game) -> bool:
    return any(fold(word) in command.verb.spellings for command in verbs_of(game))


def view_words(language: str) -> dict[str, str]:
    """Each command that works here, with the word for it."""
    names = (name for name in (*COMMANDS, QUIT) if name not in NOT_HERE)
    return {name: _IN_PORTUGUESE.get(name, name) if language == PORTUGUESE else name for name in names}
