"""3DeT Victory's basic rules: attributes, tests, combat and three archetypes."""

from functools import partial

from genesys_journal import sheetkit
from genesys_journal.games.game_3det.model.state import VictoryState
from genesys_journal.games.game_3det.model.words import CURRENCY_WORDS, PA, PM
from genesys_journal.games.game_3det.rules import points
from genesys_journal.games.game_3det.subjects import (
    budget,
    combat,
    contract,
    declaring,
    facts,
    health,
    initiative,
    testing,
)
from genesys_journal.games.game_3det.views import advice, books, disclosure, readings, story, suggestions

GAME = sheetkit.SheetGame(
    name="3det",
    title="3DeT Victory",
    state=VictoryState,
    currencies=(PA, PM),
    currency_words=CURRENCY_WORDS,
    characters_hold_accounts=True,
    pay=partial(points.pay, PA),
    pay_others={PM: partial(points.pay, PM)},
    subjects={
        "help.subject.sheets": (*declaring.VERBS, *budget.VERBS, *sheetkit.VERBS),
        "help.subject.dice": testing.VERBS,
        "3det.verb.subject.combat": (*initiative.VERBS, *combat.VERBS, *health.VERBS),
    },
    settings=contract.SETTINGS,
    facts=(*facts.FACTS, *sheetkit.FACTS),
    disclose=disclosure.disclose,
    readings=readings.readings,
    glances=readings.glances,
    awaiting=advice.awaiting,
    advice=advice.advice,
    turn_order=advice.turn_order,
    role=story.role,
    beats=story.beats,
    usage=story.usage,
    accounting=books.ACCOUNTING,
    suggestions=suggestions.VictorySuggestions,
)
