"""What may follow `expect`."""

from genesys_journal.core import GameWord, Handle, Message, limits
from genesys_journal.games import Command
from genesys_journal.games.common import compare
from genesys_journal.games.sheetkit import HasStat, InOrder
from genesys_journal.notation import NO, YES, Reader

from .budget import spending
from .health import Damage
from .sheet import ATTRIBUTES, CURRENCY_WORDS, HEALTH, PA, PM, POINTS
from .state import LatestRoll, VictoryState, VictoryTurn

SUCCESS, FAILURE = GameWord("success", "sucesso"), GameWord("failure", "falha")
_NOTHING = Message("3det.refusal.fact.nothing")


class _OfACharacter(Command):
    def __init__(self, line: Reader) -> None:
        self.who = line.owner()
        self.expected = self.read(line)

    def read(self, line: Reader) -> object:
        return line.number(least=-limits.NUMBER)

    def actual(self, state: VictoryState, who: Handle) -> object:
        raise NotImplementedError

    def decide(self, turn: VictoryTurn) -> None:
        who = turn.character(self.who).handle
        actual = self.actual(turn.state, who)
        what = Message(f"3det.refusal.fact.{self.verb.english}", who=who)
        compare(what, self.expected, _NOTHING if actual is None else actual)


class _OfARoll(_OfACharacter):
    def actual(self, state: VictoryState, who: Handle) -> object:
        roll = state.latest_rolls.get(who.id)
        return self.of(roll) if roll else None

    def of(self, roll: LatestRoll) -> object:
        raise NotImplementedError


class Total(_OfARoll):
    verb = GameWord("total", "total")

    def of(self, roll: LatestRoll) -> object:
        return roll.total


class Cap(_OfARoll):
    verb = GameWord("cap", "limite")

    def of(self, roll: LatestRoll) -> object:
        return roll.cap


class DamageTaken(_OfARoll):
    verb = Damage.verb

    def of(self, roll: LatestRoll) -> object:
        return roll.damage


class Result(_OfARoll):
    verb = GameWord("result", "resultado")

    def read(self, line: Reader) -> object:
        return line.require(SUCCESS, FAILURE)

    def of(self, roll: LatestRoll) -> object:
        return None if roll.succeeded is None else SUCCESS if roll.succeeded else FAILURE


class Health(_OfACharacter):
    verb = HEALTH

    def actual(self, state: VictoryState, who: Handle) -> object:
        return state.health(who)


class ActionPoints(_OfACharacter):
    verb = CURRENCY_WORDS[PA]

    def actual(self, state: VictoryState, who: Handle) -> object:
        return state.balance(who, PA)


class ManaPoints(_OfACharacter):
    verb = CURRENCY_WORDS[PM]

    def actual(self, state: VictoryState, who: Handle) -> object:
        return state.balance(who, PM)


class PointsSpent(_OfACharacter):
    verb = POINTS

    def actual(self, state: VictoryState, who: Handle) -> object:
        return spending(state, state.owners[who.id]).spent


class IsDefeated(_OfACharacter):
    verb = GameWord("defeated", "derrota", "derrotado", "derrotada")

    def read(self, line: Reader) -> object:
        return line.accept(YES, NO) or YES

    def actual(self, state: VictoryState, who: Handle) -> object:
        return YES if state.is_defeated(who) else NO


class HasAttribute(HasStat):
    section = ATTRIBUTES


class Order(InOrder):
    def actual(self, turn: VictoryTurn) -> list[Handle]:
        return [one.who for one in turn.state.order(secret=turn.secret)]


class NextTurn(Command):
    verb = GameWord("turn", "vez")

    def __init__(self, line: Reader) -> None:
        self.who = line.owner()

    def decide(self, turn: VictoryTurn) -> None:
        first = turn.state.next_to_act(secret=turn.secret)
        expected = turn.character(self.who).handle
        compare(Message("3det.refusal.fact.turn"), expected, first.who if first else _NOTHING)


FACTS = (
    Total, Result, Cap, DamageTaken, Health, ActionPoints, ManaPoints, IsDefeated, Order, NextTurn,
    HasAttribute, PointsSpent,
)  # fmt: skip
