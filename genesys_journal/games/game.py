"""A game is one value, and its verbs are commands. The journal knows no more of a game than this."""

from collections.abc import Callable, Mapping, Sequence
from types import ModuleType
from typing import Any, ClassVar, Self

from genesys_journal.core import Frozen, Keyword, Message, Owner, Part, State
from genesys_journal.core.events import Event
from genesys_journal.core.registry import DEFAULT_GAME, import_game, name_of, package_of
from genesys_journal.notation import Reader
from .columns import Columns
from .offers import Taps
from .suggestions import Suggestions
from .turn import Turn


class Command:
    """A line that has been read. Its class is a row in the table of verbs."""

    verb: ClassVar[Keyword]
    is_a_players: ClassVar[bool] = False
    """Whether it is a player's own choice, whoever types it. Then no secret may refuse it."""
    asks: ClassVar[str] = ""
    """What its form asks for, if that is more than `guidance/forms/template.py` finds in its grammar."""
    may_be_whispered: ClassVar[bool] = False
    """Whether a player may send it to the Mesa alone."""
    shown_as = ""
    """What the history shows, for a line that only a program would write."""

    def __init__(self, line: Reader) -> None:
        """Reads what follows the verb. It cannot see the game, so it can only find a line malformed."""

    def decide(self, turn: Turn[Any]) -> None:
        """Emits the line's events, or refuses it."""
        raise NotImplementedError

    @classmethod
    def variant(cls, game: str, /, **attributes: object) -> type[Self]:
        """A subclass with these attributes, for a verb that is only a row in one of a game's tables."""
        module = f"genesys_journal.games.{package_of(game)}"  # Its help is in that game's catalogue.
        return type(cls.__name__, (cls,), {"__module__": module, **attributes})

    @classmethod
    def help(cls, game: "Game", about: str, after: str = "") -> Message:
        """Its `form` or its `meaning`. `after` is the verb that it follows, for a setting or a fact."""
        package = cls.__module__.split(".")
        page = f"{name_of(package[2])}.verb" if package[1] == "games" and package[2] != "common" else "verb"
        return Message(f"{page}.{f'{after}-' if after else ''}{cls.verb.english}.{about}")

    @classmethod
    def subcommands(cls, game: "Game") -> "tuple[type[Command], ...]":
        """What may follow the verb of a `CommandGroup`."""
        return ()


class PlainCommand(Command):
    """No rule bears on it, so it records what it has read: its attributes are its event's fields."""

    event: ClassVar[type[Event]]

    def decide(self, turn: Turn[Any]) -> None:
        turn.emit(self.event(**vars(self)))


class EntryCommand(Command):
    """It names earlier entries, and is secret if any of them is."""


class CommandGroup(Command):
    """A verb like `contract`, whose next word picks the rest of its grammar."""

    def __init__(self, line: Reader) -> None:
        game = load_game(line.state_type.game_name)
        commands = {command.verb: command for command in self.subcommands(game)}
        command = commands[line.require(*commands)]
        line.form = command.help(game, "form", self.verb.english)
        self.chosen = command(line)
        self.shown_as = self.chosen.shown_as

    def decide(self, turn: Turn[Any]) -> None:
        self.chosen.decide(turn)


def verbs_in(*subjects: ModuleType) -> tuple[type[Command], ...]:
    """The commands with a verb that these modules define, in the order in which they are written."""
    return tuple(
        kind
        for subject in subjects
        for kind in vars(subject).values()
        if isinstance(kind, type) and issubclass(kind, Command)
        if kind.__module__ == subject.__name__ and "verb" in vars(kind)
    )


class Game(Frozen, eq=False, kw_only=True):
    """It needs a name, a state and its verbs. The defaults are those of a game that has no such thing."""

    name: str
    title: str = ""
    """What people call it, if that is not its name."""
    state: type[State]
    subjects: Mapping[str, tuple[type[Command], ...]]
    """Its verbs, under the catalogue keys of the headings that help gives them."""
    settings: tuple[type[Command], ...] = ()
    """What may follow `contract`."""
    facts: tuple[type[Command], ...] = ()
    """What may follow `expect`."""
    pay: Callable[..., None] = lambda *payment: None
    """The `pay` of its `Transfer`, if its state has currencies."""
    starting_balance: Callable[[Any], int] = lambda state: 0
    disclose: Callable[[Any, Owner, Part | None], list[str]] = lambda state, owner, part: []
    """The public lines that say how an owner stands, if it is secret, and declare one part of its sheet."""
    awaiting: Callable[[Any], list[Message]] = lambda state: []
    """What waits for somebody's answer."""
    advice: Callable[[Any, Sequence[Event]], list[Message]] = lambda state, events: []
    """What the table may want to type after these events."""
    turn_order: Callable[[Any], list[Message]] = lambda state: []
    """Who acts in which order, first to last, while there is one."""
    suggestions: type[Suggestions[Any]] = Suggestions
    """What completion offers for the game's own slots, and what it puts first."""
    taps: Taps = Taps()
    """What each person may do now from a page."""
    columns: Columns = Columns()
    """Its sheets, in a spreadsheet."""

    @property
    def verbs(self) -> tuple[type[Command], ...]:
        return tuple(verb for verbs in self.subjects.values() for verb in verbs)


def load_game(name: str) -> Game:
    game: Game = import_game(name).GAME
    return game


def game_of(state: State) -> Game:
    return load_game(state.game_name)


def new_state() -> State:
    """Before the first entry."""
    return load_game(DEFAULT_GAME).state()


def title_of(name: str) -> str:
    return load_game(name).title or name
