"""How 3DeT Victory reads."""

from dataclasses import replace

from genesys_journal_projections.games import sheetkit
from . import audit, sheets, story

VIEW = replace(
    sheetkit.VIEW,
    readings=sheets.readings,
    glances=sheets.glances,
    role=story.role,
    beats=story.beats,
    usage=story.usage,
    accounting=audit.ACCOUNTING,
)
