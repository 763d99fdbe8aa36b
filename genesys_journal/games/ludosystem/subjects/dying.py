"""The death test, and death on the Narrador's word."""

from __future__ import annotations

from genesys_journal.errors import Refused
from genesys_journal.games.ludosystem.model.presets import DEATH
from genesys_journal.games.ludosystem.model.state import LudoTurn
from genesys_journal.games.ludosystem.notation.clauses import Asked, accept_difficulty
from genesys_journal.games.ludosystem.rules.efforts import WON, RollEvent, judge
from genesys_journal.games.ludosystem.rules.points import spend
from genesys_journal.games.ludosystem.rules.pooling import Pooling
from genesys_journal.games.ludosystem.subjects.health import FateChanged, measure, move_gauge
from genesys_journal.notation.command import Command
from genesys_journal.notation.keywords import GameWord
from genesys_journal.notation.reader import Reader

PAY = GameWord("pay", "pagar")
USUAL_DIFFICULTY = 10
COST = 1


class DeathTested(RollEvent):
    topic = "ludosystem.death_tested.v1"


class DeathTest(Command):
    verb = GameWord("death-test", "teste-de-morte")

    def __init__(self, line: Reader) -> None:
        self.asked = Asked(line)
        self.difficulty: int | None = None
        self.pays = False
        while True:
            if not self.difficulty and (difficulty := accept_difficulty(line)):
                self.difficulty = difficulty
            elif line.accept(PAY):
                self.pays = True
            elif not self.asked.accept_clause(line):
                break
        self.asked.end = line.here
        self.intent = line.free_text()

    def decide(self, turn: LudoTurn) -> None:
        pooling, span = Pooling(turn, self.asked), self.asked.who.span
        who = pooling.owner.handle
        fate, pooling.payer = turn.state.condition(who.id).fate, turn.state.player_of(who)
        if fate not in ("dying", "slain", "dead"):
            raise Refused("ludosystem.refusal.not_dying", span, owner=who)
        if fate == "dying" and self.pays:
            raise Refused("ludosystem.refusal.test_is_free", span, owner=who)
        if fate == "dead":
            turn.soft("ludosystem.refusal.is_out", span, owner=who)
        elif fate == "slain" and not self.pays:
            turn.soft("ludosystem.refusal.test_costs", span, owner=who)
        spend(turn, pooling.payer, COST * self.pays, "death_test")
        effort, bar = pooling.roll(DEATH), self.difficulty or USUAL_DIFFICULTY
        outcome = judge(turn.state, effort.total, bar)
        turn.emit(DeathTested(effort=effort, against=bar, outcome=outcome, intent=self.intent))
        if outcome in WON:
            move_gauge(turn, who, "health", 1 - measure(turn.state, who, "health")[0])
        turn.emit(FateChanged(owner=who, fate="brink" if outcome in WON else "dead"))


class Death(Command):
    verb = GameWord("death", "morte")

    def __init__(self, line: Reader) -> None:
        self.who = line.owner()

    def decide(self, turn: LudoTurn) -> None:
        who = turn.character(self.who).handle
        if turn.state.condition(who.id).fate == "dead":
            raise Refused("ludosystem.refusal.is_out", self.who.span, owner=who)
        turn.emit(FateChanged(owner=who, fate="dead"))


VERBS = (DeathTest, Death)
