"""Initiative for Call of Cthulhu: who acts first in a combat, by a roll or by DEX alone."""

from genesys_journal.games import sheetkit

from . import advice, contract, declaring, facts, initiative
from .state import CthulhuState

GAME = sheetkit.SheetGame(
    name="cthulhu",
    title="Call of Cthulhu",
    state=CthulhuState,
    subjects={
        "help.subject.sheets": (*declaring.VERBS, *sheetkit.VERBS),
        "cthulhu.verb.subject.combat": initiative.VERBS,
    },
    settings=contract.SETTINGS,
    facts=(*facts.FACTS, *sheetkit.FACTS),
    disclose=declaring.disclose,
    turn_order=advice.turn_order,
    suggestions=advice.CthulhuSuggestions,
)
