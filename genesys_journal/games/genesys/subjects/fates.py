"""Defeat, death and return, at the Mesa's word."""

from genesys_journal.core import Keyword, Refused
from genesys_journal.games.common import OwnerCommand, OwnerEvent
from genesys_journal.notation import Reader
from ..model import GenesysState
from ..rules import GenesysTurn, defeat, lookup


class Died(OwnerEvent):
    topic = "genesys.died.v1"
    returns_to = ("owner",)
    text: str

    def apply(self, state: GenesysState) -> None:
        state.change_sheet(self.owner, defeated_at=state.entry, dead=True)


class Revived(OwnerEvent):
    topic = "genesys.revived.v1"

    def apply(self, state: GenesysState) -> None:
        state.change_sheet(self.owner, defeated_at="", dead=False)


class Defeat(OwnerCommand):
    verb = Keyword("defeat", "derrota")

    def decide(self, turn: GenesysTurn) -> None:
        owner = turn.owner(self.who).handle
        if turn.state.sheet(owner).defeated_at:
            raise Refused("genesys.refusal.already_defeated", self.who.span, owner=owner)
        defeat(turn, owner)


class Death(OwnerCommand):
    verb = Keyword("death", "morte")
    asks = "<who:character> [-- <text>]"

    def __init__(self, line: Reader) -> None:
        super().__init__(line)
        self.text = line.free_text()

    def decide(self, turn: GenesysTurn) -> None:
        owner = turn.character(self.who).handle
        lookup.check_alive(turn, owner, self.who.span)
        turn.emit(Died(owner=owner, text=self.text))


class Revive(OwnerCommand):
    verb = Keyword("revive", "reanimar")

    def decide(self, turn: GenesysTurn) -> None:
        owner = turn.owner(self.who).handle
        if not turn.state.sheet(owner).defeated_at:
            raise Refused("genesys.refusal.not_defeated", self.who.span, owner=owner)
        turn.emit(Revived(owner=owner))
