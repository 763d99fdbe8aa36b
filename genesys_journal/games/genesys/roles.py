"""An entry's part in an exchange, by which a replay groups entries into steps."""

from __future__ import annotations

from genesys_journal.games.genesys.conflict import AttackTaken
from genesys_journal.games.genesys.consequences import HitReduced
from genesys_journal.games.genesys.contests import CreationFought
from genesys_journal.games.genesys.creations import CreationMade
from genesys_journal.games.genesys.declaring import (
    CounterDeclared,
    LevelDeclared,
    MirrorDeclared,
    PredicateDeclared,
)
from genesys_journal.games.genesys.hits import HitTaken
from genesys_journal.games.genesys.refusing import CompulsionRefused
from genesys_journal.games.genesys.rolls import AttackMade, AttemptRaised, DefenceMade, RollRejudged, TestMade
from genesys_journal.games.genesys.testing import ToldAsPartial
from genesys_journal.games.genesys.tracks import TrackDeclared
from genesys_journal.games.genesys.uses import UseMade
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
