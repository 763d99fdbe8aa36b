"""GeneSys as one value. Its folders import one way: `views`, `subjects`, `rules`, `notation`, `model`."""

from genesys_journal.games.genesys.model.state import GenesysState
from genesys_journal.games.genesys.rules import pcn
from genesys_journal.games.genesys.subjects import (
    actions,
    conditions,
    conflict,
    consequences,
    contests,
    counters,
    creations,
    descriptors,
    experience,
    fates,
    healing,
    moderation,
    recovery,
    refusing,
    releasing,
    testing,
    tracks,
    uses,
)
from genesys_journal.games.genesys.subjects.contract import CONTRACT_SETTINGS
from genesys_journal.games.genesys.subjects.facts import FACTS
from genesys_journal.games.genesys.views.advice import advice, awaiting
from genesys_journal.games.genesys.views.books import ACCOUNTING
from genesys_journal.games.genesys.views.disclosure import disclose
from genesys_journal.games.genesys.views.readings import glances, in_force, readings
from genesys_journal.games.genesys.views.roles import role
from genesys_journal.games.genesys.views.story import beats
from genesys_journal.games.genesys.views.suggestions import GenesysSuggestions
from genesys_journal.games.genesys.views.usage import usage
from genesys_journal.notation.command import Command
from genesys_journal.rules.game import Game

SUBJECTS: dict[str, tuple[type[Command], ...]] = {
    "help.subject.sheets": (*descriptors.VERBS, *counters.VERBS, *moderation.VERBS),
    "help.subject.dice": testing.VERBS,
    "genesys.verb.subject.control": (
        *uses.VERBS,
        *refusing.VERBS,
        *releasing.VERBS,
        *creations.VERBS,
        *contests.VERBS,
    ),
    "genesys.verb.subject.conflict": (
        *tracks.VERBS,
        *actions.VERBS,
        *conflict.VERBS,
        *consequences.VERBS,
        *healing.VERBS,
        *conditions.VERBS,
        *recovery.VERBS,
        *fates.VERBS,
    ),
    "genesys.verb.subject.experience": experience.VERBS,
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
