"""What Pontos Lúdicos buy with no roll: a riddle's answer, or a Façanha's or an Aspecto's effect."""

from __future__ import annotations

from genesys_journal.games.ludosystem.model.state import LudoState, LudoTurn, Result
from genesys_journal.games.ludosystem.rules.lookup import check_able, find_trait
from genesys_journal.games.ludosystem.rules.points import ASPECT_COST, spend
from genesys_journal.notation.command import Command
from genesys_journal.notation.keywords import GameWord
from genesys_journal.notation.reader import Reader
from genesys_journal.table.cast import OwnerEvent, PartEvent

RIDDLE_COST = 1


class RiddleAnswered(OwnerEvent):
    topic = "ludosystem.riddle_answered.v1"
    answer: str

    def apply(self, state: LudoState) -> None:
        state.latest = Result(0, "success", ())


class Invoked(PartEvent):
    topic = "ludosystem.invoked.v1"
    effect: str


class Answer(Command):
    verb = GameWord("answer", "responder")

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

    def __init__(self, line: Reader) -> None:
        self.ref = line.ref("ludosystem.aid")
        self.effect = line.free_text()

    def decide(self, turn: LudoTurn) -> None:
        part, trait = find_trait(turn, turn.owner(self.ref.owner), self.ref.name, "feat", "aspect")
        turn.emit(Invoked(part=part, effect=self.effect))
        cost = trait.terms.cost if trait.kind == "feat" else ASPECT_COST
        spend(turn, turn.state.controller(part.owner), cost, trait.kind, part)


VERBS = (Answer, Use)
