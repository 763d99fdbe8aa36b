"""A chase for Savage Worlds, with its cards and the trait rolls that it needs."""

from genesys_journal import sheetkit
from genesys_journal.games.savage_worlds.model.state import SavageState
from genesys_journal.games.savage_worlds.subjects import (
    actions,
    chase,
    deck,
    declaring,
    escapes,
    facts,
    hands,
    manoeuvres,
    rounds,
    shaken,
    testing,
)
from genesys_journal.games.savage_worlds.views import advice, disclosure, readings, story, suggestions

GAME = sheetkit.SheetGame(
    name="savage-worlds",
    title="Savage Worlds",
    state=SavageState,
    subjects={
        "help.subject.sheets": (*declaring.VERBS, *shaken.VERBS, *sheetkit.VERBS),
        "help.subject.dice": testing.VERBS,
        "savage-worlds.verb.subject.cards": (*chase.VERBS, *rounds.VERBS, *hands.VERBS, *deck.VERBS),
        "savage-worlds.verb.subject.turn": (*actions.VERBS, *manoeuvres.VERBS, *escapes.VERBS),
    },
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
    suggestions=suggestions.SavageSuggestions,
)
