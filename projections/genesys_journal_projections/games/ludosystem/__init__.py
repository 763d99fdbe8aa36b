"""How LudoSystem reads: on a sheet, in the audit, and in the replay, the recap and the statistics."""

from collections.abc import Iterator, Sequence
from dataclasses import asdict, replace

from genesys_journal import MESA, Event, Handle, Message, Step, Transfer
from genesys_journal.core import MIXED, Json, Owner, is_secret
from genesys_journal.core.hidden import Unnamed
from genesys_journal.games.ludosystem import efforts, hooks, testing
from genesys_journal.games.ludosystem.attacks import AttackMade, BlowEvent, DefenceMade, HoldChanged
from genesys_journal.games.ludosystem.challenges import ChallengeAdvanced, ChallengeSet, grade
from genesys_journal.games.ludosystem.conditions import InitiativeGiven
from genesys_journal.games.ludosystem.declaring import ItemRuined, TermsDeclared, terms_in_words
from genesys_journal.games.ludosystem.efforts import LOST, WON, Effort, RollEvent, RollRevealed
from genesys_journal.games.ludosystem.health import DeathTested, FateChanged, GaugeMoved
from genesys_journal.games.ludosystem.initiative import ActionTaken, Moved
from genesys_journal.games.ludosystem.sheet import CONSEQUENCES, GAUGES, WITH_TERMS, Trait
from genesys_journal.games.ludosystem.state import LudoState
from genesys_journal_projections.common import Beat, Revision, Role, Usage, Weight, remark_of
from genesys_journal_projections.common.view import Accounting, Boxes, Effect, Reading, Rule
from genesys_journal_projections.games import sheetkit

CONDITION = "ludosystem.sheet.condition"


def readings(state: LudoState, owner: Owner) -> list[Reading]:
    rows = _condition(state, owner) + _challenge(state, owner)
    if load := state.load(owner.id, with_secrets=is_secret(owner.id)):
        text = Message("ludosystem.sheet.load", load=load[0], most=load[1])
        data = {"kind": "load", "value": load[0], "most": load[1]}
        rows.append(Reading(CONDITION, None, text, data=data, is_calm=load[0] <= load[1]))
    # What a secret die gives a public owner is noted beside that die, and is as secret.
    notes = {source.id: (text,) for source, text, _ in _gauges(state, owner) if source.is_veiled}
    for row in sheetkit.readings(state, owner):
        rows.append(replace(_with_terms(state, row), notes=notes.get(row.part.id if row.part else "", ())))
    return rows


def glances(state: LudoState) -> dict[str, list[Reading]]:
    """The players' characters, whoever is in the combat or in trouble, and the challenges still open."""
    played = (owner.id for owner in state.played())
    targets = (blow.target.id for blow in state.blows.values())
    counters = sheetkit.glances(state)
    keys = (*played, *state.initiative, *targets, *state.challenges.keys_labelled("open"), *counters)
    keys += state.conditions.keys_labelled("troubled")
    rows = {}
    for owner in (state.owners[key] for key in state.owners.in_order(keys)):
        harms = [_with_terms(state, row) for row in sheetkit.rows_of(state, owner, CONSEQUENCES)]
        if found := _condition(state, owner) + _challenge(state, owner) + harms + counters.get(owner.id, []):
            rows[owner.id] = found
    return rows


def _with_terms(state: LudoState, row: Reading) -> Reading:
    if not row.part or (trait := state.trait(row.part)).section not in WITH_TERMS:
        return row
    data = {key: value for key, value in asdict(trait.terms).items() if value}
    return replace(row, value=terms_in_words(trait.section, trait.terms), data=row.data | data)


def _gauges(state: LudoState, owner: Owner) -> Iterator[tuple[Trait, Message, Reading]]:
    """For each: the die that gives it, its words and its row."""
    for gauge in GAUGES:
        if (source := state.gauge_source(owner.id, gauge)) and (meter := state.gauge(owner.id, gauge)):
            left, most = meter
            name = Message(f"ludosystem.sheet.{gauge}")
            text = Message("ludosystem.sheet.gauge", gauge=name, left=left, most=most)
            data: Json = {"kind": gauge, "value": left, "most": most}
            row = Reading(CONDITION, None, text, data=data, is_calm=left == most, meter=meter, is_vital=True)
            yield source, text, row


def _condition(state: LudoState, owner: Owner) -> list[Reading]:
    rows = [row for source, _, row in _gauges(state, owner) if not source.is_veiled]
    condition = state.condition(owner.id)
    holder = Unnamed.SOMEBODY if condition.held_by == MESA else condition.held_by
    for mark in condition.marks:
        text = Message(f"ludosystem.sheet.mark.{mark}", holder=holder)
        rows.append(Reading(CONDITION, None, text, data={"kind": "state", "value": mark}, is_vital=True))
    return rows


def _challenge(state: LudoState, owner: Owner) -> list[Reading]:
    if not (challenge := state.challenges.get(owner.id)):
        return []
    count = len(challenge.done)
    boxes = Boxes((("", challenge.needed, count),))
    key = f"ludosystem.sheet.{challenge.kind}"
    text = Message(key, it=challenge, boxes=boxes, count=count, grade=grade(challenge.needed))
    data: Json = {"kind": challenge.kind, "value": count, "most": challenge.needed}
    return [Reading("ludosystem.sheet.challenge", None, text, data=data, is_calm=True)]


_SPENDS = frozenset({"d20", "feat", "aspect", "riddle", "death_test"})


def _words(transfer: Transfer, events: Sequence[Event]) -> Message:
    assert isinstance(transfer, efforts.PointsTransferred)
    return Message(f"ludosystem.books.words.{transfer.cause}", on=transfer.on)


def _rules(transfer: Transfer, events: Sequence[Event]) -> Iterator[Rule]:
    is_house = transfer.cause in ("start", "grant", "charge", "d20", "feat", "aspect")
    yield Rule(Message(f"ludosystem.books.rule.{transfer.cause}", amount=transfer.amount), is_house)


def _effects(step: Step, later: Iterator[Step]) -> Iterator[Effect]:
    if any(isinstance(event, Transfer) and event.cause in _SPENDS for event in step.events):
        bought = (e for e in step.events if e.topic.startswith("ludosystem.") and not isinstance(e, Transfer))
        yield from (Effect(step.number, event.sentence()) for event in bought)


_OPENINGS = (AttackMade, testing.TestMade, testing.OppositionMade)
_NEWS = (ChallengeSet, FateChanged, GaugeMoved, HoldChanged, InitiativeGiven, testing.PossessionChanged)
"""A replay tells these even when they come with a sheet, as in a reveal."""


def role(step: Step) -> Role:
    if _attack_answered(step):
        return "answers"
    if any(isinstance(event, _OPENINGS) for event in step.events):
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
        case testing.TestMade():
            key = "deed" if won and intent else "success" if won else "failure"
            beat = _told(key, who, weight, trait=effort.main, intent=intent)
        case testing.OppositionMade():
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
        case testing.PossessionChanged():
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


VIEW = replace(
    sheetkit.VIEW,
    readings=readings,
    glances=glances,
    in_force=hooks.in_force,
    role=role,
    beats=beats,
    usage=usage,
    helps=lambda event, state: ((it, own.who) for own in event.mentions(Effort) for it in own.helpers),
    accounting=Accounting(_words, _rules, _effects),
)
