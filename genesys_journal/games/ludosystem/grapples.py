"""A grapple is a complex test: so many exchanges won within one turn hold the other fast."""

from genesys_journal.core import Event, GameWord, Handle, Message, Refused, is_secret
from genesys_journal.games import Command
from genesys_journal.games.common import OwnerEvent
from genesys_journal.notation import Reader

from .state import Grapple, LudoState, LudoTurn


class GrappleScored(Event):
    topic = "ludosystem.grapple_scored.v1"
    attacker: Handle
    target: Handle
    needed: int
    wins: int
    losses: int

    def apply(self, state: LudoState) -> None:
        key = f"{self.attacker.id}/{self.target.id}"
        state.grapples[key] = Grapple(self.needed, self.wins, self.losses)
        if max(self.wins, self.losses) >= self.needed:
            del state.grapples[key]

    def keeps_secret(self) -> bool:
        return is_secret(self.attacker.id) or is_secret(self.target.id)


class HoldChanged(OwnerEvent):
    topic = "ludosystem.hold_changed.v1"
    holder: Handle | None

    def apply(self, state: LudoState) -> None:
        state.change_condition(self.owner, held_by=self.holder, held_in_secret_by="")

    def sentence(self) -> Message:
        return self._says("held" if self.holder else "freed")


def gain_ground(turn: LudoTurn, attacker: Handle, target: Handle, needed: int, *, won: bool | None) -> None:
    """Whoever has the successes first settles it. A held attacker who does breaks free. None is a tie."""
    so_far = turn.state.grapple(attacker.id, target.id) or Grapple(needed, 0, 0)
    wins, losses = so_far.wins + (won is True), so_far.losses + (won is False)
    turn.emit(GrappleScored(attacker=attacker, target=target, needed=needed, wins=wins, losses=losses))
    if wins >= needed and turn.state.condition(attacker.id).held_by == target:
        turn.emit(HoldChanged(owner=attacker, holder=None))
    elif wins >= needed:
        turn.emit(HoldChanged(owner=target, holder=attacker))


class Release(Command):
    verb = GameWord("release", "soltar")

    def __init__(self, line: Reader) -> None:
        self.who = line.owner()

    def decide(self, turn: LudoTurn) -> None:
        who = turn.owner(self.who).handle
        if not turn.state.condition(who.id).held_by:
            raise Refused("ludosystem.refusal.not_held", self.who.span, owner=who)
        turn.emit(HoldChanged(owner=who, holder=None))
