"""The games that a journal can hold. Each is imported only when a campaign plays it."""

from __future__ import annotations

from functools import cache
from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from genesys_journal.game import Game

DEFAULT_GAME = "genesys"
GAMES = {"genesys": "genesys_journal.games.genesys"}


@cache
def load_game(name: str) -> Game:
    game: Game = import_module(GAMES[name]).GAME
    return game


def load_game_of_topic(topic: str) -> None:
    """Registers the events of the game that a topic starts with, if there is one."""
    if (name := topic.partition(".")[0]) in GAMES:
        load_game(name)
