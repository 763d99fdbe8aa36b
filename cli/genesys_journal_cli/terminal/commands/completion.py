"""Tab in a shell: `completion` gives Typer's script, and the callbacks here give Typer names and verbs.

Typer neither quotes an offer nor shows one that does not start as typed. So a name is offered one word at a
time, which is enough to find it, and the typed letters are kept, since case and accents never matter.
"""

import os
import re
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path
from threading import Thread
from typing import Any

from typer import Argument, Context
from typer.completion import get_completion_script

from genesys_journal import Journal, State
from genesys_journal.core import simple
from genesys_journal.games import new_state
from genesys_journal_projections.common import Line, Styled
from .. import Invocation, WrongUsage
from ..app import COMPLETE
from ..options import one_of

PATIENCE = 2.0
"""In seconds, for a journal that is locked, or long and without snapshots."""
INSTALLING = {
    "bash": "gj completion bash >> ~/.bashrc",
    "zsh": "gj completion zsh >> ~/.zshrc",
    "fish": "mkdir -p ~/.config/fish/conf.d; gj completion fish > ~/.config/fish/conf.d/gj.fish",
    "powershell": "New-Item -Force -Type Directory (Split-Path $PROFILE); "
    "gj completion powershell | Add-Content $PROFILE",
}


def completion(
    call: Invocation,
    shell: str | None = Argument(
        None, metavar="SHELL", help="cli.argument.shell", autocompletion=one_of(*INSTALLING)
    ),
) -> None:
    name = Path(shell or _running_shell()).stem.lower().replace("pwsh", "powershell")
    if name not in INSTALLING:
        raise WrongUsage("cli.completion.which", typed=shell, choices=tuple(INSTALLING))
    if call.out.is_screen:
        line = Line(lead=Styled(f"  {INSTALLING[name]}", "bold"))
        call.out.show([call.say("cli.completion.install", shell=name), line])
        return
    for program in ("gj", "genesys-journal"):
        script = get_completion_script(prog_name=program, complete_var=COMPLETE, shell=name)
        call.out.show_bytes(f"\n{script}\n".encode())


def _running_shell() -> str:
    import shellingham  # type: ignore[import-untyped]

    with suppress(OSError, RuntimeError):
        return str(shellingham.detect_shell()[0])
    return os.environ.get("SHELL", "")


def a_name(metavar: str, help: str) -> Any:
    """An argument that Tab completes with the names of the players and the cast."""
    return Argument(metavar=metavar, help=help, autocompletion=_names)


def a_line(metavar: str, help: str) -> Any:
    """An argument that Tab completes as the prompt would."""
    return Argument(metavar=metavar, help=help, autocompletion=_notation)


def _names(ctx: Context, incomplete: str) -> list[str]:
    state = _players_state(ctx)
    players = [player.name for player in state.players.values()]
    return _words_of(players + [owner.name for owner in state.owners.values()], incomplete)


def seat_names(ctx: Context, incomplete: str) -> list[str]:
    players = [player.name for player in _players_state(ctx).players.values()]
    return _words_of([*players, "mesa", "tv", "all"], incomplete)


def _notation(ctx: Context, incomplete: str) -> list[tuple[str, str]]:
    state = _players_state(ctx)
    words = ["test"] if ctx.info_name == "odds" else []
    words += ctx.params.get("words") or ()
    head = "".join(f"{word} " for word in words)
    found = _offers(head, incomplete, state, ctx.obj.language)
    if len(found) == 1 and (owner := next(iter(found))).endswith("."):
        # A shell puts a space after a single offer, so an owner comes with its descriptors.
        found = _offers(head, owner, state, ctx.obj.language) or found
    return list(found.items())


def _offers(head: str, word: str, state: State, language: str) -> dict[str, str]:
    """Each with a note if it is a verb. Typer reads notes as markup, so none may hold a user's text."""
    from genesys_journal.guidance.completion import complete

    text = head + word
    stem, typed = re.split(r"(?=[^ .]*$)", word, maxsplit=1)
    done = len(re.findall("[^ .]+", stem))
    found = {}
    for offer in complete(text, state, language):
        written = text[: offer.start] + offer.replacement
        # Only the part at the cursor: one name of `Owner.Descriptor`, with the mark that follows it.
        parts = re.findall(r'("[^"]*"|[^ .:]+)([.:]?)', written[len(head) :])
        for name, mark in parts[done : done + 1]:
            for rest in _words_of([name], typed):
                found[stem + rest + mark] = "" if head or stem else offer.note
    return found


def _words_of(names: Iterable[str], typed: str) -> list[str]:
    words = (word for name in names for word in re.findall(r"\w[\w-]*", name))
    begun = (word for word in words if simple(word).startswith(simple(typed)))
    return list(dict.fromkeys(typed + word[len(typed) :] for word in begun))


def _players_state(ctx: Context) -> State:
    """An empty game if there is no file to read. A key is no reason to write, or to connect to a server."""
    found = [new_state()]
    call = ctx.obj
    call.named_journal = ctx.params.get("journal")

    def look() -> None:
        with suppress(Exception):  # Whatever it said would land in the middle of the user's line.
            if isinstance(path := call.location, Path) and path.is_file():
                journal = call.journal() if call.notation_file else Journal.open(path, read_only=True)
                with journal:
                    found.append(journal.read("players").state)

    thread = Thread(target=look, daemon=True)
    thread.start()
    thread.join(PATIENCE)
    call.contract_language = found[-1].contract.get("language")
    return found[-1]
