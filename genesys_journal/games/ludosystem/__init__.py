"""LudoSystem's challenges. Its pools are the tables of `presets`, and `pooling` builds every roll."""

from genesys_journal.games import sheetkit

from . import (
    advice,
    attacks,
    challenges,
    conditions,
    contract,
    declaring,
    defences,
    disclosure,
    facts,
    health,
    initiative,
    points,
    testing,
)
from .state import LudoState

GAME = sheetkit.SheetGame(
    name="ludosystem",
    title="LudoSystem",
    state=LudoState,
    pay=points.pay,
    starting_balance=points.starting_balance,
    subjects={
        "help.subject.sheets": (*declaring.VERBS, *sheetkit.VERBS),
        "help.subject.dice": (*testing.VERBS, *challenges.VERBS),
        "ludosystem.verb.subject.turns": initiative.VERBS,
        "ludosystem.verb.subject.combat": (
            *attacks.VERBS,
            *defences.VERBS,
            *health.VERBS,
            *conditions.VERBS,
        ),
    },
    settings=contract.SETTINGS,
    facts=(*facts.FACTS, *sheetkit.FACTS),
    disclose=disclosure.disclose,
    awaiting=advice.awaiting,
    advice=advice.advice,
    turn_order=advice.turn_order,
    suggestions=advice.LudoSuggestions,
)
