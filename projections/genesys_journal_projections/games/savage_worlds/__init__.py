"""How the Savage Worlds chase reads."""

from dataclasses import replace

from genesys_journal.games.savage_worlds import advice
from genesys_journal_projections.games import sheetkit
from . import sheets, story

VIEW = replace(
    sheetkit.VIEW,
    readings=sheets.readings,
    glances=sheets.glances,
    in_force=advice.in_force,
    role=story.role,
    beats=story.beats,
    usage=story.usage,
)
