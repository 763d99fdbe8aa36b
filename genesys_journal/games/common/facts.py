"""`expect`: a line that states a fact, records nothing, and is an error if the fact is false."""

from collections.abc import Callable, Iterator
from typing import ClassVar, NamedTuple

from genesys_journal.core import Event, Keyword, Message, Name, State, Unmet, is_secret, limits
from genesys_journal.games import Turn
from genesys_journal.games.game import Command, CommandGroup, Game
from genesys_journal.notation import NO, YES, Reader

REFUSED = Keyword("refused", "recusado", "recusada")


def compare(what: Message, expected: object, actual: object) -> None:
    if expected != actual:
        raise Unmet("refusal.unmet", what=what, expected=expected, actual=actual)


def any_number(line: Reader) -> int:
    return line.number(least=-limits.NUMBER)


def yes_or_no(line: Reader) -> Keyword:
    return line.accept(YES, NO) or YES


def a_player(line: Reader) -> Name:
    return line.name("player")


def player_balance(turn: Turn[State], name: Name) -> int:
    player = turn.player(name)
    turn.found.append(player)
    return turn.state.balance(player)


def latest_first(turn: Turn[State]) -> Iterator[Event]:
    """The events that the line may know of, for a fact that no rule needs, and so no state keeps."""
    past = turn.context.past
    for number in past.backwards():
        if turn.secret or not is_secret(number):
            yield from reversed(past.events_of(number))


class Fact(NamedTuple):
    """`expect WORD [SUBJECT] VALUE`. If it is false, the error quotes `GAME.refusal.fact.WORD`."""

    word: Keyword
    actual: Callable[..., object]
    """Finds the true value from the turn, and from the subject if there is one. A bool is yes or no."""
    expected: Callable[[Reader], object] | None = any_number
    """Reads the value. Without it the word itself is the value, as in `expect success`."""
    subject: Callable[[Reader], object] | None = None
    """Reads whom or what the fact is about."""


class CheckFact(Command):
    scope: ClassVar[str] = ""
    fact: ClassVar[Fact]

    def __init__(self, line: Reader) -> None:
        fact = self.fact
        self.subject = [fact.subject(line)] if fact.subject else []
        self.expected = fact.expected(line) if fact.expected else fact.word

    def decide(self, turn: Turn[State]) -> None:
        actual = self.fact.actual(turn, *self.subject)
        if isinstance(actual, bool):
            actual = YES if actual else NO
        # The last thing that the line looked up is its subject: a player, an owner or a part of a sheet.
        of = turn.found[-1] if self.subject else None
        what = Message(f"{self.scope}refusal.fact.{self.verb.english}", of=of)
        compare(what, self.expected, actual)


def facts_of(game: str, *rows: Fact | type[Command]) -> tuple[type[Command], ...]:
    """A game's table of facts. One with a grammar of its own is a `Command` that calls `compare`."""
    return tuple(
        CheckFact.variant(game, scope=f"{game}.", verb=row.word, fact=row) if isinstance(row, Fact) else row
        for row in rows
    )


class OpenDisputes(CheckFact):
    verb = Keyword("disputes", "questionamentos", "disputas", "questões")
    fact = Fact(verb, lambda turn: len(turn.state.disputes), Reader.number)


class IsRefused(Command):
    """The handler tries the rest of the line, since that may be a correction."""

    verb = REFUSED
    asks = "<line:text>"

    def __init__(self, line: Reader) -> None:
        self.start = line.position
        line.rest()


class Expect(CommandGroup):
    verb = Keyword("expect", "conferir")

    @classmethod
    def subcommands(cls, game: Game) -> tuple[type[Command], ...]:
        return (*game.facts, OpenDisputes, IsRefused)
