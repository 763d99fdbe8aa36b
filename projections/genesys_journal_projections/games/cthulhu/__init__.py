"""How Call of Cthulhu's initiative reads."""

from genesys_journal_projections.common import GameView
from genesys_journal_projections.games import sheetkit

from . import sheets, story

VIEW = GameView(
    readings=sheets.readings,
    glances=sheetkit.glances,
    role=story.role,
    beats=story.beats,
    usage=story.usage,
)
