"""`expect order`, for any game in which characters act in turn."""

from __future__ import annotations

from typing import Any

from genesys_journal.language import Message
from genesys_journal.model.names import Handle
from genesys_journal.notation.command import Command
from genesys_journal.notation.keywords import GameWord
from genesys_journal.notation.reader import Reader
from genesys_journal.rules.turn import Turn
from genesys_journal.table.facts import compare

NOBODY = GameWord("nobody", "ninguém")


class InOrder(Command):
    verb = GameWord("order", "ordem")

    def __init__(self, line: Reader) -> None:
        self.names = line.listed(line.owner)

    def actual(self, turn: Turn[Any]) -> list[Handle]:
        raise NotImplementedError

    def decide(self, turn: Turn[Any]) -> None:
        expected = [turn.owner(name).handle for name in self.names]
        compare(Message("sheetkit.refusal.order"), expected or NOBODY, self.actual(turn) or NOBODY)
