"""`test`: a trait roll that takes nobody's turn. Acting and attacking build on it."""

from __future__ import annotations

from typing import Literal

from genesys_journal import limits
from genesys_journal.games.savage_worlds.model.sheet import TRAIT
from genesys_journal.games.savage_worlds.model.state import SavageState, SavageTurn
from genesys_journal.games.savage_worlds.notation.clauses import RollClause, accept_spaced
from genesys_journal.games.savage_worlds.rules.efforts import TARGET, Modifier, RollEvent, effort, judged
from genesys_journal.games.savage_worlds.rules.lookup import find_trait
from genesys_journal.language import Message
from genesys_journal.model.events import Event
from genesys_journal.model.names import Handle
from genesys_journal.model.state import State
from genesys_journal.model.unnamed import (
    PublicOwner,
    PublicPart,
    public_owner,
    public_part,
)
from genesys_journal.notation.command import Command
from genesys_journal.notation.keywords import ON, VS, GameWord, Keyword
from genesys_journal.notation.reader import Name, Reader

RANGED = GameWord("ranged", "distância", "à-distância", "at-range")

Kind = Literal["test", "action", "melee", "ranged"]


class TestMade(RollEvent):
    topic = "savage-worlds.test_made.v1"
    kind: Kind
    """A plain test takes nobody's turn."""
    target: Handle | None

    def apply(self, state: SavageState) -> None:
        super().apply(state)
        if self.kind != "test":
            state.change(self.owner, has_acted=True)

    def action(self) -> Message:
        return self._says(self.kind, owner=self.owner, trait=self.effort.trait)

    def result(self) -> Message:
        return self._says("raised" if self.raises else "success" if self.success else "failure")

    def keeps_secret(self) -> bool:
        return self.kind == "test"

    def disclosure(self, today: State) -> Event:
        return TestRevealed(
            who=public_owner(self.owner, today),
            trait=public_part(self.effort.trait, today),
            total=self.effort.total,
            against=self.against,
            success=self.success,
            intent=self.intent,
        )


class TestRevealed(Event):
    """Without the dice, which would tell a trait's size."""

    topic = "savage-worlds.test_revealed.v1"
    who: PublicOwner
    trait: PublicPart
    total: int
    against: int
    success: bool
    intent: str

    def sentence(self) -> Message:
        return self._says("success" if self.success else "failure")


class Test(Command):
    verb = GameWord("test", "teste", "t")
    words: tuple[Keyword, ...] = (VS,)

    def __init__(self, line: Reader) -> None:
        self.ref = line.ref(TRAIT)
        self.roll = RollClause(line)
        self.against, self.ranged = TARGET, False
        self.target: Name | None = None
        while self.roll.accept(line) or self._accept_clause(line):
            pass
        self.check(line)
        self.intent = line.free_text()

    def _accept_clause(self, line: Reader) -> bool:
        word = accept_spaced(line, *self.words)
        if word is VS:
            self.against = line.number(least=-limits.NUMBER)
        elif word is ON:
            self.target = line.name("owner")
        self.ranged |= word is RANGED
        return word is not None

    def check(self, line: Reader) -> None:
        """Whether the line has all that its verb needs."""

    def decide(self, turn: SavageTurn) -> None:
        self._make(turn, "test", None, [])

    def _make(self, turn: SavageTurn, kind: Kind, target: Handle | None, modifiers: list[Modifier]) -> None:
        made = effort(turn, find_trait(turn, self.ref), self.roll, modifiers)
        turn.emit(TestMade(**judged(made, self.against), kind=kind, target=target, intent=self.intent))


VERBS = (Test,)
