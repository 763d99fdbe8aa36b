"""What may follow `expect`."""

from typing import ClassVar

from genesys_journal.core import GameWord, Handle, Keyword, Message, Refused
from genesys_journal.games import Command
from genesys_journal.games.common import compare
from genesys_journal.games.sheetkit import InOrder
from genesys_journal.notation import NO, YES, Reader

from .clauses import accept_row
from .declaring import RUINED
from .efforts import LOST, WON, outcome_in_words
from .health import measure
from .pooling import find_trait
from .presets import Gauge
from .sheet import DEAD
from .state import LudoTurn, Outcome, Result
from .words import BRINK, DYING, ENERGY, HEALTH, HELD, POSSESSED, SUCCESSES, VIGOUR

STATES = (GameWord("standing", "de-pé"), DYING, BRINK, GameWord("dead", "morto", "morta"), POSSESSED, HELD)


def _what(verb: Keyword, owner: object = None) -> Message:
    return Message(f"ludosystem.refusal.fact.{verb.english}", owner=owner)


def _latest(turn: LudoTurn) -> Result:
    if turn.state.latest is None:
        raise Refused("ludosystem.refusal.no_roll_yet")
    return turn.state.latest


class Points(Command):
    verb = GameWord("points", "pontos")

    def __init__(self, line: Reader) -> None:
        self.player, self.amount = line.name("player"), line.number(least=-1000)

    def decide(self, turn: LudoTurn) -> None:
        player = turn.player(self.player)
        compare(_what(self.verb, player), self.amount, turn.state.balance(player))


class _OfAnOwner(Command):
    def __init__(self, line: Reader) -> None:
        self.who, self.amount = line.owner(), line.number()


class Health(_OfAnOwner):
    verb = HEALTH
    gauge: ClassVar[Gauge] = "health"

    def decide(self, turn: LudoTurn) -> None:
        who = turn.owner(self.who).handle
        compare(_what(self.verb, who), self.amount, measure(turn.state, who, self.gauge)[0])


class Energy(Health):
    verb = ENERGY
    gauge = "energy"


class Load(_OfAnOwner):
    verb = GameWord("load", "carga")

    def __init__(self, line: Reader) -> None:
        super().__init__(line)
        self.most = line.number()

    def decide(self, turn: LudoTurn) -> None:
        who = turn.owner(self.who).handle
        if not (load := turn.state.load(who.id)):
            raise Refused("ludosystem.refusal.lacks", self.who.span, owner=who, wanted=[VIGOUR])
        compare(_what(self.verb, who), f"{self.amount}/{self.most}", f"{load[0]}/{load[1]}")


class Successes(_OfAnOwner):
    verb = SUCCESSES

    def decide(self, turn: LudoTurn) -> None:
        who = turn.owner(self.who).handle
        if not (challenge := turn.state.challenge(who.id)):
            raise Refused("ludosystem.refusal.not_a_challenge", self.who.span, owner=who)
        compare(_what(self.verb, who), self.amount, len(challenge.done))


class IsIn(Command):
    verb = GameWord("state", "estado")

    def __init__(self, line: Reader) -> None:
        self.who = line.owner()
        self.states = set(line.listed(lambda: line.require(*STATES)))

    def decide(self, turn: LudoTurn) -> None:
        who = turn.owner(self.who).handle
        condition = turn.state.condition(who.id)
        holds: set[str] = {"dead" if condition.fate in DEAD else condition.fate}
        holds |= {
            name for name, so in (("possessed", condition.is_possessed), ("held", condition.held_by)) if so
        }
        actual = [state for state in STATES if state.english in holds]
        compare(_what(self.verb, who), [state for state in STATES if state in self.states], actual)


class IsRuined(Command):
    verb = RUINED

    def __init__(self, line: Reader) -> None:
        self.ref = line.ref("ludosystem.aid")
        self.answer = line.accept(YES, NO) or YES

    def decide(self, turn: LudoTurn) -> None:
        part, item = find_trait(turn, turn.owner(self.ref.owner), self.ref.name, "item")
        compare(_what(self.verb, part), self.answer, YES if item.terms.is_ruined else NO)


class Total(Command):
    verb = GameWord("total", "total")

    def __init__(self, line: Reader) -> None:
        self.total = line.number(least=-1000)

    def decide(self, turn: LudoTurn) -> None:
        compare(_what(self.verb), self.total, _latest(turn).total)


class RolledDice(Command):
    verb = GameWord("pool", "parada")

    def __init__(self, line: Reader) -> None:
        sizes = [(GameWord(f"d{sides}", f"d{sides}"), f"d{sides}") for sides in (4, 6, 8, 10, 12, 20)]
        self.dice = line.listed(lambda: accept_row(line, sizes) or line.fail())

    def decide(self, turn: LudoTurn) -> None:
        compare(_what(self.verb), self.dice, [f"d{sides}" for sides in _latest(turn).dice])


class Order(InOrder):
    def actual(self, turn: LudoTurn) -> list[Handle]:
        return [turn.state.owners[owner].handle for owner in turn.state.order]


class Success(Command):
    verb = GameWord("success", "sucesso")
    outcomes: ClassVar[tuple[Outcome, ...]] = WON

    def decide(self, turn: LudoTurn) -> None:
        if (outcome := _latest(turn).outcome) not in self.outcomes:
            compare(_what(Success.verb), outcome_in_words(self.outcomes[0]), outcome_in_words(outcome) or "—")


class Failure(Success):
    verb, outcomes = GameWord("failure", "falha"), LOST


class Tie(Success):
    verb, outcomes = GameWord("tie", "empate"), ("tie",)


class Decisive(Success):
    verb, outcomes = GameWord("decisive", "decisivo"), ("decisive",)


class Grave(Success):
    verb, outcomes = GameWord("grave", "grave"), ("grave",)


FACTS = (
    Success, Failure, Tie, Decisive, Grave, Total, RolledDice,
    Points, Health, Energy, Load, IsIn, IsRuined, Successes, Order,
)  # fmt: skip
