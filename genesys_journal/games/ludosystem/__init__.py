"""LudoSystem's challenges. Its pools are the tables of `presets`, and `pooling` builds every roll."""

from genesys_journal import sheetkit
from genesys_journal.games.ludosystem import (
    attacks,
    challenges,
    conditions,
    defences,
    dying,
    grapples,
    health,
    points,
    testing,
    traits,
    turns,
)
from genesys_journal.games.ludosystem.advice import LudoSuggestions, advice, awaiting, in_force, turn_order
from genesys_journal.games.ludosystem.contract import SETTINGS
from genesys_journal.games.ludosystem.facts import FACTS
from genesys_journal.games.ludosystem.readings import disclose, glances, readings
from genesys_journal.games.ludosystem.state import LudoState
from genesys_journal.games.ludosystem.story import beats, role, usage
from genesys_journal.rules.game import Game

GAME = Game(
    name="ludosystem",
    title="LudoSystem",
    state=LudoState,
    currencies=(points.PL,),
    subjects={
        "help.subject.sheets": (
            traits.Attribute,
            traits.Skill,
            traits.Feat,
            traits.Aspect,
            traits.Item,
            traits.Consequence,
            traits.Npc,
            traits.Vehicle,
            *sheetkit.VERBS,
        ),
        "help.subject.dice": (
            testing.Test,
            testing.Oppose,
            challenges.SetChallenge,
            testing.Answer,
            traits.Use,
        ),
        "ludosystem.verb.subject.turns": (turns.Initiative, turns.Act, turns.Move, turns.Next, turns.NewTurn),
        "ludosystem.verb.subject.combat": (
            attacks.Attack,
            defences.Defend,
            attacks.Damage,
            attacks.Take,
            grapples.Release,
            health.Hurt,
            health.Heal,
            dying.DeathTest,
            health.Death,
            conditions.SetCondition,
        ),
    },
    settings=SETTINGS,
    facts=(*FACTS, *sheetkit.FACTS),
    pay=points.pay,
    starting_balance=points.starting_balance,
    disclose=disclose,
    readings=readings,
    glances=glances,
    awaiting=awaiting,
    advice=advice,
    role=role,
    beats=beats,
    usage=usage,
    accounting=points.ACCOUNTING,
    in_force=in_force,
    turn_order=turn_order,
    suggestions=LudoSuggestions,
)
