"""What may follow `expect`."""

from genesys_journal.core import GameWord, Handle, Message, Refused, limits
from genesys_journal.games import Command
from genesys_journal.games.common import compare
from genesys_journal.games.sheetkit import HasStat, InOrder
from genesys_journal.notation import NO, YES, Reader

from .cards import read_card
from .efforts import card_of, runner_named, running_chase
from .state import TRAITS, Outcome, SavageTurn

FRONT = GameWord("front", "dianteira")
REAR = GameWord("rear", "retaguarda")


class Fact(Command):
    expected: object

    def actual(self, turn: SavageTurn) -> object:
        raise NotImplementedError

    def decide(self, turn: SavageTurn) -> None:
        actual = self.actual(turn)
        what = Message(f"savage-worlds.refusal.fact.{self.verb.english}", owners=turn.found)
        compare(what, self.expected, actual)


def _latest_roll(turn: SavageTurn) -> Outcome:
    if turn.state.outcome is None:
        raise Refused("savage-worlds.refusal.no_roll")
    return turn.state.outcome


class Success(Fact):
    verb = GameWord("success", "sucesso")

    def __init__(self, line: Reader) -> None:
        self.expected = self.verb

    def actual(self, turn: SavageTurn) -> object:
        return Success.verb if _latest_roll(turn).success else Failure.verb


class Failure(Success):
    verb = GameWord("failure", "falha", "fracasso")


class NumberFact(Fact):
    def __init__(self, line: Reader) -> None:
        self.expected = line.number(least=-limits.NUMBER)


class Total(NumberFact):
    verb = GameWord("total", "total")

    def actual(self, turn: SavageTurn) -> object:
        return _latest_roll(turn).total


class Raises(NumberFact):
    verb = GameWord("raises", "ampliações", "ampliação")

    def actual(self, turn: SavageTurn) -> object:
        return _latest_roll(turn).raises


class CardsLeft(NumberFact):
    verb = GameWord("deck", "baralho")

    def actual(self, turn: SavageTurn) -> object:
        return len(turn.state.table_deck.left)


class RoundNumber(NumberFact):
    verb = GameWord("round", "rodada")

    def actual(self, turn: SavageTurn) -> object:
        return running_chase(turn).round


class ChaseIsOn(Fact):
    verb = GameWord("chase", "perseguição")

    def __init__(self, line: Reader) -> None:
        self.expected = line.accept(YES, NO) or YES

    def actual(self, turn: SavageTurn) -> object:
        return YES if turn.state.chase else NO


class KeptCard(Fact):
    verb = GameWord("card", "carta")

    def __init__(self, line: Reader) -> None:
        self.name = line.owner()
        self.expected = read_card(line).card

    def actual(self, turn: SavageTurn) -> object:
        return card_of(turn.state, runner_named(turn, self.name), self.name.span)


class InZone(Fact):
    verb = GameWord("zone", "área", "zona")

    def __init__(self, line: Reader) -> None:
        self.name = line.owner()
        self.expected = line.require(FRONT, REAR)

    def actual(self, turn: SavageTurn) -> object:
        runner = runner_named(turn, self.name)
        card_of(turn.state, runner, self.name.span)
        return FRONT if turn.state.running.driver_of(runner).zone == "front" else REAR


class Order(InOrder):
    def actual(self, turn: SavageTurn) -> list[Handle]:
        return [runner.owner for runner in running_chase(turn).order]


class Condition(Fact):
    def __init__(self, line: Reader) -> None:
        self.name = line.owner()
        self.expected = line.accept(YES, NO) or YES

    def holds(self, turn: SavageTurn) -> bool:
        raise NotImplementedError

    def actual(self, turn: SavageTurn) -> object:
        return YES if self.holds(turn) else NO


class IsDelayed(Condition):
    verb = GameWord("delayed", "atrasado", "atrasada")

    def holds(self, turn: SavageTurn) -> bool:
        runner = runner_named(turn, self.name)
        return turn.state.running.driver_of(runner).is_delayed


class IsShaken(Condition):
    verb = GameWord("shaken", "abalado", "abalada")

    def holds(self, turn: SavageTurn) -> bool:
        return turn.owner(self.name).id in turn.state.shaken


class IsFleeing(Condition):
    verb = GameWord("fleeing", "fugindo")

    def holds(self, turn: SavageTurn) -> bool:
        runner = runner_named(turn, self.name)
        return turn.state.running.driver_of(runner).flight is not None


class HasEscaped(Condition):
    verb = GameWord("escaped", "escapou", "fugiu")

    def holds(self, turn: SavageTurn) -> bool:
        return turn.owner(self.name).handle in turn.state.escaped


class HasTrait(HasStat):
    section = TRAITS


FACTS = (
    Success, Failure, Total, Raises, CardsLeft, KeptCard, InZone, Order, RoundNumber, ChaseIsOn,
    IsDelayed, IsShaken, IsFleeing, HasEscaped, HasTrait,
)  # fmt: skip
