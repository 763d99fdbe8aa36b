"""Finding what a line names: a trait, the chase, somebody in it, or their card."""

from __future__ import annotations

from genesys_journal.errors import Refused, Span
from genesys_journal.games.savage_worlds.model.cards import Card
from genesys_journal.games.savage_worlds.model.runners import Chase, Runner
from genesys_journal.games.savage_worlds.model.sheet import TRAITS
from genesys_journal.games.savage_worlds.model.state import SavageState, SavageTurn
from genesys_journal.model.names import Part
from genesys_journal.notation.reader import Name, Ref
from genesys_journal.rules.turn import Turn
from genesys_journal.sheetkit import SheetState, find_stat


def find_trait(turn: Turn[SheetState], ref: Ref) -> Part:
    return find_stat(turn, turn.character(ref.owner), ref.name, TRAITS)[0]


def running_chase(turn: SavageTurn) -> Chase:
    if turn.state.chase is None:
        raise Refused("savage-worlds.refusal.no_chase")
    return turn.state.chase


def public_chase(turn: SavageTurn) -> Chase:
    """For the lines that change it."""
    if turn.secret:
        raise Refused("savage-worlds.refusal.chase_is_public")
    return running_chase(turn)


def runner_named(turn: SavageTurn, name: Name) -> Runner:
    chase, owner = running_chase(turn), turn.owner(name).handle
    if (runner := chase.runner(owner)) is None:
        raise Refused("savage-worlds.refusal.not_in_chase", name.span, owner=owner)
    return runner


def check_drives(runner: Runner, span: Span) -> None:
    if driver := runner.entrant.driver:
        raise Refused("savage-worlds.refusal.passenger", span, owner=runner.owner, driver=driver)


def card_of(state: SavageState, runner: Runner, span: Span) -> Card:
    driver = state.running.driver_of(runner)
    if not state.running.round:
        raise Refused("savage-worlds.refusal.no_round", span)
    if driver.card is None:
        raise Refused("savage-worlds.refusal.no_card", span, owner=driver.owner)
    return driver.card
