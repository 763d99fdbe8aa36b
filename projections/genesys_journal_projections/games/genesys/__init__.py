"""How GeneSys reads."""

from genesys_journal import JournalError, State
from genesys_journal.games import title_of
from genesys_journal.games.genesys.model import GenesysState
from genesys_journal_projections.common import GameView
from .audit import ACCOUNTING
from .exchanges import role, usage
from .sheets import glances, in_force, readings
from .story import beats

VIEW = GameView(
    readings=readings,
    glances=glances,
    role=role,
    beats=beats,
    usage=usage,
    accounting=ACCOUNTING,
    in_force=in_force,
)


def as_genesys(state: State, view: str) -> GenesysState:
    if not isinstance(state, GenesysState):
        raise JournalError("genesys.odds.other_game", command=view, game=title_of(state.game_name))
    return state
