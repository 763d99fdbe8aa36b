"""What may follow `expect`."""

from collections.abc import Callable

from genesys_journal.core import GameWord, Handle, Keyword, Message, Name
from genesys_journal.games.common import Fact, OwnerCommand, any_number, compare, facts_of, yes_or_no
from genesys_journal.games.sheetkit import HasStat, InOrder
from genesys_journal.notation import Reader
from .declaring import spending
from .health import Damage
from .sheet import ATTRIBUTES, CURRENCY_WORDS, HEALTH, PA, PM, POINTS
from .state import LatestRoll, VictoryState, VictoryTurn

Read = Callable[[Reader], object]

SUCCESS = GameWord("success", "sucesso")
FAILURE = GameWord("failure", "falha")
DEFEATED = GameWord("defeated", "derrota", "derrotado", "derrotada")
_NOTHING = Message("3det.refusal.fact.nothing")


def _of_a_character(
    word: Keyword, actual: Callable[[VictoryState, Handle], object], expected: Read = any_number
) -> Fact:
    def of_the_named(turn: VictoryTurn, name: Name) -> object:
        return actual(turn.state, turn.character(name).handle)

    return Fact(word, of_the_named, expected, Reader.owner)


def _of_a_roll(word: Keyword, actual: Callable[[LatestRoll], object], expected: Read = any_number) -> Fact:
    def of_the_latest(state: VictoryState, who: Handle) -> object:
        roll = state.latest_rolls.get(who.id)
        found = actual(roll) if roll else None
        return _NOTHING if found is None else found

    return _of_a_character(word, of_the_latest, expected)


def _result(roll: LatestRoll) -> Keyword | None:
    if roll.succeeded is None:
        return None
    return SUCCESS if roll.succeeded else FAILURE


class Order(InOrder):
    def actual(self, turn: VictoryTurn) -> list[Handle]:
        return [one.who for one in turn.state.order(secret=turn.secret)]


class NextTurn(OwnerCommand):
    verb = GameWord("turn", "vez")

    def decide(self, turn: VictoryTurn) -> None:
        first = turn.state.next_to_act(secret=turn.secret)
        expected = turn.character(self.who).handle
        compare(Message("3det.refusal.fact.turn"), expected, first.who if first else _NOTHING)


FACTS = facts_of(
    "3det",
    _of_a_roll(GameWord("total", "total"), lambda roll: roll.total),
    _of_a_roll(GameWord("result", "resultado"), _result, lambda line: line.require(SUCCESS, FAILURE)),
    _of_a_roll(GameWord("cap", "limite"), lambda roll: roll.cap),
    _of_a_roll(Damage.verb, lambda roll: roll.damage),
    _of_a_character(HEALTH, VictoryState.health),
    _of_a_character(CURRENCY_WORDS[PA], lambda state, who: state.balance(who, PA)),
    _of_a_character(CURRENCY_WORDS[PM], lambda state, who: state.balance(who, PM)),
    _of_a_character(DEFEATED, VictoryState.is_defeated, yes_or_no),
    Order,
    NextTurn,
    HasStat.of(ATTRIBUTES),
    _of_a_character(POINTS, lambda state, who: spending(state, state.owners[who.id]).spent),
)
