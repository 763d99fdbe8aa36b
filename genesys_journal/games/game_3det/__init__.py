"""3DeT Victory's basic rules: attributes, tests, combat and three archetypes."""

from functools import partial

from genesys_journal.games import sheetkit, verbs_in
from . import combat, declaring, efforts, facts, health, hooks, testing
from .sheet import PM
from .state import VictoryState

GAME = sheetkit.SheetGame(
    name="3det",
    title="3DeT Victory",
    state=VictoryState,
    pay=efforts.PointsMoved.pay,
    subjects={
        "help.subject.sheets": declaring.VERBS,
        "help.subject.dice": verbs_in(testing),
        "3det.verb.subject.combat": verbs_in(combat, health),
    },
    settings=(declaring.AgreeBudget,),
    facts=facts.FACTS,
    disclose=hooks.disclose,
    awaiting=hooks.awaiting,
    advice=hooks.advice,
    turn_order=hooks.turn_order,
    suggestions=hooks.VictorySuggestions,
    taps=hooks.TAPS,
    columns=hooks.COLUMNS,
)
