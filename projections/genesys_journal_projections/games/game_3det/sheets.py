"""The rows of a sheet, and those that the status shows."""

from collections.abc import Iterator
from dataclasses import replace

from genesys_journal import Handle, Message
from genesys_journal.core import Owner
from genesys_journal.games.game_3det import sheet
from genesys_journal.games.game_3det.budget import spending
from genesys_journal.games.game_3det.sheet import ATTRIBUTES, BEYOND, HEALTH, POINTS, WORDS, derived
from genesys_journal.games.game_3det.state import VictoryState
from genesys_journal_projections.common import Reading
from genesys_journal_projections.games import sheetkit

_EXPLAINED = {BEYOND: "beyond", sheet.MYSTIC_NATURE: "mystic", sheet.KEEN_PERCEPTION: "keen"}
_SOURCES = {sheet.POWER.english: sheet.PA, sheet.ABILITY.english: sheet.PM}


def readings(state: VictoryState, owner: Owner) -> list[Reading]:
    who = owner.handle
    rows = [_annotated(state, row) for row in sheetkit.readings(state, owner)]
    attributes = [row for row in rows if row.section == ATTRIBUTES.heading]
    resources = [*_health(state, who), *_points(state, owner)] if attributes else []
    return [*attributes, *resources, *_archetype(state, who), *rows[len(attributes) :]]


def glances(state: VictoryState) -> dict[str, list[Reading]]:
    rows = sheetkit.glances(state)
    for key in state.wounds:
        rows[key] = [*_health(state, state.owners[key].handle), *rows.get(key, ())]
    return rows


def _annotated(state: VictoryState, row: Reading) -> Reading:
    assert row.part
    if currency := _SOURCES.get(row.part.name):
        note = Message("3det.sheet.gives", amount=state.full(row.part.owner, currency), currency=currency)
        return replace(row, notes=(note,))
    return row


def _health(state: VictoryState, who: Handle) -> Iterator[Reading]:
    now = state.health(who)
    full = state.full_health(who)
    data: dict[str, object] = {"kind": "health", "value": now, "most": full}
    yield Reading("3det.sheet.resources", derived(who, HEALTH), f"{now}/{full}", data=data)
    if state.is_defeated(who):
        yield Reading("3det.sheet.condition", None, Message("3det.sheet.defeated"), data={"kind": "defeated"})


def _points(state: VictoryState, owner: Owner) -> Iterator[Reading]:
    it = spending(state, owner)
    if it.budget is not None:
        data: dict[str, object] = {"kind": "points", "value": it.spent, "most": it.allowance}
        value = Message("3det.sheet.spent", spent=it.spent, allowance=it.allowance)
        yield Reading("3det.sheet.resources", derived(owner.handle, POINTS), value, data=data)


def _archetype(state: VictoryState, who: Handle) -> Iterator[Reading]:
    if not (archetype := state.archetypes.get(who.id)):
        return
    heading = "3det.sheet.archetype"
    kind = derived(who, WORDS[archetype.kind])
    yield Reading(heading, kind, archetype.called, data={"kind": "archetype", "value": archetype.cost})
    for trait in archetype.traits:
        notes = [Message(f"3det.sheet.trait.{_EXPLAINED[trait]}")] if trait in _EXPLAINED else []
        if trait is BEYOND and who.id in state.went_beyond:
            notes.append(Message("3det.sheet.trait.used"))
        yield Reading(heading, derived(who, trait), "", tuple(notes), kind.id, {"kind": "trait"})
