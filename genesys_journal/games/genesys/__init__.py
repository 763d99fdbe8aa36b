"""GeneSys as one value. Its folders import one way: `choices`, `subjects`, `rules`, `model`."""

from genesys_journal.games import Command, Game

from .choices.advice import advice, awaiting
from .choices.suggestions import GenesysSuggestions
from .choices.taps import TAPS
from .disclosure import disclose
from .model import GenesysState
from .rules import pcn
from .subjects import (
    conditions,
    conflict,
    consequences,
    contests,
    creations,
    descriptors,
    experience,
    fates,
    healing,
    refusing,
    testing,
    tracks,
    uses,
)
from .subjects.contract import CONTRACT_SETTINGS
from .subjects.facts import FACTS

SUBJECTS: dict[str, tuple[type[Command], ...]] = {
    "help.subject.sheets": descriptors.VERBS,
    "help.subject.dice": testing.VERBS,
    "genesys.verb.subject.control": (
        *uses.VERBS,
        *refusing.VERBS,
        *creations.VERBS,
        *contests.VERBS,
    ),
    "genesys.verb.subject.conflict": (
        *tracks.VERBS,
        *conflict.VERBS,
        *consequences.VERBS,
        *healing.VERBS,
        *conditions.VERBS,
        *fates.VERBS,
    ),
    "genesys.verb.subject.experience": experience.VERBS,
}

GAME = Game(
    name="genesys",
    title="GeneSys",
    state=GenesysState,
    subjects=SUBJECTS,
    settings=CONTRACT_SETTINGS,
    facts=FACTS,
    pay=pcn.pay,
    starting_balance=pcn.starting_balance,
    disclose=disclose,
    awaiting=awaiting,
    advice=advice,
    taps=TAPS,
    suggestions=GenesysSuggestions,
)
