"""Reports that only some games have, such as `odds`: each is a module of that name in the game's folder."""

from collections.abc import Iterable
from importlib import import_module
from pathlib import Path

from genesys_journal import Moment, Voice
from genesys_journal.core.registry import GAMES, package_of
from .common import Line

Report = tuple[object, Iterable[Line]]
"""The same answer as JSON and as lines."""


def report_on(name: str, moment: Moment, typed: str, voice: Voice) -> Report:
    """If the campaign's game has no such report, one that has it refuses, and says whose it is."""
    packages = map(package_of, (moment.state.game_name, *GAMES))
    games = Path(__file__).with_name("games")
    package = next(it for it in packages if (games / it / f"{name}.py").exists())
    report: Report = import_module(f".games.{package}.{name}", __package__).report(moment, typed, voice)
    return report
