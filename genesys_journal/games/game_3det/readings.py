"""The sheet's rows, and what the table is waiting for."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import replace

from genesys_journal import sheetkit
from genesys_journal.games.game_3det import words
from genesys_journal.games.game_3det.budget import spending
from genesys_journal.games.game_3det.combat import AdvantageUsed, AttackMade, DefenceMade
from genesys_journal.games.game_3det.initiative import InitiativeRolled, TurnPassed
from genesys_journal.games.game_3det.state import VictoryState, derived
from genesys_journal.games.game_3det.words import ATTRIBUTES, BEYOND, HEALTH, POINTS, WORDS
from genesys_journal.language import Message
from genesys_journal.model.events import Event
from genesys_journal.model.names import Handle, is_secret
from genesys_journal.model.state import Owner
from genesys_journal.notation.keywords import quote
from genesys_journal.rules.readings import Reading

_PRICED = (words.SKILLS.heading, words.ADVANTAGES.heading, words.DISADVANTAGES.heading)
_EXPLAINED = {BEYOND: "beyond", words.MYSTIC_NATURE: "mystic", words.KEEN_PERCEPTION: "keen"}
_SOURCES = {words.POWER.english: words.PA, words.ABILITY.english: words.PM}


def readings(state: VictoryState, owner: Owner) -> list[Reading]:
    who, rows = owner.handle, [_annotated(state, row) for row in sheetkit.readings(state, owner)]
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
    if row.section in _PRICED and isinstance(row.value, int):
        price = -abs(row.value) if row.section == words.DISADVANTAGES.heading else row.value
        return replace(row, value=Message("3det.sheet.price", points=price) if price else "")
    if currency := _SOURCES.get(row.part.name):
        note = Message("3det.sheet.gives", amount=state.full(row.part.owner, currency), currency=currency)
        return replace(row, notes=(note,))
    return row


def _health(state: VictoryState, who: Handle) -> Iterator[Reading]:
    now, full = state.health(who), state.full_health(who)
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
    heading, kind = "3det.sheet.archetype", derived(who, WORDS[archetype.kind])
    yield Reading(heading, kind, archetype.called, data={"kind": "archetype", "value": archetype.cost})
    for trait in archetype.traits:
        notes = [Message(f"3det.sheet.trait.{_EXPLAINED[trait]}")] if trait in _EXPLAINED else []
        if trait is BEYOND and who.id in state.went_beyond:
            notes.append(Message("3det.sheet.trait.used"))
        yield Reading(heading, derived(who, trait), "", tuple(notes), kind.id, {"kind": "trait"})


def turn_order(state: VictoryState) -> list[Message]:
    """The secret characters' own order follows the public one."""
    return [*_places(state, secret=False), *_places(state, secret=True)]


def _places(state: VictoryState, *, secret: bool) -> list[Message]:
    return [
        Message(
            "3det.sheet.place",
            who=one.who,
            total=one.rank[0],
            defeated=state.is_defeated(one.who),
            secret=secret,
        )
        for one in state.order(secret=secret)
    ]


def awaiting(state: VictoryState) -> list[Message]:
    return [*_waiting(state, secret=False), *_waiting(state, secret=True)]


def advice(state: VictoryState, events: Sequence[Event]) -> list[Message]:
    kinds = (InitiativeRolled, AttackMade, DefenceMade, AdvantageUsed, TurnPassed)
    if not any(isinstance(event, kinds) for event in events):
        return []
    secret = is_secret(state.entry)
    order = Message("3det.sheet.order", order=_places(state, secret=secret))
    return [*[order] * isinstance(events[0], InitiativeRolled), *_waiting(state, secret=secret)]


def _waiting(state: VictoryState, *, secret: bool) -> list[Message]:
    if blows := [blow for blow in state.blows if is_secret(blow.entry) == secret]:
        return [
            Message("3det.sheet.awaits.defence", it=b, name=quote(state.name_of(b.target))) for b in blows
        ]
    order = state.order(secret=secret)
    if owing := [one.who for one in order if state.owes_a_roll(one)]:
        return [Message("3det.sheet.awaits.tie", who=owing)]
    first = state.next_to_act(secret=secret)
    return [Message("3det.sheet.awaits.turn", who=first.who, round=first.turns + 1)] if first else []
