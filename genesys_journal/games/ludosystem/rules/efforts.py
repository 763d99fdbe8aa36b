"""One character's roll, as events record it."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Literal

from genesys_journal.games.ludosystem.model.state import LudoState, Outcome, Result
from genesys_journal.language import Message, Voice
from genesys_journal.model.dice import Throw
from genesys_journal.model.events import Event, SpelledOut
from genesys_journal.model.names import Handle, Part
from genesys_journal.model.state import State
from genesys_journal.model.unnamed import PublicOwner, public_owner

WON: tuple[Outcome, ...] = ("success", "decisive")
LOST: tuple[Outcome, ...] = ("failure", "grave")


@dataclass(frozen=True, slots=True)
class Die:
    source: Part
    kind: Literal["attribute", "skill", "item", "feat"]
    sheet_sides: int
    sides: int

    def spoken(self, voice: Voice, style: str) -> str:
        changed = f"→d{self.sides}" if self.sides != self.sheet_sides else ""
        return f"{voice.text(self.source)} d{self.sheet_sides}{changed}"


@dataclass(frozen=True, slots=True)
class Bonus:
    source: Part | None
    amount: int

    def spoken(self, voice: Voice, style: str) -> str:
        return f" {self.amount:+}" + (f" ({voice.text(self.source)})" if self.source else "")


@dataclass(frozen=True, slots=True)
class Effort:
    who: Handle
    dice: tuple[Die, ...]
    synergy: Part | None
    helpers: tuple[Handle, ...]
    aspects: tuple[Part, ...]
    bonuses: tuple[Bonus, ...]
    throws: tuple[Throw, ...]
    total: int

    @property
    def main(self) -> Part:
        """What the story says was rolled."""
        return next((die for die in self.dice if die.kind == "skill"), self.dice[0]).source

    def spoken(self, voice: Voice, style: str) -> str:
        return voice.say(
            "ludosystem.event.effort",
            dice=" + ".join(map(voice.text, self.dice)),
            synergy=self.synergy,
            helpers=self.helpers,
            aspects=self.aspects,
            faces=" ".join("+".join(map(str, throw.faces or [throw.total])) for throw in self.throws),
            bonuses="".join(map(voice.text, self.bonuses)),
            total=self.total,
        )


def judge(state: LudoState, total: int, bar: int, *, opposed: bool = False) -> Outcome:
    if opposed and total == bar:
        return "tie"
    margin = int(state.contract.get("decisive" if total >= bar else "grave", 0))
    if margin and abs(total - bar) >= margin:
        return "decisive" if total >= bar else "grave"
    return "success" if total >= bar else "failure"


def outcome_in_words(outcome: Outcome | None) -> Message | None:
    return Message(f"ludosystem.event.outcome.{outcome}") if outcome else None


class RollEvent(Event):
    effort: Effort
    against: int | None
    """The ND, or the other side's total."""
    outcome: Outcome | None
    intent: str

    def apply(self, state: LudoState) -> None:
        state.latest = Result(self.effort.total, self.outcome, tuple(die.sides for die in self.effort.dice))

    def action(self) -> Message:
        return self._says(who=self.effort.who)

    def arithmetic(self) -> Message:
        outcome = outcome_in_words(self.outcome)
        return Message("ludosystem.event.sum", effort=self.effort, against=self.against, outcome=outcome)

    def spelled_out(self) -> SpelledOut:
        return SpelledOut(self.action(), self.intent, self.arithmetic())

    def sentence(self) -> Message:
        return Message("ludosystem.event.roll", **self.spelled_out()._asdict())

    def verdict(self) -> bool | None:
        return self.outcome in WON if self.outcome else None

    def keeps_secret(self) -> bool:
        return True

    def disclosure(self, today: State) -> Event:
        # The dice are told without their names, which may be secrets still.
        return RollRevealed(
            who=public_owner(self.effort.who, today),
            throws=self.effort.throws,
            total=self.effort.total,
            against=self.against,
            outcome=self.outcome,
            intent=self.intent,
        )


class RollRevealed(Event):
    topic = "ludosystem.roll_revealed.v1"
    who: PublicOwner
    throws: tuple[Throw, ...]
    total: int
    against: int | None
    outcome: Outcome | None
    intent: str

    def sentence(self) -> Message:
        return self._says(outcome=outcome_in_words(self.outcome))
