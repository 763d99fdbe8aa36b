"""Getting started: `init`, `help` and `completion`."""

import os
import shlex
from contextlib import suppress
from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from genesys_journal import Journal, JournalError
from genesys_journal.core.registry import DEFAULT_GAME, GAMES
from genesys_journal.games import game_of, load_game
from genesys_journal.games.common import game_named
from genesys_journal_cli.terminal.invocation import Invocation, WrongUsage, first_lines
from genesys_journal_cli.terminal.names import COMMANDS
from genesys_journal_cli.terminal.render.verbs import verb_help
from genesys_journal_projections.common import Line, Styled


def help(
    call: Invocation,
    words: Annotated[list[str] | None, Argument(metavar="VERB", help="cli.argument.verb")] = None,
) -> None:
    game, typed = load_game(DEFAULT_GAME), " ".join(words or ())
    with suppress(JournalError):  # Help needs no journal, but one picks the game and the language.
        game = game_of(call.read("players").state)
    voice = call.voice()
    try:
        call.out.show(verb_help(game, typed, voice), always_wrap=True)
    except JournalError as error:
        raise WrongUsage(error.message.key, **error.message.params) from None
    if not typed or typed in COMMANDS:
        key = "help.also_a_command" if typed else "help.more"
        call.out.show(["", voice.say(key, command=typed)], always_wrap=True)


INSTALLING = {
    "bash": "gj completion bash >> ~/.bashrc",
    "zsh": "gj completion zsh >> ~/.zshrc",
    "fish": "mkdir -p ~/.config/fish/conf.d; gj completion fish > ~/.config/fish/conf.d/gj.fish",
    "powershell": "New-Item -Force -Type Directory (Split-Path $PROFILE); "
    "gj completion powershell | Add-Content $PROFILE",
}


def completion(
    call: Invocation,
    shell: Annotated[str | None, Argument(metavar="SHELL", help="cli.argument.shell")] = None,
) -> None:
    name = Path(shell or _running_shell()).stem.lower().replace("pwsh", "powershell")
    if name not in INSTALLING:
        raise WrongUsage("cli.completion.which", typed=shell, choices=tuple(INSTALLING))
    if call.out.is_screen:
        voice = call.voice()
        line = Line(lead=Styled(f"  {INSTALLING[name]}", "bold"))
        call.out.show([voice.say("cli.completion.install", shell=name), line])
    else:
        call.out.show_bytes((Path(__file__).parents[1] / "shell" / f"completion.{name}").read_bytes())


def _running_shell() -> str:
    import shellingham  # type: ignore[import-untyped]

    with suppress(OSError, RuntimeError):
        return str(shellingham.detect_shell()[0])
    return os.environ.get("SHELL", "")


def init(
    call: Invocation,
    title: Annotated[list[str] | None, Argument(metavar="TITLE", help="cli.argument.title")] = None,
    game: Annotated[str | None, Option("--game", metavar="GAME", help="cli.init.game")] = None,
) -> None:
    if game is not None and game_named(game) not in GAMES:
        raise WrongUsage("notation.unknown_game", typed=game, games=list(GAMES))
    voice, lines = call.voice(), first_lines(call, " ".join(title or ()), game)
    with Journal.create(call.location) as journal:
        journal.record_all(lines)
    option = f" -j {shlex.quote(str(call.location))}" if call.named_journal else ""
    call.out.show([voice.say("cli.init.done", path=call.location), voice.say("cli.init.next", option=option)])
