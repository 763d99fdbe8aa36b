"""What `expect` can say of a combat."""

from __future__ import annotations

from genesys_journal import limits
from genesys_journal.errors import Refused
from genesys_journal.games.cthulhu.contract import INITIATIVE
from genesys_journal.games.cthulhu.order import combatant
from genesys_journal.games.cthulhu.state import CthulhuState
from genesys_journal.language import Message
from genesys_journal.notation.command import Command
from genesys_journal.notation.keywords import GameWord
from genesys_journal.notation.reader import Reader
from genesys_journal.rules.turn import Turn
from genesys_journal.table.facts import compare

NOBODY = GameWord("nobody", "ninguém")


class InOrder(Command):
    verb = GameWord("order", "ordem")

    def __init__(self, line: Reader) -> None:
        self.names = [] if line.accept(NOBODY) else line.listed(line.owner)

    def decide(self, turn: Turn[CthulhuState]) -> None:
        expected = [turn.owner(name).handle for name in self.names]
        actual = [one.owner for one in turn.state.order()]
        compare(Message("cthulhu.refusal.fact.order"), expected or NOBODY, actual or NOBODY)


class HasInitiative(Command):
    verb = INITIATIVE

    def __init__(self, line: Reader) -> None:
        self.name, self.total = line.owner(), line.number(least=-limits.NUMBER)

    def decide(self, turn: Turn[CthulhuState]) -> None:
        owner, one = combatant(turn, self.name)
        if one.throw is None:
            raise Refused("cthulhu.refusal.no_roll")
        compare(Message("cthulhu.refusal.fact.initiative", owner=owner), self.total, one.total)
