"""The public lines that `reveal` stands for."""

from __future__ import annotations

from genesys_journal import sheetkit
from genesys_journal.games.savage_worlds.model.state import SavageState
from genesys_journal.model.names import Part, is_secret
from genesys_journal.model.state import Owner
from genesys_journal.notation.keywords import quote


def disclose(state: SavageState, owner: Owner, part: Part | None) -> list[str]:
    is_news = is_secret(owner.id) and owner.id in state.shaken
    return [f"shake {quote(owner.name)}"] * is_news + sheetkit.disclose(state, owner, part)
