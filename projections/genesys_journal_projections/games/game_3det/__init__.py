"""How 3DeT Victory reads: on a sheet, in the audit, and in the replay, the recap and the statistics."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from genesys_journal import Event, Handle, Message, Step, Transfer
from genesys_journal.core import Owner
from genesys_journal.core.hidden import PublicOwner
from genesys_journal.games.game_3det import sheet
from genesys_journal.games.game_3det.combat import AdvantageUsed, AttackMade, DefenceMade, InitiativeRolled
from genesys_journal.games.game_3det.declaring import ArchetypeChosen, BudgetGiven, spending
from genesys_journal.games.game_3det.efforts import Effort, RollEvent
from genesys_journal.games.game_3det.health import Defeated, Healed, Hurt, Restored
from genesys_journal.games.game_3det.sheet import ATTRIBUTES, BEYOND, HEALTH, POINTS, WORDS, derived, said
from genesys_journal.games.game_3det.state import VictoryState
from genesys_journal.games.game_3det.testing import TestMade, TestRevealed, outcome_of
from genesys_journal_projections.common import Beat, Role, Usage, Weight, one_or_many, remark_of
from genesys_journal_projections.common.view import Accounting, Effect, Reading, Rule
from genesys_journal_projections.games import sheetkit

_EXPLAINED = {BEYOND: "beyond", WORDS["Mystic Nature"]: "mystic", WORDS["Keen Perception"]: "keen"}
_OCCASIONS = {AdvantageUsed: "advantage", TestMade: "test", AttackMade: "attack", DefenceMade: "defence"}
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
    full = state.full(who, sheet.PV)
    data: dict[str, object] = {"kind": "health", "value": now, "most": full}
    part = derived(who, HEALTH)
    yield Reading("3det.sheet.resources", part, f"{now}/{full}", data=data, meter=(now, full), is_vital=True)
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


def _words(move: Transfer, events: Sequence[Event]) -> Message:
    deeds = (e for e in events if isinstance(e, RollEvent | AdvantageUsed) and e.owner == move.payer)
    if deed := next(deeds, None):
        on = Message(f"3det.books.on.{_OCCASIONS.get(type(deed), 'initiative')}", it=deed)
        return Message(f"3det.books.spent.{move.cause}", amount=move.amount, on=on)
    if move.cause == "attribute":
        return Message(f"3det.books.attribute.{move.currency}")
    return move.reason()


def _rules(move: Transfer, events: Sequence[Event]) -> Iterator[Rule]:
    if move.cause in ("attribute", "restore"):
        yield Rule(Message(f"3det.books.rule.{move.currency}"))
    if move.cause in ("gain", "beyond", "power"):
        yield Rule(Message(f"3det.books.rule.{move.cause}"))
    if move.cause in ("gain", "beyond", "restore"):
        yield Rule(Message(f"3det.books.house.{move.cause}"), is_house=True)


def _effects(step: Step, later: Iterator[Step]) -> Iterator[Effect]:
    """Nobody can say which of the dice was the bought one, so no spend is called decisive."""
    payers = {event.payer for event in step.events if isinstance(event, Transfer)}
    for event in step.events:
        if isinstance(event, RollEvent | AdvantageUsed) and event.owner in payers:
            yield Effect(step.number, event.sentence())
            if isinstance(event, AttackMade):
                yield from _defence(step.number, later)


def _defence(attack: str, later: Iterator[Step]) -> Iterator[Effect]:
    for step in later:
        if step.is_correction:
            continue
        for event in step.events:
            if isinstance(event, DefenceMade) and event.blow.entry == attack:
                yield Effect(step.number, event.sentence())
        if all(blow.entry != attack for blow in getattr(step.after, "blows", ())):
            return


def role(step: Step) -> Role:
    first = step.events[0] if step.events else None
    if isinstance(first, DefenceMade):
        return "answers"
    if isinstance(first, RollEvent | AdvantageUsed):
        return "opens"
    return "sheet" if isinstance(first, ArchetypeChosen | BudgetGiven) else sheetkit.role(step)


def usage(event: Event) -> Iterator[Usage]:
    if isinstance(event, RollEvent):
        yield Usage(event.owner, derived(event.owner, event.effort.word), event.effort.throw)
    elif isinstance(event, AdvantageUsed):
        yield Usage(event.owner, event.advantage)


def beats(step: Step) -> Iterator[Beat]:
    yield from sheetkit.beats(step)
    remark = remark_of(step)
    match step.events[0]:
        case TestMade() as test:
            yield _test(test, test.owner)
        case TestRevealed() as test:
            yield _test(test, test.who)
        case DefenceMade() as defence:
            yield replace(_exchange(defence), key=step.number)
        case AdvantageUsed() as use:
            uses = Message("3det.story.uses", advantage=use.advantage, intent=use.intent)
            yield Beat(uses, subject=use.owner)
        case Hurt(owner=who):
            yield Beat(Message("3det.story.hurt", remark=remark), subject=who, key=step.number)
        case Healed(owner=who):
            yield Beat(Message("3det.story.healed", remark=remark), subject=who)
        case Restored():
            rested = [event.owner for event in step.events if isinstance(event, Restored)]
            yield Beat(Message(f"3det.story.restored.{one_or_many(rested)}", who=rested, remark=remark))
    for event in step.events:
        if isinstance(event, Defeated):
            is_played = step.after.controller(event.owner) is not None
            weight = Weight.LASTING if is_played else Weight.TURN
            message = Message("3det.story.defeated", who=event.owner)
            yield Beat(message, weight, cause=step.number, follows="and")


def _test(test: TestMade | TestRevealed, who: PublicOwner) -> Beat:
    effort = test.effort
    outcome = outcome_of(effort, test.target)
    key = f"3det.story.{'deed' if test.intent else 'test'}.{outcome}"
    message = Message(key, what=said(test.skill or effort.attribute), intent=test.intent)
    way = "beyond" if effort.beyond else "critical" if effort.sixes else "bought" if effort.bought else None
    lead = Message(f"3det.story.lead.{way}") if way and outcome == "success" else None
    weight = Weight.DETAIL if test.intent or outcome != "open" else Weight.ROUTINE
    if lead:
        weight = Weight.TURN
    return Beat(Message("recap.join.subject", subject=who, predicate=message), weight, lead=lead)


def _exchange(defence: DefenceMade) -> Beat:
    blow = defence.blow
    way = "stopped" if not defence.damage else "grazes" if defence.effort.total >= blow.total else "hits"
    message = Message(f"3det.story.attack.{way}", target=blow.target, intent=blow.intent)
    return Beat(message, Weight.DETAIL if blow.intent or way != "grazes" else Weight.ROUTINE, blow.attacker)


VIEW = replace(
    sheetkit.VIEW,
    readings=readings,
    glances=glances,
    role=role,
    beats=beats,
    usage=usage,
    accounting=Accounting(_words, _rules, _effects),
)
