"""Initiative for Call of Cthulhu: who acts first in a combat, by a roll or by DEX alone."""

from genesys_journal import sheetkit
from genesys_journal.games.cthulhu.model.state import CthulhuState
from genesys_journal.games.cthulhu.subjects import contract, declaring, facts, initiative, order
from genesys_journal.games.cthulhu.views import advice, disclosure, readings, story, suggestions

GAME = sheetkit.SheetGame(
    name="cthulhu",
    title="Call of Cthulhu",
    state=CthulhuState,
    subjects={
        "help.subject.sheets": (*declaring.VERBS, *sheetkit.VERBS),
        "cthulhu.verb.subject.combat": (*initiative.VERBS, *order.VERBS),
    },
    settings=contract.SETTINGS,
    facts=(*facts.FACTS, *sheetkit.FACTS),
    disclose=disclosure.disclose,
    readings=readings.readings,
    turn_order=advice.turn_order,
    role=story.role,
    beats=story.beats,
    usage=story.usage,
    suggestions=suggestions.CthulhuSuggestions,
)
