"""What may follow `expect`."""

from collections.abc import Callable

from genesys_journal.core import GameWord, Keyword, Name, Refused
from genesys_journal.games.common import Fact, facts_of, yes_or_no
from genesys_journal.games.common.facts import latest_first
from genesys_journal.games.sheetkit import HasStat, InOrder
from genesys_journal.notation import Reader
from .cards import Card, read_card
from .chase import card_of, chasing, runner_named
from .efforts import RollEvent
from .state import PUBLIC, TRAITS, Runner, SavageTurn

SUCCESS = GameWord("success", "sucesso")
FAILURE = GameWord("failure", "falha", "fracasso")
DELAYED = GameWord("delayed", "atrasado", "atrasada")
SHAKEN = GameWord("shaken", "abalado", "abalada")
FLEEING = GameWord("fleeing", "fugindo")
ESCAPED = GameWord("escaped", "escapou", "fugiu")
FRONT = GameWord("front", "dianteira")
REAR = GameWord("rear", "retaguarda")


def _latest_roll(turn: SavageTurn) -> RollEvent:
    for event in latest_first(turn):
        if isinstance(event, RollEvent):
            return event
    raise Refused("savage-worlds.refusal.no_roll")


def _result(turn: SavageTurn) -> Keyword:
    return SUCCESS if _latest_roll(turn).success else FAILURE


def _card(turn: SavageTurn, name: Name) -> Card:
    return card_of(turn.state, runner_named(turn, name), name.span)


def _driver(turn: SavageTurn, name: Name) -> Runner:
    return turn.state.driver_of(runner_named(turn, name))


def _zone(turn: SavageTurn, name: Name) -> Keyword:
    _card(turn, name)  # Whoever has no card is in neither zone.
    return FRONT if _driver(turn, name).zone == "front" else REAR


def _condition(word: Keyword, holds: Callable[[SavageTurn, Name], bool]) -> Fact:
    return Fact(word, holds, yes_or_no, Reader.owner)


FACTS = facts_of(
    "savage-worlds",
    Fact(SUCCESS, _result, None),
    Fact(FAILURE, _result, None),
    Fact(GameWord("total", "total"), lambda turn: _latest_roll(turn).effort.total),
    Fact(GameWord("raises", "ampliações", "ampliação"), lambda turn: _latest_roll(turn).raises),
    Fact(GameWord("deck", "baralho"), lambda turn: len(turn.state.decks[PUBLIC].left)),
    Fact(GameWord("card", "carta"), _card, lambda line: read_card(line).card, Reader.owner),
    Fact(GameWord("zone", "área", "zona"), _zone, lambda line: line.require(FRONT, REAR), Reader.owner),
    InOrder.variant("savage-worlds"),
    Fact(GameWord("round", "rodada"), lambda turn: chasing(turn).round),
    Fact(GameWord("chase", "perseguição"), lambda turn: turn.state.has_chase, yes_or_no),
    _condition(DELAYED, lambda turn, name: _driver(turn, name).is_delayed),
    _condition(SHAKEN, lambda turn, name: turn.owner(name).id in turn.state.shaken),
    _condition(FLEEING, lambda turn, name: bool(_driver(turn, name).flight)),
    _condition(ESCAPED, lambda turn, name: turn.owner(name).handle in turn.state.escaped),
    HasStat.of(TRAITS),
)
