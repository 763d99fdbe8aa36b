"""What an entry is to the replay, the recap and the statistics."""

from collections.abc import Iterator
from dataclasses import replace

from genesys_journal import Event, Handle, Message, Step, Transfer
from genesys_journal.core import MIXED
from genesys_journal.games.ludosystem import testing
from genesys_journal.games.ludosystem.attacks import AttackMade, BlowEvent, HoldChanged
from genesys_journal.games.ludosystem.challenges import ChallengeAdvanced, ChallengeSet
from genesys_journal.games.ludosystem.conditions import InitiativeGiven
from genesys_journal.games.ludosystem.declaring import ItemRuined, TermsDeclared
from genesys_journal.games.ludosystem.defences import DefenceMade
from genesys_journal.games.ludosystem.efforts import LOST, WON, Effort, RollEvent, RollRevealed
from genesys_journal.games.ludosystem.health import DeathTested, FateChanged, GaugeMoved
from genesys_journal.games.ludosystem.initiative import ActionTaken, Moved
from genesys_journal.games.ludosystem.testing import OppositionMade, PossessionChanged, TestMade
from genesys_journal_projections.common import Beat, Revision, Role, Usage, Weight, remark_of
from genesys_journal_projections.games import sheetkit

_NEWS = (ChallengeSet, FateChanged, GaugeMoved, HoldChanged, InitiativeGiven, PossessionChanged)
"""A replay tells these even when they come with a sheet, as in a reveal."""


def role(step: Step) -> Role:
    if any(isinstance(event, BlowEvent) for event in step.events):
        return "answers"
    if any(isinstance(event, AttackMade | TestMade | OppositionMade) for event in step.events):
        return "opens"
    is_a_harm = any(isinstance(e, TermsDeclared) and e.section == "consequence" for e in step.events)
    is_news = any(isinstance(event, _NEWS) for event in step.events)
    return "plain" if is_a_harm or is_news else sheetkit.role(step)


def usage(event: Event) -> Iterator[Usage]:
    if isinstance(event, RollEvent):
        for effort in event.mentions(Effort):
            is_a_sum = effort.throws[0].sides == MIXED
            for at, die in enumerate(effort.dice):
                yield Usage(effort.who, die.source, None if is_a_sum else effort.throws[at])


def beats(step: Step) -> Iterator[Beat | Revision]:
    yield from sheetkit.beats(step)
    if attack := _attack_answered(step):
        yield Revision(attack, lands=True)
    for event in step.events:
        if isinstance(event, DeathTested) and event.outcome in WON:
            yield Revision(_death_key(event.effort.who, step), cancels=True, overturns=True)
        if beat := _of_a_roll(event, step) if isinstance(event, RollEvent) else _of_a_change(event, step):
            yield beat


def _attack_answered(step: Step) -> str | None:
    return next((event.attack for event in step.events if isinstance(event, BlowEvent)), None)


def _death_key(who: Handle, step: Step) -> str:
    """By a ruling, a death test may yet overturn a death."""
    return f"death {who.id} in {step.session}"


def _told(key: str, who: Handle | None, weight: Weight = Weight.DETAIL, /, **params: object) -> Beat:
    return Beat(Message(f"ludosystem.story.{key}", **params), weight, who)


def _of_a_roll(roll: RollEvent, step: Step) -> Beat | Revision | None:
    effort = roll.effort
    won = roll.outcome in WON
    is_bought = any(isinstance(event, Transfer) for event in step.events)
    weight = Weight.TURN if is_bought or roll.outcome in ("decisive", "grave") else Weight.DETAIL
    who = effort.who
    intent = roll.intent
    match roll:
        case TestMade():
            key = "deed" if won and intent else "success" if won else "failure"
            beat = _told(key, who, weight, trait=effort.main, intent=intent)
        case OppositionMade():
            key = "won" if won else "tied" if roll.outcome == "tie" else "lost"
            beat = _told(key, who, weight, rival=roll.rival.who, trait=effort.main, intent=intent)
        case AttackMade():
            key = "missed" if roll.outcome in LOST else "grapples" if roll.successes else "attacks"
            key = "counters" if roll.is_counter and key == "attacks" else key
            beat = _told(key, who, weight, target=roll.target, weapon=roll.weapon, intent=intent)
        case DefenceMade() if won or roll.outcome == "tie":
            beat = _told(f"defends.{roll.kind}", who, weight, intent=intent)
            return replace(beat, cause=roll.attack, follows="but")
        case DeathTested() if won:
            return _told("survives", who, Weight.LASTING, intent=intent)
        case Moved() if intent:
            return _told("deed", who, intent=intent)
        case _:
            return None
    if won and (source := effort.aspects or effort.helpers):
        beat = replace(beat, lead=Message("ludosystem.story.thanks", source=source))
    return replace(beat, key=step.number)


def _of_a_change(event: Event, step: Step) -> Beat | None:
    remark = remark_of(step)
    match event:
        case GaugeMoved() if any(isinstance(other, DeathTested) for other in step.events):
            return None
        case GaugeMoved() if event.change < 0 and (event.left or event.gauge == "energy"):
            gauge = Message(f"ludosystem.sheet.{event.gauge}")
            beat = _told("loses", event.owner, amount=-event.change, gauge=gauge, text=remark)
        case GaugeMoved() if event.change > 0:
            return _told("recovers", event.owner, text=remark)
        case FateChanged() if event.fate not in ("standing", "brink"):
            weight = Weight.LASTING if event.fate in ("dying", "wrecked") else Weight.FATEFUL
            beat = _told(f"fate.{event.fate}", event.owner, weight, text=remark)
            beat = replace(beat, key=_death_key(event.owner, step)) if event.fate == "dead" else beat
        case RollRevealed() if event.outcome in (*WON, *LOST):
            way = "success" if event.outcome in WON else "failure"
            return _told(f"revealed.{way}", None, who=event.who, intent=event.intent)
        case PossessionChanged():
            beat = _told("possessed" if event.is_possessed else "freed", event.owner, Weight.LASTING)
        case HoldChanged() if event.holder:
            beat = _told("holds", event.holder, Weight.TURN, target=event.owner)
        case HoldChanged():
            beat = _told("breaks_free", event.owner)
        case ItemRuined():
            return _told("ruined", None, Weight.TURN, part=event.part)
        case ChallengeAdvanced() if event.is_complete:
            return _told("overcome", None, Weight.LASTING, challenge=event.owner)
        case testing.RiddleAnswered():
            return _told("answers", event.owner, Weight.TURN, text=event.answer)
        case testing.Invoked():
            return _told("invokes", event.part.owner, Weight.TURN, part=event.part, text=event.effect)
        case TermsDeclared(section="consequence"):
            return _told("consequence", event.part.owner, Weight.LASTING, part=event.part)
        case ActionTaken() if event.text:
            return _told("deed", event.owner, intent=event.text)
        case _:
            return None
    is_an_outcome = any(isinstance(other, RollEvent | BlowEvent) for other in step.events)
    cause = _attack_answered(step) or step.number
    return replace(beat, cause=cause, follows="and") if is_an_outcome else beat
