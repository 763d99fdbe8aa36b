"""GeneSys in the audit: each PCN in words, the rule that moved it, and what it bought."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial
from itertools import chain, takewhile

from genesys_journal import MESA, Event, Message, Part, Step, Transfer
from genesys_journal.games.genesys.model import GenesysState, Level, Rated, of_whom, ordinary
from genesys_journal.games.genesys.model.scene import Hit, Rework, Roll, Working
from genesys_journal.games.genesys.rules import AttemptRaised, DescriptorRaised, RollEvent
from genesys_journal.games.genesys.rules.hits import Defeated, DefeatLifted, HitTaken, StepMarked, outcome_of
from genesys_journal.games.genesys.rules.rolls import AttackMade, DefenceMade, arithmetic
from genesys_journal.games.genesys.subjects import creations, healing
from genesys_journal.games.genesys.subjects.conflict import AttackTaken
from genesys_journal.games.genesys.subjects.consequences import HarmSuffered, HitReduced, descent
from genesys_journal.games.genesys.subjects.experience import ExperienceConsolidated, ExperienceDeepened
from genesys_journal.games.genesys.subjects.refusing import CompulsionRefused
from genesys_journal.games.genesys.subjects.uses import UseMade
from genesys_journal_projections.common.view import Accounting, Effect, Rule


def effects(step: Step, later: Iterator[Step]) -> Iterator[Effect]:
    before = step.before
    if not isinstance(before, GenesysState):
        return
    if uses := [event for event in step.events if isinstance(event, UseMade) and event.payment]:
        yield from _of_uses(uses, _Scene(step, later))
    for event in step.events:
        match event:
            case CompulsionRefused():
                compelled = partial(Working.plus, shift=before.uses[event.id].shift)
                yield from _Scene(step, later).weigh(event.target, [(_says("unrefused"), compelled)])
            case creations.CreationMade(made=made) if made.part and made.level:
                yield from _of_modification(made.part, made.level, before, _Scene(step, later))
            case HitReduced():
                yield from _of_reduction(event, step)
            case AttemptRaised(roll=roll):
                key = "genesys.books.effect.rescued" if roll.success else "genesys.books.effect.still_failed"
                attempt = Rated(roll.effort.attempt, roll.effort.descriptor)
                yield Effect(step.number, Message(key, roll=roll, attempt=attempt), roll.success)
            case ExperienceDeepened(part=part) if predicate := before.descriptor(part):
                was = predicate.number
                yield Effect(step.number, _says("deepened", part=part, was=was, now=was + 1))
            case HarmSuffered():
                yield Effect(step.number, _says("fact", fact=event.sentence()))
            case DescriptorRaised() if not any(isinstance(other, RollEvent) for other in step.events):
                yield Effect(step.number, _says("fact", fact=event.sentence()))


def _says(key: str, /, **params: object) -> Message:
    return Message(f"genesys.books.effect.{key}", **params)


class _Scene:
    """The rolls from a spend to the end of its scene, each as it was last judged."""

    def __init__(self, step: Step, later: Iterator[Step]) -> None:
        self.spend = step.number
        self.rolls: dict[str, Roll] = {}
        self.defences: dict[str, Roll] = {}
        self.refused: set[str] = set()
        scene = _scenes_ended(step)
        self.blows: list[Step] = []
        for each in chain([step], takewhile(lambda other: _scenes_ended(other) == scene, later)):
            if any(isinstance(event, AttackMade | HitTaken) for event in each.events):
                self.blows.append(each)
            for event in each.events:
                # A revision of a roll from before the spend is none of its doing.
                known = (each.number, *self.rolls)
                if isinstance(event, RollEvent) and (each is step or event.roll.entry in known):
                    self.rolls[event.roll.entry] = event.roll
                if isinstance(event, DefenceMade):
                    self.defences[event.attack] = event.roll
                elif isinstance(event, CompulsionRefused):
                    self.refused.add(event.id)

    def weigh(self, target: Part, suppositions: Sequence[tuple[Message, Rework]]) -> Iterator[Effect]:
        """Each roll of the target as it was, then as it would have been under each supposition."""
        for roll in self.rolls.values():
            if roll.kind in ("auto", "impossible"):
                continue
            others = [(words, roll.reworked(rework, of=target)) for words, rework in suppositions]
            if others := [(words, other) for words, other in others if other != roll]:
                who = roll.effort.descriptor.owner
                told = _says("roll", who=who, intent=roll.intent, arithmetic=arithmetic(roll))
                yield Effect(roll.entry, told)
            for words, other in others:
                yield from self._compare(roll, roll.outcome_as(other), words)

    def _compare(self, roll: Roll, other: Roll | None, supposition: Message) -> Iterator[Effect]:
        if other is None:
            yield Effect(roll.entry, _says("needed_dice", supposition=supposition))
            return
        turned = other.success != roll.success
        verdict = "success" if other.success else "failure"
        key = f"genesys.books.effect.{'turned' if turned else 'same'}.{verdict}"
        attempt = Rated(other.effort.attempt, other.effort.descriptor)
        told = Message(key, supposition=supposition, attempt=attempt, bar=other.difficulty)
        yield Effect(roll.entry, told, turned)
        defence = self.defences.get(roll.entry)
        if defence and other.success and defence.difficulty == roll.effort.attempt:
            holds = defence.effort.attempt >= other.effort.attempt
            if holds != defence.success and defence.difficulty.scale == other.effort.attempt.scale:
                key = "genesys.books.effect.defence_holds" if holds else "genesys.books.effect.defence_fails"
                yield Effect(defence.entry, Message(key, who=defence.effort.descriptor.owner), decisive=True)


def _of_uses(uses: list[UseMade], scene: _Scene) -> Iterator[Effect]:
    uses = [use for use in uses if use.shift.id not in scene.refused]  # The refusal tells what came of those.
    for target in dict.fromkeys(use.target for use in uses):
        on_it = [use for use in uses if use.target == target]
        groups = [[use] for use in on_it]
        if len(on_it) > 1:
            groups.append(on_it)
        suppositions = []
        for dropped in groups:
            words = _says("without", sources=[use.shift.source for use in dropped])
            suppositions.append((words, {use.shift.id for use in dropped}))
        reworks = [(words, partial(Working.without, uses=ids)) for words, ids in suppositions]
        found = list(scene.weigh(target, reworks))
        for words, ids in suppositions:
            on_hits = _weigh_hits(scene.blows, target, ids, words)
            found += [effect for effect in on_hits if effect not in found]
        unused = _says("unused", sources=[use.shift.source for use in on_it])
        yield from found or [Effect(scene.spend, unused)]


def _of_modification(part: Part, level: Level, before: GenesysState, scene: _Scene) -> Iterator[Effect]:
    def unmodified(was: Working) -> Working:
        return Working.of(before.sheet_level(part), was.shifts, was.pick) if was.sheet == level else was

    return scene.weigh(part, [(_says("unmodified"), unmodified)])


def _of_reduction(hit: HitReduced, step: Step) -> Iterator[Effect]:
    kinds = {type(event) for event in step.events}
    if Defeated in kinds:
        yield Effect(step.number, _says("still_defeated", who=hit.owner), decisive=False)
    elif DefeatLifted in kinds:
        yield Effect(step.number, _says("saved", who=hit.owner), decisive=True)
    for event in step.events:
        if isinstance(event, StepMarked):
            yield Effect(step.number, _says("fact", fact=event.sentence()))


def _scenes_ended(step: Step) -> int:
    return step.after.scenes_ended if isinstance(step.after, GenesysState) else -1


def _weigh_hits(
    steps: Sequence[Step], target: Part, uses: set[str], supposition: Message
) -> Iterator[Effect]:
    """For uses on what dealt a hit, such as Dano, or on what its Track is built on, such as Saúde."""
    # An attack fixes its damage, though the hit waits for the answer.
    damage_of_attacks: dict[str, Level] = {}
    for step in steps:
        state = step.before.fork()
        assert isinstance(state, GenesysState)
        state.entry = step.number
        answered = [event.attack for event in step.events if isinstance(event, DefenceMade | AttackTaken)]
        for event in step.events:
            if isinstance(event, AttackMade) and event.roll.blow and event.roll.blow.dealt_by == target:
                damage_of_attacks[step.number] = _without(state, uses).level(target)
            elif isinstance(event, HitTaken):
                hit, other = event.hit, _without(state, uses)
                level = hit.level
                if hit.dealt_by == target:
                    level = damage_of_attacks.get(answered[0], level) if answered else other.level(target)
                source = state.track_at(hit.track).source
                if level != hit.level or (source and state.level(source) != other.level(source)):
                    outcome, stage = outcome_of(other, hit.aimed_at, hit.track, level)
                    otherwise = replace(hit, level=level, outcome=outcome, stage=stage)
                    yield from _compared(hit, otherwise, supposition)
            event.apply(state)


def _without(state: GenesysState, uses: set[str]) -> GenesysState:
    other = state.fork()
    other.uses = {key: use for key, use in state.uses.items() if key not in uses}
    return other


def _compared(hit: Hit, other: Hit, supposition: Message) -> Iterator[Effect]:
    def result(of: Hit) -> Message:
        stage = None if of.stage is None else ordinary(of.stage)
        return _says(f"hit.{of.outcome}", it=of, stage=stage)

    yield Effect(hit.entry, _says("hit.taken", it=hit, result=result(hit)))
    told = _says("hit.otherwise", supposition=supposition, it=other, result=result(other))
    yield Effect(hit.entry, told, decisive=other.outcome != hit.outcome)


_HOUSE_RULES = ("start", "grant", "charge", "transfer", "no_refund", "nothing_shed")


def _paid_for(transfer: Transfer, events: Sequence[Event]) -> Event | None:
    """The event that a transfer pays for, which always comes before it."""
    earlier = takewhile(lambda event: event is not transfer, events)
    return next((event for event in reversed(list(earlier)) if not isinstance(event, Transfer)), None)


def _words(transfer: Transfer, events: Sequence[Event]) -> Message:
    key = f"genesys.books.words.{transfer.cause}"
    harms = [event.harm.predicate or event.harm.target for event in events if isinstance(event, HarmSuffered)]
    match _paid_for(transfer, events):
        case UseMade() as use:
            return _use_words(transfer, use)
        case creations.CreationStep(made=made) if transfer.cause == "creation" and made.part and made.level:
            level = Rated(made.level, made.part)
            return Message("genesys.books.words.modification", part=made.part, level=level)
        case creations.CreationStep(made=made):
            return Message(key, what=creations.described(made), about=transfer.about)
        case CompulsionRefused(player=transfer.payer) if transfer.cause == "refusal_return":
            return Message("genesys.books.words.gave_back", about=transfer.about)
        case HitReduced() as hit:
            source = hit.source and of_whom(hit.source, hit.owner)
            return Message(key, hit=hit, harms=harms, source=source)
        case HarmSuffered():
            return Message("genesys.books.words.attempt_raised", about=transfer.about, harms=harms)
        case healing.HarmMadePermanent() as harm:
            return Message(key, harm=harm.predicate or harm.target, bearer=harm.bearer)
        case creations.EventAccepted() | ExperienceDeepened() | ExperienceConsolidated() as event:
            return Message(key, it=event)
    return Message(key, about=transfer.about)


def _use_words(transfer: Transfer, use: UseMade) -> Message:
    """Whoever gains by a use need not be who made it, so only a payer is taken for its subject."""
    if use.compelled:
        who = "by" if use.by else "mesa"
    elif transfer.payer != MESA:
        who = "payer"
    else:
        who = "by" if use.by else "nobody"
    shift = Message(
        "genesys.books.words.shifted" if use.was != use.becomes else "genesys.books.words.unshifted",
        source=of_whom(use.shift.source, use.target.owner),
        target=use.target,
        was=Rated(use.was, use.target),
        becomes=Rated(use.becomes, use.target),
    )
    return Message(f"genesys.books.words.{transfer.cause}.{who}", by=use.by, shift=shift)


def _rules(transfer: Transfer, events: Sequence[Event]) -> list[Rule]:
    cause, amount = transfer.cause, transfer.amount
    match cause, _paid_for(transfer, events):
        case "overruling", _:
            pooled = sum(event.amount for event in events if isinstance(event, Transfer))
            return [_rule(cause, pooled=pooled, contesters=pooled - 1), _rule("no_refund")]
        case "refusal_return", _:
            return [_rule("refusal")]
        case "consequence", HitReduced(was=was, becomes=becomes) if was.scale != becomes.scale:
            steps, (shed, _) = was.scale - becomes.scale, descent(was, becomes)
            rule = _rule("consequence_across", steps=steps, scales=amount - steps, shed=shed, amount=amount)
            return [rule] if amount - steps > steps else [rule, _rule("nothing_shed")]
        case "absorption", HitReduced(source=None, was=was, becomes=becomes):
            steps = was.scale - becomes.scale
            return [_rule(cause, levels=amount - steps, steps=steps, amount=amount)]
        case "absorption", _:
            return [_rule("absorption_by_source")]
        case "start" | "insistence" | "veto", _:
            return [_rule(cause, amount=amount)]
    return [_rule(cause)]


def _rule(name: str, **figures: int) -> Rule:
    return Rule(Message(f"genesys.books.rule.{name}", **figures), is_house=name in _HOUSE_RULES)


ACCOUNTING = Accounting(_words, _rules, effects, refusals=frozenset({"refusal"}))
