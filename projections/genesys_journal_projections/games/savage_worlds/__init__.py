"""How the Savage Worlds chase reads."""

from genesys_journal.games.savage_worlds import advice
from genesys_journal_projections.common import GameView

from . import sheets, story

VIEW = GameView(
    readings=sheets.readings,
    glances=sheets.glances,
    in_force=advice.in_force,
    role=story.role,
    beats=story.beats,
    usage=story.usage,
)
