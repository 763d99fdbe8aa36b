"""Digests of the source, since any change to it may change what a fold gives."""

from __future__ import annotations

from collections.abc import Iterable
from functools import cache
from hashlib import sha256
from pathlib import Path

from genesys_journal.games import DEFAULT_GAME, package_of

_LIBRARY = Path(__file__).parent.parent
_GAMES, _KIT = _LIBRARY / "games", _LIBRARY / "sheetkit"


@cache
def fingerprint() -> str:
    """Of what every campaign runs. Each starts in the default game, and pays for no other."""
    shared = [path for path in _LIBRARY.iterdir() if path not in (_GAMES, _KIT)]
    return _digest((*shared, _GAMES / "__init__.py", _GAMES / package_of(DEFAULT_GAME)))


def game_fingerprints(games: Iterable[str]) -> list[str]:
    return [_of_game(game) for game in games if game != DEFAULT_GAME]


@cache
def _of_game(game: str) -> str:
    # The name may come from a stranger's journal, so it only picks among the folders that are there.
    return _digest((_KIT, *(path for path in _GAMES.iterdir() if path.name == package_of(game))))


def _digest(places: Iterable[Path]) -> str:
    digest = sha256()
    for place in sorted(places):
        for path in [place] if place.suffix == ".py" else sorted(place.rglob("*.py")):
            digest.update(path.read_bytes())
    return digest.hexdigest()[:16]
