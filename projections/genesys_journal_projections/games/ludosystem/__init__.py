"""How LudoSystem reads."""

from genesys_journal.games.ludosystem import advice
from genesys_journal_projections.common import GameView

from . import audit, sheets, story

VIEW = GameView(
    readings=sheets.readings,
    glances=sheets.glances,
    in_force=advice.in_force,
    role=story.role,
    beats=story.beats,
    usage=story.usage,
    accounting=audit.ACCOUNTING,
)
