"""Abalado. Forçar causes it; what else does, and the test that ends it, are the table's to judge."""

from __future__ import annotations

from genesys_journal.errors import Refused
from genesys_journal.games.savage_worlds.model.state import SavageState, SavageTurn
from genesys_journal.notation.command import Command
from genesys_journal.notation.keywords import GameWord
from genesys_journal.notation.reader import Reader
from genesys_journal.table.cast import OwnerEvent


class Shaken(OwnerEvent):
    topic = "savage-worlds.shaken.v1"

    def apply(self, state: SavageState) -> None:
        state.shaken[self.owner.id] = True


class Recovered(OwnerEvent):
    topic = "savage-worlds.recovered.v1"

    def apply(self, state: SavageState) -> None:
        state.shaken.pop(self.owner.id, None)


class Shake(Command):
    verb = GameWord("shake", "abalar")

    def __init__(self, line: Reader) -> None:
        self.name = line.owner()

    def decide(self, turn: SavageTurn) -> None:
        owner = turn.character(self.name).handle
        if owner.id in turn.state.shaken:
            raise Refused("savage-worlds.refusal.already_shaken", self.name.span, owner=owner)
        turn.emit(Shaken(owner=owner))


class Recover(Shake):
    verb = GameWord("recover", "recuperar")

    def decide(self, turn: SavageTurn) -> None:
        owner = turn.character(self.name).handle
        if owner.id not in turn.state.shaken:
            raise Refused("savage-worlds.refusal.not_shaken", self.name.span, owner=owner)
        turn.emit(Recovered(owner=owner))


VERBS = (Shake, Recover)
