"""How LudoSystem reads on a sheet and in the audit."""

from collections.abc import Iterator, Sequence
from dataclasses import asdict, replace

from genesys_journal import MESA, Event, Message, Step, Transfer
from genesys_journal.core import Json, Owner, is_secret
from genesys_journal.core.hidden import Unnamed
from genesys_journal.games.ludosystem import hooks
from genesys_journal.games.ludosystem.challenges import grade
from genesys_journal.games.ludosystem.declaring import terms_in_words
from genesys_journal.games.ludosystem.efforts import Effort, PointsTransferred
from genesys_journal.games.ludosystem.sheet import CONSEQUENCES, GAUGES, WITH_TERMS, Trait
from genesys_journal.games.ludosystem.state import LudoState
from genesys_journal_projections.common.view import Accounting, Boxes, Effect, Reading, Rule
from genesys_journal_projections.games import sheetkit
from . import story

CONDITION = "ludosystem.sheet.condition"


def readings(state: LudoState, owner: Owner) -> list[Reading]:
    rows = _condition(state, owner) + _challenge(state, owner)
    if load := state.load(owner.id, with_secrets=is_secret(owner.id)):
        text = Message("ludosystem.sheet.load", load=load[0], most=load[1])
        data = {"kind": "load", "value": load[0], "most": load[1]}
        rows.append(Reading(CONDITION, None, text, data=data, is_calm=load[0] <= load[1]))
    notes = {source.id: (text,) for source, text, _ in _gauges(state, owner) if _is_veiled(source, owner)}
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
        harms = [
            _with_terms(state, Reading(CONSEQUENCES.heading, harm.part, "", data={"kind": harm.kind}))
            for harm in state.traits(owner.id, "consequence")
        ]
        if found := _condition(state, owner) + _challenge(state, owner) + harms + counters.get(owner.id, []):
            rows[owner.id] = found
    return rows


def _with_terms(state: LudoState, row: Reading) -> Reading:
    if not row.part or (trait := state.trait(row.part)).kind not in WITH_TERMS:
        return row
    data = {key: value for key, value in asdict(trait.terms).items() if value}
    return replace(row, value=terms_in_words(trait.kind, trait.terms), data=row.data | data)


def _gauges(state: LudoState, owner: Owner) -> Iterator[tuple[Trait, Message, Json]]:
    for gauge in GAUGES:
        if (source := state.gauge_source(owner.id, gauge)) and (found := state.gauge(owner.id, gauge)):
            name = Message(f"ludosystem.sheet.{gauge}")
            (left, most) = found
            text = Message("ludosystem.sheet.gauge", gauge=name, left=left, most=most)
            yield source, text, {"kind": gauge, "value": left, "most": most}


def _is_veiled(source: Trait, owner: Owner) -> bool:
    """What a secret die gives a public owner is noted beside that die, and is as secret."""
    return is_secret(source.id) and not is_secret(owner.id)


def _condition(state: LudoState, owner: Owner) -> list[Reading]:
    gauges = ((text, data) for source, text, data in _gauges(state, owner) if not _is_veiled(source, owner))
    rows = [
        Reading(
            CONDITION,
            None,
            text,
            data=it,
            is_calm=it["value"] == it["most"],
            meter=(it["value"], it["most"]),
            is_vital=True,
        )
        for text, it in gauges
    ]
    condition = state.condition(owner.id)
    marks: list[str] = [] if condition.fate == "standing" else [condition.fate]
    if condition.is_possessed:
        marks.append("possessed")
    if condition.held_by:
        marks.append("held")
    holder = Unnamed.SOMEBODY if condition.held_by == MESA else condition.held_by
    for mark in marks:
        text = Message(f"ludosystem.sheet.mark.{mark}", holder=holder)
        rows.append(Reading(CONDITION, None, text, data={"kind": "state", "value": mark}, is_vital=True))
    return rows


def _challenge(state: LudoState, owner: Owner) -> list[Reading]:
    if not (challenge := state.challenge(owner.id)):
        return []
    text = Message(
        f"ludosystem.sheet.{challenge.kind}",
        boxes=Boxes((("", challenge.needed, len(challenge.done)),)),
        count=len(challenge.done),
        grade=grade(challenge.needed),
        difficulties=challenge.difficulties,
        found=challenge.done,
    )
    data: dict[str, object] = {"kind": challenge.kind, "value": len(challenge.done), "most": challenge.needed}
    return [Reading("ludosystem.sheet.challenge", None, text, data=data, is_calm=True)]


_SPENDS = frozenset({"d20", "feat", "aspect", "riddle", "death_test"})


def _words(transfer: Transfer, events: Sequence[Event]) -> Message:
    assert isinstance(transfer, PointsTransferred)
    return Message(f"ludosystem.books.words.{transfer.cause}", on=transfer.on)


def _rules(transfer: Transfer, events: Sequence[Event]) -> Iterator[Rule]:
    is_house = transfer.cause in ("start", "grant", "charge", "d20", "feat", "aspect")
    yield Rule(Message(f"ludosystem.books.rule.{transfer.cause}", amount=transfer.amount), is_house)


def _effects(step: Step, later: Iterator[Step]) -> Iterator[Effect]:
    if any(isinstance(event, Transfer) and event.cause in _SPENDS for event in step.events):
        bought = (e for e in step.events if e.topic.startswith("ludosystem.") and not isinstance(e, Transfer))
        yield from (Effect(step.number, event.sentence()) for event in bought)


ACCOUNTING = Accounting(words=_words, rules=_rules, effects=_effects)

VIEW = replace(
    sheetkit.VIEW,
    readings=readings,
    glances=glances,
    in_force=hooks.in_force,
    role=story.role,
    beats=story.beats,
    usage=story.usage,
    helps=lambda event, state: ((it, own.who) for own in event.mentions(Effort) for it in own.helpers),
    accounting=ACCOUNTING,
)
