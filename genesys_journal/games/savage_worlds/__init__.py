"""A chase for Savage Worlds. Each file holds one subject: its events, its verbs and their rules."""

from genesys_journal import sheetkit
from genesys_journal.games.savage_worlds import (
    actions,
    chase,
    deck,
    manoeuvres,
    readings,
    rounds,
    shaken,
    sheets,
    story,
)
from genesys_journal.games.savage_worlds.facts import FACTS
from genesys_journal.games.savage_worlds.state import SavageState
from genesys_journal.games.savage_worlds.suggestions import SavageSuggestions

GAME = sheetkit.SheetGame(
    name="savage-worlds",
    title="Savage Worlds",
    state=SavageState,
    subjects={
        "help.subject.sheets": (
            *(sheets.Npc, sheets.Trait, sheets.Edge, sheets.Hindrance, sheets.Kind),
            *(shaken.Shake, shaken.Recover, *sheetkit.VERBS),
        ),
        "help.subject.dice": (actions.Test,),
        "savage-worlds.verb.subject.cards": (
            *(chase.StartChase, chase.Join, chase.Leave, chase.Finish),
            *(rounds.Round, rounds.Draw, rounds.Keep, deck.Shuffle),
        ),
        "savage-worlds.verb.subject.turn": (
            *(rounds.DropBack, actions.Act, actions.Attack, actions.Pass),
            *(manoeuvres.Force, manoeuvres.Flee, manoeuvres.Oppose, manoeuvres.Complication),
        ),
    },
    facts=(*FACTS, sheets.HasTrait, *sheetkit.FACTS),
    disclose=readings.disclose,
    readings=readings.readings,
    glances=readings.glances,
    awaiting=readings.awaiting,
    advice=readings.advice,
    in_force=readings.in_force,
    turn_order=readings.turn_order,
    role=story.role,
    beats=story.beats,
    usage=story.usage,
    suggestions=SavageSuggestions,
)
