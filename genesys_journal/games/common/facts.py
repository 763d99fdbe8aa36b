"""`expect`: a line that states a fact, records nothing, and is an error if the fact is false."""

from genesys_journal.core import Keyword, Message, State, Unmet
from genesys_journal.games import Command, Game, Turn
from genesys_journal.notation import Reader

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
