"""How Call of Cthulhu's initiative reads."""

from dataclasses import replace

from genesys_journal_projections.games import sheetkit
from . import sheets, story

VIEW = replace(sheetkit.VIEW, readings=sheets.readings, role=story.role, beats=story.beats, usage=story.usage)
