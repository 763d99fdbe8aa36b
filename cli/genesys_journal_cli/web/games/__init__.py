"""Each game's taps, in a module named as the game's own package is."""

from __future__ import annotations

from functools import cache
from importlib import import_module
from importlib.util import find_spec

from genesys_journal.games import GAMES
from genesys_journal_cli.web.offers import Taps


@cache
def taps_of(game: str) -> Taps:
    module = f"{__name__}.{GAMES[game].rpartition('.')[2]}"
    taps: Taps = import_module(module).TAPS if find_spec(module) else Taps()
    return taps
