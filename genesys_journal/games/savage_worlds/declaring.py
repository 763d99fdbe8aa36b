"""The verbs that write on a sheet, Abalado included, and the lines that say it again for `reveal`."""

from genesys_journal.core import GameWord, Owner, Part, Refused, is_secret
from genesys_journal.games import Turn, sheetkit
from genesys_journal.games.common import OwnerCommand, OwnerEvent, PartRemoved
from genesys_journal.games.sheetkit import Declare, Npc, SheetState, declare
from genesys_journal.notation import quote
from .state import EDGES, HINDRANCES, KINDS, SECTIONS, TRAITS, SavageState, SavageTurn


class _OneOnly(Declare):
    """A character has one kind, so the latest replaces the others."""

    def decide(self, turn: Turn[SheetState]) -> None:
        owner = turn.character(self.owner)
        chosen = self.items[-1]
        declared = declare(turn, owner, *chosen)
        for other in turn.state.stats(owner.handle, KINDS):
            if other.id != declared.id:
                turn.emit(PartRemoved(part=turn.state.part(owner, other)))


class Shaken(OwnerEvent):
    topic = "savage-worlds.shaken.v1"

    def apply(self, state: SavageState) -> None:
        state.shaken[self.owner.id] = True


class Recovered(OwnerEvent):
    topic = "savage-worlds.recovered.v1"

    def apply(self, state: SavageState) -> None:
        state.shaken.pop(self.owner.id, None)


class Shake(OwnerCommand):
    verb = GameWord("shake", "abalar")

    def decide(self, turn: SavageTurn) -> None:
        owner = turn.character(self.who).handle
        if owner.id in turn.state.shaken:
            raise Refused("savage-worlds.refusal.already_shaken", self.who.span, owner=owner)
        turn.emit(Shaken(owner=owner))


class Recover(OwnerCommand):
    verb = GameWord("recover", "recuperar")

    def decide(self, turn: SavageTurn) -> None:
        owner = turn.character(self.who).handle
        if owner.id not in turn.state.shaken:
            raise Refused("savage-worlds.refusal.not_shaken", self.who.span, owner=owner)
        turn.emit(Recovered(owner=owner))


def disclose(state: SavageState, owner: Owner, part: Part | None) -> list[str]:
    lines = sheetkit.disclose(state, owner, part)
    if is_secret(owner.id) and owner.id in state.shaken:
        lines.insert(0, f"shake {quote(owner.name)}")
    return lines


VERBS = (Npc.of(*SECTIONS), *map(Declare.of, (TRAITS, EDGES, HINDRANCES)), _OneOnly.of(KINDS), Shake, Recover)
