"""Rolls as the recap tells them. An intent is told as fact only once it has come true."""

import re
from collections.abc import Iterator
from dataclasses import replace

from genesys_journal import Event, Handle, Message, Part, Step
from genesys_journal.core import simple
from genesys_journal.games.genesys.model import GenesysState, Roll
from genesys_journal.games.genesys.rules import AttemptRaised, RollMade, RollRetold
from genesys_journal.games.genesys.rules.hits import Defeated, DefeatLifted
from genesys_journal.games.genesys.rules.rolls import AttackRetold, DefenceMade, RollRevised, actor_of
from genesys_journal.games.genesys.subjects import conflict, consequences, testing
from genesys_journal_projections.common import Beat, Revision, Weight

LONG_ODDS = 2
"""Four Fudge dice come to this or more fewer than one time in five."""

_PURPOSES = ("para ", "pra ", "to ")
_PARRIED, _LANDED, _SOFTENED = range(3)
"""Indices into the `outcomes` of an attack's beat."""


def roll_key(entry: str) -> str:
    return f"roll {entry}"


def roll_beats(
    event: Event, step: Step, before: GenesysState, after: GenesysState
) -> Iterator[Beat | Revision]:
    fells = any(isinstance(other, Defeated) for other in step.events)
    match event:
        case DefenceMade() | conflict.AttackTaken():
            defence = event.roll if isinstance(event, DefenceMade) else None
            answered = _answered(before.attacks[event.attack], defence, after, fells=fells)
            answered = replace(answered, key=roll_key(step.number))
            is_parried = bool(defence and defence.success)
            yield Revision(roll_key(event.attack), answered, overturns=is_parried, lands=True)
        case RollMade():
            yield _told(event.roll, after, fells=fells)
        case RollRevised():
            yield _revised(event, before, after, fells=fells)
            yield _reworked(event.roll.entry, step)
        case consequences.HitReduced():
            yield _reworked(event.entry, step)
        case testing.ToldAsPartial():
            partly = Message("genesys.story.test.partial", descriptor=event.descriptor, text=event.text)
            roll = after.rolls[after.series]
            beat = Beat(partly, Weight.TURN, actor_of(after, roll))
            # The blow that a defence half stopped has landed all the same.
            yield beat if roll.kind == "defence" else Revision(roll_key(event.entry), beat)
        case DefeatLifted():
            # The table's words for the blow may claim the very defeat that never happened.
            yield Revision(roll_key(event.entry), outcome=_SOFTENED, overturns=True)
        case AttackRetold():
            yield Beat(Message("genesys.story.attack.retold", who=event.who, descriptor=event.descriptor))
        case RollRetold():
            way = "failure" if not event.success else "deed" if _deed(event.intent) else "success"
            done = Message(f"genesys.story.test.{way}", descriptor=event.descriptor, intent=event.intent)
            yield Beat(Message("recap.join.subject", subject=event.who, predicate=done))


def _reworked(entry: str, step: Step) -> Revision:
    """Keys the roll's beat to this entry, whose results then follow it."""
    return Revision(roll_key(entry), new_key=roll_key(step.number))


def _told(roll: Roll, state: GenesysState, *, fells: bool) -> Beat:
    lead, weight = _what_turned(roll, state)
    if roll.blow is None:
        message = _test(roll)
        weight = weight or (Weight.DETAIL if roll.intent else Weight.ROUTINE)
        return Beat(message, weight, actor_of(state, roll), lead, key=roll_key(roll.entry))
    outcomes = _outcomes(roll, fells=fells)
    if roll.success and roll.blow.direct:
        message = outcomes[_LANDED]
    else:
        message = _attack("made" if roll.success else "missed", roll, intent=_deed(roll.intent))
    who, key = actor_of(state, roll), roll_key(roll.entry)
    return Beat(message, weight or Weight.DETAIL, who, lead, key=key, outcomes=outcomes)


def _test(roll: Roll) -> Message:
    rival = roll.rival.descriptor.owner if roll.rival and roll.kind == "opposed" else None
    if roll.kind == "impossible":
        way = "impossible"
    elif not roll.success:
        way = "lost" if rival else "failure"
    elif _deed(roll.intent):
        way = "deed"
    else:
        way = "won" if rival else "success"
    intent = roll.intent
    return Message(f"genesys.story.test.{way}", descriptor=roll.effort.descriptor, rival=rival, intent=intent)


