"""Finding what a line names, and whether its owner can act."""

from __future__ import annotations

from genesys_journal.errors import Span
from genesys_journal.games.ludosystem.model.sheet import DEAD, Trait
from genesys_journal.games.ludosystem.model.state import LudoTurn
from genesys_journal.model.names import Handle, Part
from genesys_journal.model.state import Owner
from genesys_journal.notation.reader import Name
from genesys_journal.sheetkit import find_stat


def find_trait(turn: LudoTurn, owner: Owner, name: Name, *kinds: str) -> tuple[Part, Trait]:
    part, _ = find_stat(turn, owner, name, *(s for s in turn.state.sections if s.key in kinds))
    return part, turn.state.trait(part)


def check_able(turn: LudoTurn, who: Handle, span: Span) -> None:
    fate = turn.state.condition(who.id).fate
    if fate in DEAD:
        turn.soft("ludosystem.refusal.is_out", span, owner=who)
    elif fate == "dying":
        turn.soft("ludosystem.refusal.is_dying", span, owner=who)
