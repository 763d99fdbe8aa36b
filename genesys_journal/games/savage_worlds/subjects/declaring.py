"""The verbs that write on a sheet."""

from __future__ import annotations

from genesys_journal.games.savage_worlds.model.sheet import EDGES, HINDRANCES, KINDS, SECTIONS, TRAITS
from genesys_journal.rules.turn import Turn
from genesys_journal.sheetkit import Declare, NpcOf, SheetState, declare
from genesys_journal.table.cast import PartRemoved


class Trait(Declare):
    section = TRAITS


class Edge(Declare):
    section = EDGES


class Hindrance(Declare):
    section = HINDRANCES


class Kind(Declare):
    section = KINDS

    def decide(self, turn: Turn[SheetState]) -> None:
        owner, chosen = turn.character(self.owner), self.items[-1]
        declared = declare(turn, owner, *chosen)
        for other in turn.state.stats(owner.handle, KINDS):
            if other.id != declared.id:
                turn.emit(PartRemoved(part=turn.state.part(owner, other)))


class Npc(NpcOf):
    sections = SECTIONS


VERBS = (Npc, Trait, Edge, Hindrance, Kind)
