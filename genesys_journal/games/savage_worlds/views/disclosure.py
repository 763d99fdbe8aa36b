"""The public lines that `reveal` stands for."""

from __future__ import annotations

from genesys_journal import sheetkit
from genesys_journal.games.savage_worlds.model.state import SavageState
from genesys_journal.model.names import Part
from genesys_journal.model.state import Owner
from genesys_journal.notation.keywords import quote


def disclose(state: SavageState, owner: Owner, part: Part | None) -> list[str]:
    if part is None and owner.id in state.shaken:
        return [f"shake {quote(owner.name)}"]
    return sheetkit.disclose(state, owner, part)
