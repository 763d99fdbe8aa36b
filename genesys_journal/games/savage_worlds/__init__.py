"""A chase for Savage Worlds, with its cards and the trait rolls that it needs."""

from genesys_journal.games import sheetkit

from . import actions, advice, chase, deck, declaring, facts, manoeuvres, rounds
from .state import SavageState

GAME = sheetkit.SheetGame(
    name="savage-worlds",
    title="Savage Worlds",
    state=SavageState,
    subjects={
        "help.subject.sheets": (*declaring.VERBS, *sheetkit.VERBS),
        "help.subject.dice": (actions.Test,),
        "savage-worlds.verb.subject.cards": (*chase.VERBS, *rounds.VERBS, *deck.VERBS),
        "savage-worlds.verb.subject.turn": (*actions.VERBS, *manoeuvres.VERBS),
    },
    facts=(*facts.FACTS, *sheetkit.FACTS),
    disclose=declaring.disclose,
    awaiting=advice.awaiting,
    advice=advice.advice,
    turn_order=advice.turn_order,
    suggestions=advice.SavageSuggestions,
)
