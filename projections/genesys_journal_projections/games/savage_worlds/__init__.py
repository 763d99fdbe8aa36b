"""How the Savage Worlds chase reads on a sheet."""

from collections.abc import Iterator
from dataclasses import replace

from genesys_journal import Handle, Message
from genesys_journal.core import Json, Owner
from genesys_journal.games.savage_worlds import hooks
from genesys_journal.games.savage_worlds.state import Chase, Runner, SavageState, zone_in_words
from genesys_journal_projections.common import Reading
from genesys_journal_projections.games import sheetkit
from . import story


def readings(state: SavageState, owner: Owner) -> list[Reading]:
    return [*_conditions(state, owner.handle), *sheetkit.readings(state, owner)]


def glances(state: SavageState) -> dict[str, list[Reading]]:
    rows = sheetkit.glances(state)
    runners = [runner.owner.id for runner in state.chase.runners] if state.chase else []
    for key in dict.fromkeys([*runners, *state.shaken]):
        rows[key] = [*_conditions(state, state.owners[key].handle), *rows.get(key, [])]
    return rows


def _conditions(state: SavageState, owner: Handle) -> Iterator[Reading]:
    conditions: dict[str, object] = {}
    if state.chase and (runner := state.chase.runner(owner)):
        yield _place(state.chase, runner)
        conditions = {"delayed": runner.is_delayed, "delayed_next": runner.will_be_delayed}
        conditions["fleeing"] = runner.flight
    conditions["shaken"] = owner.id in state.shaken
    for name in filter(conditions.get, conditions):
        key = f"savage-worlds.sheet.condition.{name}"
        yield Reading(key, None, Message(key), data={"kind": name}, is_vital=True)


def _place(chase: Chase, runner: Runner) -> Reading:
    driver = chase.driver_of(runner)
    card, entrant = driver.card, runner.entrant
    key = f"savage-worlds.sheet.place.{'dealt' if card else 'waiting'}"
    value = Message(key, card=card, zone=zone_in_words(driver.zone), driver=entrant.driver)
    data: Json = {"kind": "chase", "side": entrant.side}
    data |= {"card": card and card.written(), "zone": card and driver.zone}
    return Reading("savage-worlds.sheet.chase", None, value, data=data, is_calm=True, is_vital=True)


VIEW = replace(
    sheetkit.VIEW,
    readings=readings,
    glances=glances,
    in_force=hooks.in_force,
    role=story.role,
    beats=story.beats,
    usage=story.usage,
)
