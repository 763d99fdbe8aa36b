"""How GeneSys reads. Here are an entry's part in an exchange, and what the statistics count."""

from collections.abc import Iterator

from genesys_journal import MESA, Event, JournalError, State, Step
from genesys_journal.core import Owner
from genesys_journal.games import title_of
from genesys_journal.games.common.cast import OwnerEntered
from genesys_journal.games.genesys.model import GenesysState, form_of
from genesys_journal.games.genesys.rules import HitTaken, LevelDeclared
from genesys_journal.games.genesys.rules.declaring import CounterDeclared, MirrorDeclared, PredicateDeclared
from genesys_journal.games.genesys.rules.rolls import DefenceMade, RollEvent, RollMade, RollRevised
from genesys_journal.games.genesys.subjects import conflict, consequences, refusing, testing, tracks
from genesys_journal.games.genesys.subjects.creations import CreationFought, CreationMade
from genesys_journal.games.genesys.subjects.uses import UseMade
from genesys_journal_projections.common import GameView, Role, Usage
from .audit import ACCOUNTING
from .sheets import Glances, in_force, readings
from .story import beats, helps

_ROLES: tuple[tuple[Role, tuple[type, ...]], ...] = (
    ("answers", (DefenceMade, conflict.AttackTaken, consequences.HitReduced)),
    ("answers", (CreationFought, RollRevised, testing.ToldAsPartial)),
    ("opens", (RollMade, CreationMade, HitTaken)),
    ("prepares", (UseMade, refusing.CompulsionRefused)),
    ("sheet", (OwnerEntered, LevelDeclared, MirrorDeclared, PredicateDeclared, CounterDeclared)),
    ("sheet", (tracks.TrackDeclared,)),
)


def role(step: Step) -> Role:
    return next((role for role, kinds in _ROLES if any(isinstance(e, kinds) for e in step.events)), "plain")


def usage(event: Event) -> Iterator[Usage]:
    if isinstance(event, UseMade):
        who = event.by or (MESA if event.compelled else event.target.owner)
        yield Usage(who, event.shift.source)
    elif isinstance(event, RollEvent):
        roll = event.roll
        for side, effort in enumerate(roll.rolling):
            # A roll that is judged again is no second use, but it may only now have needed its dice.
            descriptor = effort.descriptor if isinstance(event, RollMade) else None
            yield Usage(effort.descriptor.owner, descriptor, effort.throw, 4, f"{roll.entry}/{side}")


def agreements(state: GenesysState, owner: Owner) -> Iterator[tuple[str, str]]:
    for it in state.descriptors(owner.handle):
        # An Attribute's id is the same on every sheet.
        if it.on_ladder and (form := form_of(it.name, it.form)) != form_of(it.name, ""):
            yield owner.id if it.kind == "attribute" else it.id, f"{it.id} {form}"


VIEW = GameView(
    readings=readings,
    glances=Glances,
    role=role,
    beats=beats,
    helps=helps,
    usage=usage,
    accounting=ACCOUNTING,
    in_force=in_force,
    agreements=agreements,
)


def as_genesys(state: State, view: str) -> GenesysState:
    if not isinstance(state, GenesysState):
        raise JournalError("genesys.odds.other_game", command=view, game=title_of(state.game_name))
    return state
