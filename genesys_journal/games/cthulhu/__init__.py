"""Initiative for Call of Cthulhu: who acts first in a combat, by a roll or by DEX alone."""

from genesys_journal import sheetkit
from genesys_journal.games.cthulhu import contract, facts, initiative, order, sheet, telling
from genesys_journal.games.cthulhu.state import CthulhuState
from genesys_journal.games.cthulhu.suggestions import CthulhuSuggestions

GAME = sheetkit.SheetGame(
    name="cthulhu",
    title="Call of Cthulhu",
    state=CthulhuState,
    subjects={
        "help.subject.sheets": (sheet.Characteristic, sheet.Weapon, sheet.Npc, *sheetkit.VERBS),
        "cthulhu.verb.subject.combat": (initiative.Initiative, order.Reorder, order.Disengage),
    },
    settings=(contract.ChooseMethod, contract.PercentileDex),
    facts=(facts.InOrder, facts.HasInitiative, sheet.HasCharacteristic, sheet.HasWeapon, *sheetkit.FACTS),
    disclose=initiative.disclose,
    readings=telling.readings,
    turn_order=telling.turn_order,
    role=telling.role,
    beats=telling.beats,
    usage=telling.usage,
    suggestions=CthulhuSuggestions,
)
