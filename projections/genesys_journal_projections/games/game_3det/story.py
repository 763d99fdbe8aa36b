"""What an entry is to the replay, the recap and the statistics."""

from collections.abc import Iterator
from dataclasses import replace

from genesys_journal import Event, Message, Step
from genesys_journal.core.hidden import PublicOwner
from genesys_journal.games.game_3det.combat import AdvantageUsed, AttackMade, DefenceMade, InitiativeRolled
from genesys_journal.games.game_3det.declaring import ArchetypeChosen, BudgetGiven
from genesys_journal.games.game_3det.efforts import Effort, RollEvent
from genesys_journal.games.game_3det.health import Defeated, Healed, Hurt, Restored
from genesys_journal.games.game_3det.sheet import WORDS, derived, said
from genesys_journal.games.game_3det.testing import TestMade, TestRevealed, outcome_of
from genesys_journal_projections.common import Beat, Role, Usage, Weight, one_or_many, remark_of
from genesys_journal_projections.games import sheetkit


def role(step: Step) -> Role:
    first = step.events[0] if step.events else None
    if isinstance(first, DefenceMade):
        return "answers"
    if isinstance(first, TestMade | AttackMade | AdvantageUsed | InitiativeRolled):
        return "opens"
    return "sheet" if isinstance(first, ArchetypeChosen | BudgetGiven) else sheetkit.role(step)


def usage(event: Event) -> Iterator[Usage]:
    if isinstance(event, RollEvent):
        yield Usage(event.owner, derived(event.owner, WORDS[event.effort.attribute]), event.effort.throw)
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


def _lead(effort: Effort) -> Message | None:
    way = "beyond" if effort.beyond else "critical" if effort.sixes else "bought" if effort.bought else None
    return Message(f"3det.story.lead.{way}") if way else None


def _test(test: TestMade | TestRevealed, who: PublicOwner) -> Beat:
    outcome = outcome_of(test.effort, test.target)
    key = f"3det.story.{'deed' if test.intent else 'test'}.{outcome}"
    message = Message(key, what=said(test.skill or test.effort.attribute), intent=test.intent)
    lead = _lead(test.effort) if outcome == "success" else None
    weight = Weight.DETAIL if test.intent or outcome != "open" else Weight.ROUTINE
    if lead:
        weight = Weight.TURN
    return Beat(Message("recap.join.subject", subject=who, predicate=message), weight, lead=lead)


def _exchange(defence: DefenceMade) -> Beat:
    blow = defence.blow
    damage = defence.damage
    way = "stopped" if not damage else "grazes" if defence.effort.total >= blow.total else "hits"
    message = Message(f"3det.story.attack.{way}", target=blow.target, intent=blow.intent)
    return Beat(message, Weight.DETAIL if blow.intent or way != "grazes" else Weight.ROUTINE, blow.attacker)
