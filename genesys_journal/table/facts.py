"""`expect`: a line that states a fact, records nothing, and is an error if the fact is false."""

from __future__ import annotations

from genesys_journal.errors import Unmet
from genesys_journal.language import Message
from genesys_journal.model.state import State
from genesys_journal.notation.command import Command
from genesys_journal.notation.keywords import Keyword
from genesys_journal.notation.reader import Reader
from genesys_journal.rules.game import Game
from genesys_journal.rules.turn import Turn

REFUSED = Keyword("refused", "recusado", "recusada")


def compare(what: Message, expected: object, actual: object) -> None:
    if expected != actual:
        raise Unmet("refusal.unmet", what=what, expected=expected, actual=actual)


class OpenDisputes(Command):
    verb = Keyword("disputes", "questionamentos", "disputas", "questões")

    def __init__(self, line: Reader) -> None:
        self.count = line.number()

    def decide(self, turn: Turn[State]) -> None:
        compare(Message("refusal.fact.disputes"), self.count, len(turn.state.disputes))


class IsRefused(Command):
    """The handler tries the rest of the line, since that may be a correction."""

    verb = REFUSED

    def __init__(self, line: Reader) -> None:
        self.start = line.position
        line.rest()


FACTS = (OpenDisputes, IsRefused)


class Expect(Command):
    verb = Keyword("expect", "conferir")

    def __init__(self, line: Reader) -> None:
        self.fact = self.read_subcommand(line)

    @classmethod
    def subcommands(cls, game: Game) -> tuple[type[Command], ...]:
        return (*game.facts, *FACTS)

    def decide(self, turn: Turn[State]) -> None:
        self.fact.decide(turn)


VERBS = (Expect,)
