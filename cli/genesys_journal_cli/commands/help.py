"""`help`: the notation's verbs. The commands have `--help`."""

from __future__ import annotations

from contextlib import suppress
from typing import Annotated

from typer import Argument

from genesys_journal import JournalError
from genesys_journal.games import DEFAULT_GAME, load_game
from genesys_journal_cli.commands import COMMANDS
from genesys_journal_cli.invocation import Invocation, WrongUsage
from genesys_journal_cli.render.verbs import verb_help


def help(
    call: Invocation,
    words: Annotated[list[str] | None, Argument(metavar="VERB", help="cli.argument.verb")] = None,
) -> None:
    game, typed = load_game(DEFAULT_GAME), " ".join(words or ())
    with suppress(JournalError):  # Help needs no journal, but one picks the game and the language.
        game = call.read("players").state.game
    voice = call.voice()
    try:
        call.out.show(verb_help(game, typed, voice), always_wrap=True)
    except JournalError as error:
        raise WrongUsage(error.message.key, **error.message.params) from None
    if not typed or typed in COMMANDS:
        key = "help.also_a_command" if typed else "help.more"
        call.out.show(["", voice.say(key, command=typed)], always_wrap=True)
