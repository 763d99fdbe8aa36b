"""What may follow `expect`."""

from genesys_journal.core import Handle, Message, Refused, limits
from genesys_journal.games import Command, Turn
from genesys_journal.games.common import compare
from genesys_journal.games.sheetkit import NOBODY, HasStat, InOrder
from genesys_journal.notation import Reader

from .contract import INITIATIVE
from .initiative import combatant
from .state import CHARACTERISTICS, WEAPONS, CthulhuState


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
