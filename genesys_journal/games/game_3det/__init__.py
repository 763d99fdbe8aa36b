"""3DeT Victory's basic rules: attributes, tests, combat and three archetypes."""

from functools import partial

from genesys_journal.games import sheetkit, verbs_in
from . import advice, budget, combat, declaring, disclosure, efforts, facts, health, testing
from .sheet import PM
from .state import VictoryState

GAME = sheetkit.SheetGame(
    name="3det",
    title="3DeT Victory",
    state=VictoryState,
    pay=efforts.PointsMoved.pay,
    pay_others={PM: partial(efforts.PointsMoved.pay, currency=PM)},
    subjects={
        "help.subject.sheets": (*declaring.VERBS, budget.Points),
        "help.subject.dice": verbs_in(testing),
        "3det.verb.subject.combat": verbs_in(combat, health),
    },
    settings=(budget.AgreeBudget,),
    facts=facts.FACTS,
    disclose=disclosure.disclose,
    awaiting=advice.awaiting,
    advice=advice.advice,
    turn_order=advice.turn_order,
    suggestions=advice.VictorySuggestions,
)
