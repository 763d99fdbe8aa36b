"""What a game hands to the statistics: who acted, with which descriptor and which dice."""

from __future__ import annotations

from dataclasses import dataclass

from genesys_journal.model.dice import Throw
from genesys_journal.model.names import Handle, Part


@dataclass(frozen=True, slots=True)
class Usage:
    who: Handle | str
    """An owner or a player. A plain name is of somebody whom the game does not know."""
    descriptor: Part | None = None
    throw: Throw | None = None
    dice: int | None = None
    """How many plain dice make the throw, for one that is given only as a sum."""
    key: str | None = None
    """Throws that share a key are one throw, judged again."""
