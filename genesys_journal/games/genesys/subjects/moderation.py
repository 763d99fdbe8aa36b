"""`moderate`: the Mesa's changes to a sheet that a player has made."""

from __future__ import annotations

from typing import Any

from genesys_journal.games.genesys.notation.clauses import (
    DESCRIPTOR,
)
from genesys_journal.games.genesys.rules import lookup
from genesys_journal.games.genesys.rules.declaring import (
    GenesysTurn,
    LevelDeclared,
    follows_others,
    refusal,
)
from genesys_journal.games.genesys.subjects.descriptors import OnASheet, read_levels
from genesys_journal.notation.keywords import Keyword
from genesys_journal.notation.reader import Reader, Ref


class Moderate(OnASheet):
    verb = Keyword("moderate", "moderar")

    def __init__(self, line: Reader) -> None:
        super().__init__(line)
        self.levels = read_levels(line, DESCRIPTOR)

    def decide(self, turn: GenesysTurn) -> None:
        owner = turn.character(self.owner)
        for name, (level, form, _) in self.levels:
            part = lookup.ladder(turn, Ref(self.owner, name))
            old = turn.state.sheet(owner.handle).descriptors[part.id]
            if old.level is None:
                raise refusal(follows_others(old, part), name.span)
            kept: dict[str, Any] = {
                "kind": old.kind,
                "attribute": old.attribute,
                "scale_class": old.scale_class,
            }
            turn.emit(LevelDeclared(part=part, level=level, form=form, how="moderated", **kept))
        levelled = [d for d in turn.state.sheet(owner.handle).descriptors.values() if d.level]
        changed, most = sum(d.moderated for d in levelled), len(levelled) // 2
        if changed > most:
            key = "genesys.refusal.moderates_too_many"
            turn.soft(key, owner=owner.handle, changed=changed, most=most, total=len(levelled))


VERBS = (Moderate,)
