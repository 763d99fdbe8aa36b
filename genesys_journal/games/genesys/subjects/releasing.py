"""`release`: a use, or a Consequence's Predicate, stops bearing on a descriptor."""

from __future__ import annotations

from dataclasses import replace

from genesys_journal.errors import Refused
from genesys_journal.games.genesys.model.state import GenesysState
from genesys_journal.games.genesys.notation.clauses import (
    DESCRIPTOR,
)
from genesys_journal.games.genesys.rules import lookup
from genesys_journal.games.genesys.rules.declaring import GenesysTurn
from genesys_journal.games.genesys.subjects.uses import OnTarget
from genesys_journal.model.names import Part
from genesys_journal.notation.command import Command
from genesys_journal.notation.keywords import WITH, Keyword
from genesys_journal.notation.reader import Reader


class UseReleased(OnTarget):
    topic = "genesys.use_released.v1"
    id: str
    source: Part

    def apply(self, state: GenesysState) -> None:
        if self.id in state.harms:
            state.harms[self.id] = replace(state.harms[self.id], in_force=False)
        else:
            del state.uses[self.id]


class Release(Command):
    verb = Keyword("release", "soltar")

    def __init__(self, line: Reader) -> None:
        self.target = line.ref(DESCRIPTOR)
        self.source = line.ref(DESCRIPTOR) if line.accept(WITH) else None

    def decide(self, turn: GenesysTurn) -> None:
        target = lookup.ladder(turn, self.target)
        source = lookup.descriptor(turn, self.source)[0] if self.source else None
        shifts = [shift for shift in turn.state.working(target).shifts if source in (None, shift.source)]
        if not shifts:
            raise Refused(
                "genesys.refusal.nothing_to_release", self.target.span, target=target, source=source
            )
        for shift in shifts:
            turn.emit(UseReleased(id=shift.id, target=target, source=shift.source))


VERBS = (Release,)