def _attack(way: str, roll: Roll, **more: object) -> Message:
    purpose = "" if _deed(roll.intent) else roll.intent
    return Message(f"genesys.story.attack.{way}", target=roll.target, purpose=purpose, **more)


def _outcomes(attack: Roll, *, fells: bool) -> tuple[Message, ...]:
    parried = _attack("parried", attack, thanks=None, intent=_deed(attack.intent))
    landed = softened = _attack("landed", attack)
    if _deed(attack.intent):
        names = simple(attack.target.name).rstrip("0123456789").split()
        says_whom = fells or any(word in names for word in re.findall(r"\w+", simple(attack.intent)))
        way = "deed" if says_whom else "deed_on"
        landed = Message(f"genesys.story.attack.{way}", target=attack.target, intent=attack.intent)
    return parried, landed, softened


def _answered(attack: Roll, defence: Roll | None, state: GenesysState, *, fells: bool) -> Beat:
    outcomes = _outcomes(attack, fells=fells)
    lead, weight = _what_turned(attack, state)
    said = outcomes[_LANDED]
    if defence and defence.success:
        source = _deciding_source(defence, state)
        thanks = source and _in_the_story(source, defence, state)
        lead, weight = None, _what_turned(defence, state)[1]
        way = "parried_by" if _deed(defence.intent) else "parried"
        said = _attack(way, attack, thanks=thanks, intent=_deed(defence.intent) or _deed(attack.intent))
    elif defence and (source := _deciding_source(defence, state)):
        told, who = _in_the_story(source, defence, state), actor_of(state, defence)
        lead = Message("genesys.story.lead.exposed", source=told, who=who) if told else None
        weight = Weight.TURN
    return Beat(said, weight or Weight.DETAIL, actor_of(state, attack), lead, outcomes=outcomes)


def _revised(event: RollRevised, before: GenesysState, after: GenesysState, *, fells: bool) -> Revision:
    roll, was = event.roll, before.rolls.get(after.series)
    turned = roll.success != (was.success if was and was.entry == roll.entry else False)
    revision = Revision(roll_key(roll.entry), weight=Weight.TURN if turned else None, overturns=turned)
    if roll.kind == "defence":
        return replace(revision, outcome=_PARRIED if roll.success else _LANDED, drops_lead=True)
    told = _told(roll, after, fells=fells)
    return replace(revision, becomes=told, drops_lead=isinstance(event, AttemptRaised))


def _what_turned(roll: Roll, state: GenesysState) -> tuple[Message | None, Weight | None]:
    if source := _deciding_source(roll, state):
        way = "helped" if roll.success else "hindered"
        told = _in_the_story(source, roll, state)
        return Message(f"genesys.story.lead.{way}", source=told) if told else None, Weight.TURN
    needed = roll.difficulty.rank - roll.effort.working.level.rank
    if not roll.counts_dice:
        return None, None
    if roll.success and needed > 0:
        return Message("genesys.story.lead.long_odds") if needed >= LONG_ODDS else None, Weight.TURN
    if not roll.success and 1 - needed >= LONG_ODDS:
        return Message("genesys.story.lead.bad_luck"), Weight.TURN
    return None, None


def _deciding_source(roll: Roll, state: GenesysState) -> Part | None:
    """The source of the use that decided the roll, alone or together with the uses before it."""
    shifts = [shift for effort in roll.efforts for shift in effort.working.shifts if shift.id in state.uses]
    trials = [(shift, roll.without(shift.id)) for shift in shifts]
    bare = roll
    for shift in shifts:
        trials.append((shift, bare := bare.without(shift.id)))
    for shift, trial in trials:
        # A use that made the dice needless decided the roll too.
        if (other := roll.outcome_as(trial)) is None or other.success != roll.success:
            return shift.source
    return None


def _in_the_story(source: Part, roll: Roll, state: GenesysState) -> Part | Handle | None:
    """A Predicate, a power of another Scale, or whoever helped. One's own Strength is mere mechanics."""
    if source.owner != actor_of(state, roll) and not source.phrase:
        return source.owner
    found = state.descriptor(source)
    is_a_power = found and found.on_ladder and state.level(source).scale != roll.difficulty.scale
    return source if source.phrase or is_a_power else None


def _deed(intent: str) -> str:
    """The intent if it is like "cuts the rope", and nothing if it is a purpose like "to kill"."""
    return "" if simple(intent).startswith(_PURPOSES) else intent
