"""What may follow `expect`."""

from collections.abc import Callable

from genesys_journal.core import GameWord, Handle, Keyword, Message, Name
from genesys_journal.games.common import Fact, OwnerCommand, any_number, compare, facts_of, yes_or_no
from genesys_journal.games.common.facts import latest_first
from genesys_journal.games.sheetkit import HasStat, InOrder
from genesys_journal.notation import Reader
from .combat import AttackMade, DefenceMade
from .declaring import spending
from .efforts import RollEvent
from .health import Damage
from .sheet import ATTRIBUTES, CURRENCY_WORDS, HEALTH, PA, PM, POINTS
from .state import VictoryState, VictoryTurn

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


def _of_a_roll(word: Keyword, actual: Callable[[RollEvent], object], expected: Read = any_number) -> Fact:
    def of_the_latest(turn: VictoryTurn, name: Name) -> object:
        who = turn.character(name).handle
        rolls = (it for it in latest_first(turn) if isinstance(it, RollEvent) and it.owner == who)
        found = next(map(actual, rolls), None)
        return _NOTHING if found is None else found

    return Fact(word, of_the_latest, expected, Reader.owner)


def _result(roll: RollEvent) -> Keyword | None:
    return {True: SUCCESS, False: FAILURE, None: None}[roll.verdict()]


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
    _of_a_roll(GameWord("total", "total"), lambda roll: roll.effort.total),
    _of_a_roll(GameWord("result", "resultado"), _result, lambda line: line.require(SUCCESS, FAILURE)),
    _of_a_roll(GameWord("cap", "limite"), lambda it: it.effort.might if isinstance(it, AttackMade) else None),
    _of_a_roll(Damage.verb, lambda it: it.damage if isinstance(it, DefenceMade) else None),
    _of_a_character(HEALTH, VictoryState.health),
    _of_a_character(CURRENCY_WORDS[PA], lambda state, who: state.balance(who, PA)),
    _of_a_character(CURRENCY_WORDS[PM], lambda state, who: state.balance(who, PM)),
    _of_a_character(DEFEATED, VictoryState.is_defeated, yes_or_no),
    Order,
    NextTurn,
    HasStat.of(ATTRIBUTES),
    _of_a_character(POINTS, lambda state, who: spending(state, state.owners[who.id]).spent),
)
