"""How 3DeT Victory reads."""

from genesys_journal_projections.common import GameView

from . import audit, sheets, story

VIEW = GameView(
    readings=sheets.readings,
    glances=sheets.glances,
    role=story.role,
    beats=story.beats,
    usage=story.usage,
    accounting=audit.ACCOUNTING,
)
