"""Finding what a line names."""

from __future__ import annotations

from genesys_journal.errors import Refused
from genesys_journal.games.game_3det.model.sheet import ADVANTAGES, ATTRIBUTES, derived
from genesys_journal.games.game_3det.model.state import VictoryState, VictoryTurn
from genesys_journal.games.game_3det.model.words import TALENTS
from genesys_journal.model.names import Handle
from genesys_journal.notation.reader import Name
from genesys_journal.sheetkit import Stat


def sheeted(turn: VictoryTurn, name: Name) -> Handle:
    """A character who has attributes. One that was left out is 0."""
    who = turn.character(name).handle
    if not turn.state.stats(who, ATTRIBUTES):
        raise Refused("3det.refusal.no_attributes", name.span, who=who)
    return who


def advantages_of(state: VictoryState, who: Handle) -> list[Stat]:
    """Those that were bought, and those that come with the archetype."""
    innate = (word for word in state.traits(who) if word in TALENTS and not state.stat(who, word))
    return state.stats(who, ADVANTAGES) + [
        Stat(derived(who, word).id, word.english, ADVANTAGES.key, 0, tuple(word.spellings)) for word in innate
    ]
