"""The order as it is announced, the Keeper's word on a tie, and leaving the combat."""

from __future__ import annotations

from genesys_journal.errors import Refused
from genesys_journal.games.cthulhu.model.state import Combatant, CthulhuState
from genesys_journal.language import Message
from genesys_journal.model.events import Event
from genesys_journal.model.names import Handle
from genesys_journal.notation.command import Command
from genesys_journal.notation.keywords import ALL, OF, GameWord
from genesys_journal.notation.reader import Name, Reader
from genesys_journal.rules.turn import Turn
from genesys_journal.table.cast import OwnerEvent

BEFORE = GameWord("before", "antes")


class OrderAnnounced(Event):
    """No state needs it. It is what the table acted on, so a correction that changes it says so."""

    topic = "cthulhu.order_announced.v1"
    order: tuple[Handle, ...]

    def keeps_secret(self) -> bool:
        return True


class PutBefore(OwnerEvent):
    topic = "cthulhu.put_before.v1"
    other: Handle

    def apply(self, state: CthulhuState) -> None:
        keys = [key for key in state.combatants if key != self.owner.id]
        keys.insert(keys.index(self.other.id), self.owner.id)
        state.combatants = {key: state.combatants[key] for key in keys}


class Disengaged(OwnerEvent):
    topic = "cthulhu.disengaged.v1"

    def apply(self, state: CthulhuState) -> None:
        del state.combatants[self.owner.id]


class CombatEnded(Event):
    topic = "cthulhu.combat_ended.v1"

    def apply(self, state: CthulhuState) -> None:
        state.combatants.clear()


def announce(turn: Turn[CthulhuState]) -> None:
    if len(order := turn.state.order()) > 1:
        turn.emit(OrderAnnounced(order=tuple(turn.state.owners[c.owner.id].handle for c in order)))


def combatant(turn: Turn[CthulhuState], name: Name) -> tuple[Handle, Combatant]:
    owner = turn.owner(name).handle
    if owner.id not in turn.state.combatants:
        raise Refused("cthulhu.refusal.not_in_combat", name.span, owner=owner)
    return owner, turn.state.combatants[owner.id]


def standing(one: Combatant) -> Message:
    """What puts it where it is."""
    if one.throw:
        return Message("cthulhu.sheet.standing.rolled", total=one.total)
    return Message(f"cthulhu.sheet.standing.{'ready' if one.ready else 'dex'}", dex=one.dex)


class Reorder(Command):
    verb = GameWord("reorder", "reordenar")

    def __init__(self, line: Reader) -> None:
        self.first = line.owner()
        line.require(BEFORE)
        if line.word() in OF.spellings:  # “antes de”
            line.advance()
        self.second = line.owner()

    def decide(self, turn: Turn[CthulhuState]) -> None:
        if turn.state.rolls_initiative:
            raise Refused("cthulhu.refusal.dice_break_ties")
        (owner, first), (other, second) = combatant(turn, self.first), combatant(turn, self.second)
        if owner == other:
            raise Refused("refusal.named_twice", self.second.span, name=owner)
        if first.rank != second.rank:
            mine, theirs = standing(first), standing(second)
            raise Refused("cthulhu.refusal.not_tied", owner=owner, mine=mine, other=other, theirs=theirs)
        turn.emit(PutBefore(owner=owner, other=other))
        announce(turn)


class Disengage(Command):
    verb = GameWord("disengage", "desengajar")

    def __init__(self, line: Reader) -> None:
        self.names = [] if line.accept(ALL) else line.listed(line.owner)

    def decide(self, turn: Turn[CthulhuState]) -> None:
        if not turn.state.combatants:
            raise Refused("cthulhu.refusal.no_combat")
        if not self.names:
            turn.emit(CombatEnded())
        for name in self.names:
            turn.emit(Disengaged(owner=combatant(turn, name)[0]))


VERBS = (Reorder, Disengage)
