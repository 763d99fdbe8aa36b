"""Keeps GeneSys' own views from a campaign of another game."""

from __future__ import annotations

from genesys_journal import JournalError, State
from genesys_journal.games import title_of
from genesys_journal.games.genesys.model.state import GenesysState


def as_genesys(state: State, view: str) -> GenesysState:
    if not isinstance(state, GenesysState):
        raise JournalError("genesys.odds.other_game", command=view, game=title_of(state.game_name))
    return state
