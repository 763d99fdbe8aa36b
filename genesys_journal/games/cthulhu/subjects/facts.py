"""What may follow `expect`."""

from __future__ import annotations

from genesys_journal import limits
from genesys_journal.errors import Refused
from genesys_journal.games.cthulhu.model.sheet import CHARACTERISTICS, WEAPONS
from genesys_journal.games.cthulhu.model.state import CthulhuState
from genesys_journal.games.cthulhu.subjects.contract import INITIATIVE
from genesys_journal.games.cthulhu.subjects.order import combatant
from genesys_journal.language import Message
from genesys_journal.model.names import Handle
from genesys_journal.notation.command import Command
from genesys_journal.notation.reader import Reader
from genesys_journal.rules.turn import Turn
from genesys_journal.sheetkit import NOBODY, HasStat, InOrder
from genesys_journal.table.facts import compare


class Order(InOrder):
    def __init__(self, line: Reader) -> None:
        self.names = [] if line.accept(NOBODY) else line.listed(line.owner)

    def actual(self, turn: Turn[CthulhuState]) -> list[Handle]:
        return [one.owner for one in turn.state.order()]


class HasInitiative(Command):
    verb = INITIATIVE

    def __init__(self, line: Reader) -> None:
        self.name, self.total = line.owner(), line.number(least=-limits.NUMBER)

    def decide(self, turn: Turn[CthulhuState]) -> None:
        owner, one = combatant(turn, self.name)
        if one.throw is None:
            raise Refused("cthulhu.refusal.no_roll")
        compare(Message("cthulhu.refusal.fact.initiative", owner=owner), self.total, one.total)


class HasCharacteristic(HasStat):
    section = CHARACTERISTICS


class HasWeapon(HasStat):
    section = WEAPONS


FACTS = (Order, HasInitiative, HasCharacteristic, HasWeapon)
