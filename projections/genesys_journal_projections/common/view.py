"""What the shared projections ask of a game."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from functools import cache
from importlib import import_module
from typing import Any, Literal

from genesys_journal import Event, Handle, Message, Part, State, Step
from genesys_journal.core import Owner, Throw
from genesys_journal.core.registry import package_of

from .accounting import NO_ACCOUNTING, Accounting
from .beats import Beat, Revision
from .readings import Reading


@dataclass(frozen=True, slots=True)
class Usage:
    who: Handle | str
    """An owner or a player. A plain name is of somebody whom the game does not know."""
    descriptor: Part | None = None
    throw: Throw | None = None
    dice: int | None = None
    """How many plain dice make the throw, for one that is given only as a sum."""
    key: str | None = None
    """Throws that share a key are one throw, judged again."""


Role = Literal["sheet", "opens", "prepares", "answers", "plain"]


@dataclass(frozen=True, eq=False, kw_only=True)
class GameView:
    """How one game's events and states read. Its folder in `games/` names this `VIEW`."""

    readings: Callable[[Any, Owner], list[Reading]]
    """An owner's sheet."""
    glances: Callable[[Any], Mapping[str, list[Reading]]]
    """The rows that `status` shows, such as conditions and marked Tracks, by their owner's id."""
    role: Callable[[Step], Role]
    """Whether an entry only declares, opens an exchange, prepares a roll or answers the exchange before."""
    beats: Callable[[Step], Iterable[Beat | Revision]]
    """What an entry adds to the story."""
    usage: Callable[[Event], Iterable[Usage]] = lambda event: ()
    """Whose dice and descriptors an event is about. The statistics count `roll` by themselves."""
    accounting: Accounting = NO_ACCOUNTING
    in_force: Callable[[Any], list[Message]] = lambda state: []
    """What holds for now and will pass, such as a bonus that lasts the scene."""


def view_of(state: State) -> GameView:
    return _view(state.game_name)


@cache
def _view(game: str) -> GameView:
    view: GameView = import_module(f"genesys_journal_projections.games.{package_of(game)}").VIEW
    return view
