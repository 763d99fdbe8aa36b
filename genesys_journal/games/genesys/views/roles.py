"""An entry's part in an exchange, by which a replay groups entries into steps."""

from __future__ import annotations

from genesys_journal.games.genesys.rules.declaring import (
    CounterDeclared,
    LevelDeclared,
    MirrorDeclared,
    PredicateDeclared,
)
from genesys_journal.games.genesys.rules.hits import HitTaken
from genesys_journal.games.genesys.rules.rolls import (
    AttackMade,
    AttemptRaised,
    DefenceMade,
    RollRejudged,
    TestMade,
)
from genesys_journal.games.genesys.subjects.conflict import AttackTaken
from genesys_journal.games.genesys.subjects.consequences import HitReduced
from genesys_journal.games.genesys.subjects.contests import CreationFought
from genesys_journal.games.genesys.subjects.creations import CreationMade
from genesys_journal.games.genesys.subjects.refusing import CompulsionRefused
from genesys_journal.games.genesys.subjects.testing import ToldAsPartial
from genesys_journal.games.genesys.subjects.tracks import TrackDeclared
from genesys_journal.games.genesys.subjects.uses import UseMade
from genesys_journal.rules.game import Role
from genesys_journal.table.cast import OwnerEntered
from genesys_journal.timeline.steps import Step

_ROLES: tuple[tuple[Role, tuple[type, ...]], ...] = (
    (
        "answers",
        (DefenceMade, AttackTaken, CreationFought, HitReduced, AttemptRaised, RollRejudged, ToldAsPartial),
    ),
    ("opens", (TestMade, AttackMade, CreationMade, HitTaken)),
    ("prepares", (UseMade, CompulsionRefused)),
    (
        "sheet",
        (OwnerEntered, LevelDeclared, MirrorDeclared, PredicateDeclared, CounterDeclared, TrackDeclared),
    ),
)


def role(step: Step) -> Role:
    return next((role for role, kinds in _ROLES if any(isinstance(e, kinds) for e in step.events)), "plain")
