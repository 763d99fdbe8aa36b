"""`test` and `oppose`, with what the supernatural tests bring about."""

from __future__ import annotations

from collections.abc import Sequence

from genesys_journal.errors import Refused
from genesys_journal.games.ludosystem.model.presets import DISPUTES, FREE, TESTS, Preset
from genesys_journal.games.ludosystem.model.state import LudoState, LudoTurn, Outcome
from genesys_journal.games.ludosystem.notation.clauses import Asked, accept_difficulty, accept_row
from genesys_journal.games.ludosystem.rules.efforts import WON, Effort, RollEvent, judge, outcome_in_words
from genesys_journal.games.ludosystem.rules.lookup import check_able
from genesys_journal.games.ludosystem.rules.pooling import Pooling
from genesys_journal.games.ludosystem.subjects.challenges import CLUE, Attempt
from genesys_journal.games.ludosystem.subjects.health import drain, wound
from genesys_journal.language import Message
from genesys_journal.notation.command import Command
from genesys_journal.notation.keywords import ON, VS, GameWord
from genesys_journal.notation.reader import Name, Reader
from genesys_journal.table.cast import OwnerEvent

DRAIN = GameWord("drain", "drena")


class TestMade(RollEvent):
    topic = "ludosystem.test_made.v1"
    preset: str | None

    def action(self) -> Message:
        return self._says(who=self.effort.who, preset=preset_in_words(self.preset))


class OppositionMade(RollEvent):
    topic = "ludosystem.opposition_made.v1"
    preset: str | None
    rival: Effort

    def action(self) -> Message:
        return self._says(who=self.effort.who, preset=preset_in_words(self.preset))

    def arithmetic(self) -> Message:
        outcome = outcome_in_words(self.outcome)
        return Message("ludosystem.event.sum", effort=self.effort, against=self.rival, outcome=outcome)


class PossessionChanged(OwnerEvent):
    topic = "ludosystem.possession_changed.v1"
    is_possessed: bool

    def apply(self, state: LudoState) -> None:
        state.change_condition(self.owner, is_possessed=self.is_possessed)

    def sentence(self) -> Message:
        return self._says("taken" if self.is_possessed else "freed")


def preset_in_words(preset: str | None) -> Message | None:
    return Message(f"ludosystem.event.preset.{preset}") if preset else None


class _Trial(Command):
    def __init__(self, line: Reader) -> None:
        self.asked = Asked(line)
        self.preset: Preset | None = None
        self.towards: Name | None = None
        self.clue: int | None = None
        self.drained: int | None = None

    def _accept_clause(self, line: Reader, presets: Sequence[Preset]) -> bool:
        if not self.preset and (preset := accept_row(line, ((row.word, row) for row in presets))):
            self.preset = preset
        elif not self.towards and line.accept(ON):
            self.towards = line.owner()
        elif self.towards and not self.clue and line.accept(CLUE):
            self.clue = line.number(least=1)
        elif self.preset and self.preset.drains and not self.drained and line.accept(DRAIN):
            self.drained = line.number(least=1)
        else:
            return False
        return True

    @property
    def _preset_name(self) -> str | None:
        return self.preset.word.english if self.preset else None

    def _roll(self, turn: LudoTurn) -> Effort:
        pooling = Pooling(turn, self.asked)
        check_able(turn, pooling.owner.handle, self.asked.who.span)
        if self.preset and self.preset.possesses:
            pooling.payer = turn.state.player_of(pooling.owner.handle)
        return pooling.roll(self.preset.recipe if self.preset else FREE)

    def _follow(self, turn: LudoTurn, effort: Effort, outcome: Outcome, attempt: Attempt | None) -> None:
        won, who = outcome in WON, effort.who
        if outcome == "tie" or (attempt and not attempt.record(won=won)) or not self.preset:
            return
        if self.preset.possesses and turn.state.condition(who.id).is_possessed == won:
            turn.emit(PossessionChanged(owner=who, is_possessed=not won))
        if self.drained and not won:
            (drain if self.preset.drains == "energy" else wound)(turn, who, self.drained)
        elif self.preset.drains and not won:
            turn.notice("ludosystem.notice.nothing_drained")


class Test(_Trial):
    verb = GameWord("test", "teste", "t")

    def __init__(self, line: Reader) -> None:
        super().__init__(line)
        self.difficulty: int | None = None
        while True:
            if not self.difficulty and (difficulty := accept_difficulty(line)):
                self.difficulty = difficulty
            elif not (self._accept_clause(line, TESTS) or self.asked.accept_clause(line)):
                break
        if not self.difficulty and not self.towards:
            line.fail(VS)
        self.asked.end = line.here
        self.intent = line.free_text()

    def decide(self, turn: LudoTurn) -> None:
        attempt = Attempt(turn, self.towards, self.clue) if self.towards else None
        if not (bar := self.difficulty or (attempt.difficulty if attempt else None)):
            raise Refused("ludosystem.refusal.needs_difficulty", self.asked.end)
        effort = self._roll(turn)
        outcome = judge(turn.state, effort.total, bar)
        turn.emit(
            TestMade(
                effort=effort, against=bar, outcome=outcome, intent=self.intent, preset=self._preset_name
            )
        )
        self._follow(turn, effort, outcome, attempt)


class Oppose(_Trial):
    verb = GameWord("oppose", "opor", "disputa")

    def __init__(self, line: Reader) -> None:
        super().__init__(line)
        presets = (*DISPUTES, *TESTS)
        while self._accept_clause(line, presets) or self.asked.accept_clause(line):
            pass
        self.asked.end = line.here
        line.require(VS)
        self.rival = Asked(line)
        while self.rival.accept_clause(line) or self._accept_clause(line, presets):
            pass
        self.rival.end = line.here
        self.intent = line.free_text()

    def decide(self, turn: LudoTurn) -> None:
        attempt = Attempt(turn, self.towards, self.clue) if self.towards else None
        effort, other = self._roll(turn), Pooling(turn, self.rival)
        if other.owner.handle == effort.who:
            raise Refused("refusal.named_twice", self.rival.who.span, name=effort.who)
        check_able(turn, other.owner.handle, self.rival.who.span)
        rival = other.roll(self.preset.answer if self.preset else FREE)
        outcome = judge(turn.state, effort.total, rival.total, opposed=True)
        turn.emit(
            OppositionMade(
                effort=effort,
                against=rival.total,
                outcome=outcome,
                intent=self.intent,
                preset=self._preset_name,
                rival=rival,
            )
        )
        self._follow(turn, effort, outcome, attempt)


VERBS = (Test, Oppose)
