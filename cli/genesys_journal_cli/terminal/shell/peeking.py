"""A look at the journal that leaves no trace, tells no secret, and never keeps a key waiting."""

from contextlib import suppress
from functools import cache
from pathlib import Path
from threading import Thread

from genesys_journal import Journal, State
from genesys_journal.core.registry import DEFAULT_GAME
from genesys_journal.games import load_game
from genesys_journal_cli.terminal.invocation import Invocation

PATIENCE = 2.0
"""In seconds, for a journal that is locked, or long and without snapshots."""


@cache
def players_state(call: Invocation) -> State:
    """An empty game if there is no file to read. A key is no reason to connect to a server."""
    found = [load_game(DEFAULT_GAME).state()]

    def look() -> None:
        with suppress(Exception):
            if isinstance(path := call.location, Path) and path.is_file():
                journal = call.journal() if call.has_own_journal else Journal.open(path, read_only=True)
                with journal:
                    found.append(journal.read("players").state)

    (thread := Thread(target=look, daemon=True)).start()
    thread.join(PATIENCE)
    call.contract_language = found[-1].contract.get("language")
    return found[-1]
