"""What is imported only when it is needed: a campaign's game, and the rarer public names.

A game's name, such as `savage-worlds`, is what `contract game` takes and what its topics and catalogue keys
start with. Its package is that name as Python can spell it.
"""

from collections.abc import Callable, Collection
from functools import cache
from importlib import import_module
from types import ModuleType

DEFAULT_GAME = "genesys"
GAMES = {
    "genesys": "genesys_journal.games.genesys",
    "ludosystem": "genesys_journal.games.ludosystem",
    "3det": "genesys_journal.games.game_3det",
    "savage-worlds": "genesys_journal.games.savage_worlds",
    "cthulhu": "genesys_journal.games.cthulhu",
}


def package_of(name: str) -> str:
    """`savage_worlds` for `savage-worlds`, and `game_3det` for `3det`."""
    return ("game_" if name[:1].isdigit() else "") + name.replace("-", "_")


def name_of(package: str) -> str:
    return package.removeprefix("game_").replace("_", "-")


@cache
def import_game(name: str) -> ModuleType:
    """Its package, whose import registers its events."""
    import_module(GAMES[DEFAULT_GAME])  # Its words are reserved in every game, whichever is loaded first.
    return import_module(GAMES[name])


def load_game_of_topic(topic: str) -> None:
    if (name := topic.partition(".")[0]) in GAMES:
        import_game(name)
    elif name == "sheetkit":
        import_module("genesys_journal.games.sheetkit")


def lazy_names(package: str, public: Collection[str], *homes: str) -> Callable[[str], object]:
    """A package's `__getattr__`. It looks in each of these modules in turn, so the lightest go first."""

    def find(name: str) -> object:
        for home in homes if name in public else ():
            if hasattr(module := import_module(home, package), name):
                return getattr(module, name)
        raise AttributeError(f"module {package!r} has no attribute {name!r}")

    return find
