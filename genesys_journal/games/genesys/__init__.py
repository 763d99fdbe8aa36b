"""GeneSys. Each file holds one subject: its events, its verbs and their rules."""

from genesys_journal.games.genesys import (
    conflict,
    consequences,
    contests,
    creations,
    descriptors,
    experience,
    hits,
    pcn,
    recovery,
    refusing,
    testing,
    tracks,
    uses,
)
from genesys_journal.games.genesys.advice import advice, awaiting
from genesys_journal.games.genesys.books import ACCOUNTING
from genesys_journal.games.genesys.contract import CONTRACT_SETTINGS
from genesys_journal.games.genesys.disclosure import disclose
from genesys_journal.games.genesys.facts import FACTS
from genesys_journal.games.genesys.readings import glances, in_force, readings
from genesys_journal.games.genesys.roles import role
from genesys_journal.games.genesys.state import GenesysState
from genesys_journal.games.genesys.story import beats
from genesys_journal.games.genesys.suggestions import GenesysSuggestions
from genesys_journal.games.genesys.usage import usage
from genesys_journal.notation.command import Command
from genesys_journal.rules.game import Game

SUBJECTS: dict[str, tuple[type[Command], ...]] = {
    "help.subject.sheets": (
        descriptors.Npc,
        descriptors.Element,
        descriptors.Quale,
        descriptors.Attribute,
        descriptors.Minutia,
        descriptors.Skill,
        descriptors.Predicate,
        descriptors.Mirror,
        descriptors.Counter,
        descriptors.Count,
        descriptors.Moderate,
    ),
    "help.subject.dice": (
        testing.Test,
        testing.Oppose,
        testing.Partial,
    ),
    "genesys.verb.subject.control": (
        uses.Evoke,
        uses.Compel,
        refusing.Refuse,
        uses.Release,
        creations.Create,
        creations.Modify,
        creations.Accept,
        contests.Contest,
        contests.Insist,
        contests.Withdraw,
        contests.Overrule,
        contests.Veto,
    ),
    "genesys.verb.subject.conflict": (
        tracks.DeclareTrack,
        tracks.Mark,
        tracks.Unmark,
        conflict.Declare,
        conflict.Order,
        conflict.Attack,
        conflict.Defend,
        conflict.Take,
        hits.Damage,
        consequences.Consequence,
        consequences.Absorb,
        recovery.Heal,
        recovery.Permanent,
        recovery.Recover,
        recovery.Rest,
        recovery.Defeat,
        recovery.Death,
        recovery.Revive,
    ),
    "genesys.verb.subject.experience": (
        experience.Experience,
        experience.Deepen,
        experience.Consolidate,
    ),
}

GAME = Game(
    name="genesys",
    title="GeneSys",
    state=GenesysState,
    currencies=(pcn.PCN,),
    subjects=SUBJECTS,
    settings=CONTRACT_SETTINGS,
    facts=FACTS,
    pay=pcn.pay,
    starting_balance=pcn.starting_balance,
    disclose=disclose,
    readings=readings,
    glances=glances,
    awaiting=awaiting,
    advice=advice,
    role=role,
    beats=beats,
    usage=usage,
    accounting=ACCOUNTING,
    in_force=in_force,
    suggestions=GenesysSuggestions,
)
