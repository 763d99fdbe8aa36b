"""What may follow `expect`."""

from genesys_journal.core import Handle, Name, Refused
from genesys_journal.games import Turn
from genesys_journal.games.common import Fact, facts_of
from genesys_journal.games.sheetkit import NOBODY, HasStat, InOrder
from genesys_journal.notation import Reader
from .initiative import combatant
from .state import CHARACTERISTICS, INITIATIVE, WEAPONS, CthulhuState


class Order(InOrder):
    def __init__(self, line: Reader) -> None:
        self.names = [] if line.accept(NOBODY) else line.listed(line.owner)

    def actual(self, turn: Turn[CthulhuState]) -> list[Handle]:
        return [one.owner for one in turn.state.order()]


def _total(turn: Turn[CthulhuState], name: Name) -> int:
    one = combatant(turn, name)[1]
    if one.throw is None:
        raise Refused("cthulhu.refusal.no_roll")
    return one.total


FACTS = facts_of(
    "cthulhu",
    Order,
    Fact(INITIATIVE, _total, subject=Reader.owner),
    HasStat.of(CHARACTERISTICS),
    HasStat.of(WEAPONS),
)
