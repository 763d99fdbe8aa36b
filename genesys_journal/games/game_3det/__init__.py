"""3DeT Victory. Each file holds one subject: its events, its verbs and their rules."""

from functools import partial

from genesys_journal import sheetkit
from genesys_journal.games.game_3det import budget, building, combat, health, initiative, story, testing
from genesys_journal.games.game_3det.books import ACCOUNTING
from genesys_journal.games.game_3det.disclosure import disclose
from genesys_journal.games.game_3det.facts import FACTS
from genesys_journal.games.game_3det.points import pay
from genesys_journal.games.game_3det.readings import advice, awaiting, glances, readings, turn_order
from genesys_journal.games.game_3det.state import VictoryState
from genesys_journal.games.game_3det.suggestions import VictorySuggestions
from genesys_journal.games.game_3det.words import CURRENCY_WORDS, PA, PM
from genesys_journal.rules.game import Game

GAME = Game(
    name="3det",
    title="3DeT Victory",
    state=VictoryState,
    currencies=(PA, PM),
    currency_words=CURRENCY_WORDS,
    characters_hold_accounts=True,
    pay=partial(pay, PA),
    pay_others={PM: partial(pay, PM)},
    subjects={
        "help.subject.sheets": (
            building.Npc,
            building.Attribute,
            building.ChooseArchetype,
            building.Skill,
            building.Advantage,
            building.Disadvantage,
            budget.Points,
            *sheetkit.VERBS,
        ),
        "help.subject.dice": (testing.Test,),
        "3det.verb.subject.combat": (
            initiative.Initiative,
            combat.Attack,
            combat.Defend,
            combat.Use,
            initiative.Pass,
            initiative.Combat,
            health.Damage,
            health.Heal,
            health.Restore,
        ),
    },
    settings=(budget.AgreeBudget,),
    facts=FACTS,
    disclose=disclose,
    readings=readings,
    glances=glances,
    awaiting=awaiting,
    advice=advice,
    turn_order=turn_order,
    role=story.role,
    beats=story.beats,
    usage=story.usage,
    accounting=ACCOUNTING,
    suggestions=VictorySuggestions,
)
