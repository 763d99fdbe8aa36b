"""Initiative for Call of Cthulhu: who acts first in a combat, by a roll or by DEX alone."""

from genesys_journal.games import sheetkit, verbs_in

from . import advice, contract, declaring, facts, initiative
from .state import CthulhuState

GAME = sheetkit.SheetGame(
    name="cthulhu",
    title="Call of Cthulhu",
    state=CthulhuState,
    subjects={
        "help.subject.sheets": declaring.VERBS,
        "cthulhu.verb.subject.combat": verbs_in(initiative),
    },
    settings=contract.SETTINGS,
    facts=facts.FACTS,
    disclose=declaring.disclose,
    turn_order=advice.turn_order,
    suggestions=advice.CthulhuSuggestions,
)
