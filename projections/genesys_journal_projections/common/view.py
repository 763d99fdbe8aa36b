"""What the shared projections ask of a game, and the values in which it answers."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import field
from functools import cache
from importlib import import_module
from importlib.util import find_spec
from pathlib import Path
from typing import Any, Literal

from genesys_journal import Event, Handle, Message, Moment, Part, State, Step, Transfer, Voice
from genesys_journal.core import Frozen, Owner, Throw
from genesys_journal.core.registry import GAMES, package_of
from .beats import Beat, Revision
from .lines import Line
from .said import Said


class Boxes(Frozen):
    """A Track as it is drawn: for each Stage its name, its Steps and how many of them are marked."""

    stages: tuple[tuple[object, int, int], ...]

    def spoken(self, voice: Voice, style: str) -> str:
        return " ".join("■" * marked + "□" * (steps - marked) for _, steps, marked in self.stages)


class Reading(Frozen):
    """One row of a sheet. A row without a part is about the owner itself, such as a defeat."""

    section: str
    """The catalogue key of its heading."""
    part: Part | None
    value: object
    notes: tuple[Message, ...] = ()
    under: str | None = None
    """The id of the row that it is indented under."""
    data: dict[str, object] = field(default_factory=dict)
    """The value as plain data, for JSON."""
    is_calm: bool = False
    """Keeps a row about the owner itself from being drawn as a warning."""
    meter: tuple[int, int] | None = None
    """So much of so much, for a page to draw."""
    is_vital: bool = False
    """The fight board shows it."""


class Rule(Frozen):
    text: Said
    is_house: bool = False
    """Ours, where the book is silent or unclear."""


class Effect(Frozen):
    """Something that an entry's movements brought about, in that entry or a later one."""

    entry: str
    text: Message
    decisive: bool | None = None
    """For a roll: whether it would have ended the other way without them."""


class Accounting(Frozen):
    """What only a game can tell the audit. By default a movement is told by its cause alone."""

    words: Callable[[Transfer, Sequence[Event]], Message] = lambda move, events: move.reason()
    """A movement among its entry's events, with no subject: "evoked Força: Briga from Fair to Good"."""
    rules: Callable[[Transfer, Sequence[Event]], Iterable[Rule]] = lambda move, events: ()
    """The rules that it was made under, with the arithmetic filled in."""
    effects: Callable[[Step, Iterator[Step]], Iterable[Effect]] = lambda step, later: ()
    """What an entry bought. It is given the later steps, and reads no more of them than it needs."""
    refusals: frozenset[str] = frozenset()
    """The causes by which a player pays to say no. Tables argue about them, so the audit lists them."""


class Usage(Frozen):
    """For the statistics: somebody threw dice, or drew on a descriptor."""

    who: Handle | str
    """An owner or a player. A plain name is of somebody whom the game does not know."""
    descriptor: Part | None = None
    throw: Throw | None = None
    dice: int | None = None
    """How many plain dice make the throw, for one that is given only as a sum."""
    key: str | None = None
    """Throws that share a key are one throw, judged again."""


Role = Literal["sheet", "opens", "prepares", "answers", "plain"]


class GameView(Frozen, eq=False, kw_only=True):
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
    accounting: Accounting = field(default_factory=Accounting)
    helps: Callable[[Event, Any], Iterable[tuple[Handle, Handle]]] = lambda event, state: ()
    """Each character who helps another in an event, and that other."""
    in_force: Callable[[Any], list[Message]] = lambda state: []
    """What holds for now and will pass, such as a bonus that lasts the scene."""
    agreements: Callable[[Any, Owner], Iterable[tuple[str, str]]] = lambda state, owner: ()
    """By id, what a sheet says of a thing's grammar that its name does not. Past sentences follow it too."""


def view_of(state: State) -> GameView:
    return _view(state.game_name)


@cache
def _view(game: str) -> GameView:
    """A game that has no folder of its own reads as the sheet kit's plain sheets do."""
    games = "genesys_journal_projections.games"
    own = f"{games}.{package_of(game)}"
    view: GameView = import_module(own if find_spec(own) else f"{games}.sheetkit").VIEW
    return view


Report = tuple[object, Iterable[Line]]
"""The same answer as JSON and as lines."""


def has_report(game: str, name: str) -> bool:
    """A report that only some games have, such as `odds`, is a module of that name in the game's folder."""
    return (Path(__file__).parents[1] / "games" / package_of(game) / f"{name}.py").exists()


def report_on(name: str, moment: Moment, typed: str, voice: Voice) -> Report:
    """If the campaign's game has no such report, one that has it refuses, and says whose it is."""
    package = next(package_of(game) for game in (moment.state.game_name, *GAMES) if has_report(game, name))
    report: Report = import_module(f"..games.{package}.{name}", __package__).report(moment, typed, voice)
    return report
