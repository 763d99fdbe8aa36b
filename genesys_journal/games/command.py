"""A command is a line that has been read. Its class is a row in the table of verbs."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any, ClassVar

from genesys_journal.core import Keyword, Message
from genesys_journal.core.registry import name_of
from genesys_journal.notation import Reader

from .game import load_game

if TYPE_CHECKING:
    from .game import Game
    from .turn import Turn


class Command:
    verb: ClassVar[Keyword]
    is_a_players: ClassVar[bool] = False
    """Whether it is a player's own choice, whoever types it. Then no secret may refuse it."""

    def __init__(self, line: Reader) -> None:
        """Reads what follows the verb. It cannot see the game, so it can only find a line malformed."""

    def decide(self, turn: Turn[Any]) -> None:
        """Emits the line's events, or refuses it."""
        raise NotImplementedError

    def is_about_a_secret(self) -> bool:
        """Whether the line is secret even without the word."""
        return False

    def shown_as(self) -> str | None:
        """What the history shows, for a line that only a program would write."""
        return None

    @classmethod
    def help(cls, about: str, after: str = "") -> Message:
        """Its `form` or its `meaning`. `after` is the verb that it follows, for a setting or a fact."""
        package = cls.__module__.split(".")
        page = f"{name_of(package[2])}.verb" if package[1] == "games" and package[2] != "common" else "verb"
        return Message(f"{page}.{f'{after}-' if after else ''}{cls.verb.english}.{about}")

    @classmethod
    def help_in(cls, game: Game, about: str, after: str = "") -> Message:
        """The same, for a shared verb whose words depend on the game."""
        return cls.help(about, after)

    @classmethod
    def subcommands(cls, game: Game) -> tuple[type[Command], ...]:
        """For a verb like `contract`, whose next word picks the rest of its grammar."""
        return ()

    def read_subcommand(self, line: Reader) -> Command:
        commands = self.subcommands(load_game(line.state_type.game_name))
        verb = line.require(*(command.verb for command in commands))
        chosen = next(command for command in commands if command.verb is verb)
        line.form = chosen.help("form", self.verb.english)
        return chosen(line)
