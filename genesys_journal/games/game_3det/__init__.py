"""3DeT Victory's basic rules: attributes, tests, combat and three archetypes."""

from functools import partial

from genesys_journal.games import sheetkit

from . import advice, budget, combat, declaring, disclosure, efforts, facts, health, testing
from .sheet import PA, PM
from .state import VictoryState

GAME = sheetkit.SheetGame(
    name="3det",
    title="3DeT Victory",
    state=VictoryState,
    pay=partial(efforts.pay, PA),
    pay_others={PM: partial(efforts.pay, PM)},
    subjects={
        "help.subject.sheets": (*declaring.VERBS, *budget.VERBS, *sheetkit.VERBS),
        "help.subject.dice": testing.VERBS,
        "3det.verb.subject.combat": (*combat.VERBS, *health.VERBS),
    },
    settings=budget.SETTINGS,
    facts=(*facts.FACTS, *sheetkit.FACTS),
    disclose=disclosure.disclose,
    awaiting=advice.awaiting,
    advice=advice.advice,
    turn_order=advice.turn_order,
    suggestions=advice.VictorySuggestions,
)
