"""`test` and `oppose`, and what Pontos Lúdicos buy in the place of a roll."""

from collections.abc import Mapping
from typing import Any

from genesys_journal.core import GameWord, Message, Name, Refused
from genesys_journal.games import Command
from genesys_journal.games.common import OwnerEvent, PartEvent
from genesys_journal.notation import ON, VS, Reader
from .challenges import CLUE, Attempt
from .efforts import AIDS, ASPECT_COST, ROLL, WON, Asked, Effort, RollEvent, judged, spend
from .health import wound
from .pooling import Pooling, check_able, find_trait
from .sheet import DISPUTES, FREE, TESTS, Preset, accept_difficulty, accept_preset
from .state import LudoState, LudoTurn

DRAIN = GameWord("drain", "drena")
RIDDLE_COST = 1


class _TrialMade(RollEvent):
    preset: str | None

    def action(self) -> Message:
        preset = self.preset and Message(f"ludosystem.event.preset.{self.preset}")
        return self._says(who=self.effort.who, preset=preset)


class TestMade(_TrialMade):
    topic = "ludosystem.test_made.v1"


class OppositionMade(_TrialMade):
    topic = "ludosystem.opposition_made.v1"
    rival: Effort

    def bar(self) -> Effort:
        return self.rival


class PossessionChanged(OwnerEvent):
    topic = "ludosystem.possession_changed.v1"
    is_possessed: bool

    def apply(self, state: LudoState) -> None:
        state.change_condition(self.owner, is_possessed=self.is_possessed)

    def sentence(self) -> Message:
        return self._says("taken" if self.is_possessed else "freed")


POOL = "[. <trait:/trait?> [+ <added:/trait>]*]"
_TESTS, _DISPUTES = "|".join(TESTS), "|".join(DISPUTES | TESTS)


class _Trial(Command):
    """What `test` and `oppose` share: a preset, and a challenge that the roll counts towards."""

    intent: str

    def __init__(self, line: Reader) -> None:
        self.asked = Asked(line)
        self.preset: Preset | None = None
        self.towards: Name | None = None
        self.clue: int | None = None
        self.drained: int | None = None

    def _accept_clause(self, line: Reader, presets: Mapping[str, Preset]) -> bool:
        if not self.preset and (preset := accept_preset(line, presets)):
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

    def _roll(self, turn: LudoTurn) -> Effort:
        pooling = Pooling(turn, self.asked)
        check_able(turn, pooling.who, pooling.span)
        if self.preset and self.preset.possesses:
            pooling.payer = turn.state.player_of(pooling.who)
        return pooling.roll(self.preset.recipe if self.preset else FREE)

    def _record(self, turn: LudoTurn, attempt: Attempt | None, event: type[_TrialMade], **roll: Any) -> None:
        """Emits the roll, and what follows from it for a challenge and for the preset."""
        made = event(intent=self.intent, preset=self.preset.word.english if self.preset else None, **roll)
        turn.emit(made)
        won = made.outcome in WON
        who = made.effort.who
        if made.outcome == "tie" or (attempt and not attempt.record(won=won)) or not self.preset:
            return
        if self.preset.possesses and turn.state.condition(who.id).is_possessed == won:
            turn.emit(PossessionChanged(owner=who, is_possessed=not won))
        if won or not self.preset.drains:
            return
        if self.drained:
            wound(turn, who, self.drained, self.preset.drains)
        else:
            turn.notice("ludosystem.notice.nothing_drained")


class Test(_Trial):
    verb = GameWord("test", "teste", "t")
    asks = (
        f"<who:character!> {POOL} [~<preset:{_TESTS}> [^drain <drained:number>]] "
        f"[vs <difficulty:word|2..30?>] [~on <challenge:owner> [clue <clue:1..10>]] {ROLL}"
    )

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
        self.intent = line.free_text()

    def decide(self, turn: LudoTurn) -> None:
        attempt = Attempt(turn, self.towards, self.clue) if self.towards else None
        if not (bar := self.difficulty or (attempt.difficulty if attempt else None)):
            raise Refused("ludosystem.refusal.needs_difficulty", self.asked.end)
        self._record(turn, attempt, TestMade, **judged(turn.state, self._roll(turn), bar))


class Oppose(_Trial):
    verb = GameWord("oppose", "opor", "disputa")
    asks = (
        f"<who:owner> {POOL} [<preset:{_DISPUTES}>] [~on <challenge:owner>] {AIDS} "
        f"vs <rival:owner> {POOL} {ROLL}"
    )

    def __init__(self, line: Reader) -> None:
        super().__init__(line)
        presets = DISPUTES | TESTS
        while self._accept_clause(line, presets) or self.asked.accept_clause(line):
            pass
        line.require(VS)
        self.rival = Asked(line)
        while self.rival.accept_clause(line) or self._accept_clause(line, presets):
            pass
        self.intent = line.free_text()

    def decide(self, turn: LudoTurn) -> None:
        attempt = Attempt(turn, self.towards, self.clue) if self.towards else None
        effort = self._roll(turn)
        other = Pooling(turn, self.rival)
        turn.check_named_once(other.who, other.span, effort.who)
        check_able(turn, other.who, other.span)
        rival = other.roll(self.preset.answer if self.preset else FREE)
        roll = judged(turn.state, effort, rival.total, opposed=True)
        self._record(turn, attempt, OppositionMade, **roll, rival=rival)


class RiddleAnswered(OwnerEvent):
    topic = "ludosystem.riddle_answered.v1"
    answer: str


class Invoked(PartEvent):
    topic = "ludosystem.invoked.v1"
    effect: str


class Answer(Command):
    verb = GameWord("answer", "responder")
    asks = "<who:character!> [-- <text>]"

    def __init__(self, line: Reader) -> None:
        self.who = line.owner()
        self.answer = line.free_text()

    def decide(self, turn: LudoTurn) -> None:
        who = turn.character(self.who).handle
        check_able(turn, who, self.who.span)
        turn.emit(RiddleAnswered(owner=who, answer=self.answer))
        spend(turn, turn.state.controller(who), RIDDLE_COST, "riddle")


class Use(Command):
    verb = GameWord("use", "usar")
    asks = "<used:.aid!> [-- <text>]"

    def __init__(self, line: Reader) -> None:
        self.ref = line.ref("ludosystem.aid")
        self.effect = line.free_text()

    def decide(self, turn: LudoTurn) -> None:
        trait = find_trait(turn, turn.owner(self.ref.owner), self.ref.name, "feat", "aspect")
        turn.emit(Invoked(part=trait.part, effect=self.effect))
        cost = trait.terms.cost if trait.section == "feat" else ASPECT_COST
        spend(turn, turn.state.controller(trait.part.owner), cost, trait.section, trait.part)
