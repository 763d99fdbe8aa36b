"""LudoSystem's challenges. Its pools are the tables of `presets`, and `pooling` builds every roll."""

from genesys_journal import sheetkit
from genesys_journal.games.ludosystem.model.state import LudoState
from genesys_journal.games.ludosystem.rules import points
from genesys_journal.games.ludosystem.subjects import (
    attacks,
    challenges,
    conditions,
    contract,
    declaring,
    defences,
    dying,
    facts,
    grapples,
    health,
    initiative,
    spending,
    testing,
)
from genesys_journal.games.ludosystem.views import advice, books, disclosure, readings, story, suggestions

GAME = sheetkit.SheetGame(
    name="ludosystem",
    title="LudoSystem",
    state=LudoState,
    currencies=(points.PL,),
    pay=points.pay,
    starting_balance=points.starting_balance,
    subjects={
        "help.subject.sheets": (*declaring.VERBS, *sheetkit.VERBS),
        "help.subject.dice": (*testing.VERBS, *challenges.VERBS, *spending.VERBS),
        "ludosystem.verb.subject.turns": initiative.VERBS,
        "ludosystem.verb.subject.combat": (
            *attacks.VERBS,
            *defences.VERBS,
            *grapples.VERBS,
            *health.VERBS,
            *dying.VERBS,
            *conditions.VERBS,
        ),
    },
    settings=contract.SETTINGS,
    facts=(*facts.FACTS, *sheetkit.FACTS),
    disclose=disclosure.disclose,
    readings=readings.readings,
    glances=readings.glances,
    awaiting=advice.awaiting,
    advice=advice.advice,
    in_force=advice.in_force,
    turn_order=advice.turn_order,
    role=story.role,
    beats=story.beats,
    usage=story.usage,
    accounting=books.ACCOUNTING,
    suggestions=suggestions.LudoSuggestions,
)
