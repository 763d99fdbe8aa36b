"""Ending a use early: a player refuses a compulsion, or the Mesa releases it."""

from dataclasses import replace
from itertools import takewhile

from genesys_journal.core import MESA, Handle, Keyword, Message, Part, Refused
from genesys_journal.games import Command
from genesys_journal.games.common import A_REFUSAL
from genesys_journal.notation import WITH, DiceClause, Reader, Ref, accept_four_fudge
from ..model import GenesysState, Roll, Use, of_whom
from ..rules import DESCRIPTOR, RollRejudged, follow_through, lands_a_hit, lookup, pay
from ..rules.declaring import DescriptorRaised, GenesysTurn, raise_descriptor
from ..rules.hits import CompletionLifted, StepMarked, TrackCompleted, clear_step, lift
from .uses import OnTarget


class CompulsionRefused(OnTarget):
    topic = "genesys.compulsion_refused.v1"
    id: str
    entry: str
    player: Handle
    source: Part

    def apply(self, state: GenesysState) -> None:
        del state.uses[self.id]

    def sentence(self) -> Message:
        return self._says(source=of_whom(self.source, self.target.owner))

    def agents(self) -> tuple[Handle, ...]:
        return (self.player,)

    def recalls(self) -> tuple[str, ...]:
        return (A_REFUSAL,)


class Refuse(Command):
    verb = Keyword("refuse", "recusar")
    asks = "on <compulsion:entry> [~with <source:.descriptor>]"

    def __init__(self, line: Reader) -> None:
        self.entry = line.on_entry()
        self.source = line.owner_or_ref(DESCRIPTOR) if line.accept(WITH) else None
        if self.source and self.entry.number is None:
            self.entry = line.on_entry()
        # For a roll that had no dice while the compulsion held it in another Scale: one throw for each side.
        self.dice = [accept_four_fudge(line) or DiceClause(None, line.here) for _ in range(2)]

    def decide(self, turn: GenesysTurn) -> None:
        use, player = self._compulsion(turn)
        if use.locked_by:
            raise Refused("genesys.refusal.roll_was_answered", entry=use.entry, by=use.locked_by)
        latest = turn.state.rolls.get("public")
        own_roll = latest if latest and latest.entry == use.entry else None
        if others := [entry for entry in use.used_by if own_roll is None or entry != use.entry]:
            turn.soft("genesys.refusal.too_late_to_refuse", entry=use.entry, by=others[-1])
        shift = use.shift
        turn.emit(
            CompulsionRefused(
                id=shift.id, entry=use.entry, player=player, target=use.target, source=shift.source
            )
        )
        if use.payment:
            pay(turn, use.payment.payee, use.payment.payer, 1, "refusal_return", use.entry)
        pay(turn, player, MESA, 1, "refusal", use.entry)
        if own_roll:
            self._judge_again(turn, own_roll, shift.id)

    def _compulsion(self, turn: GenesysTurn) -> tuple[Use, Handle]:
        state = turn.state
        entry = turn.past_entry(self.entry) if self.entry.number else state.latest_compulsion
        if not entry:
            raise Refused("genesys.refusal.no_compulsion")
        uses = [use for use in state.uses.values() if use.compelled and use.entry == entry]
        if uses and self.source:
            # A bare name is the compelled character's, since the line names no other owner.
            typed, compelled = self.source, state.owners[uses[-1].target.owner.id]
            if isinstance(typed, Ref):
                source, _ = lookup.descriptor(turn, typed)
            else:
                source, _ = lookup.descriptor_of(turn, compelled, typed)
            uses = [use for use in uses if use.shift.source == source]
        if not uses:
            raise Refused("genesys.refusal.compulsion_not_in_force", entry=entry)
        for use in reversed(uses):
            if player := state.controller(use.target.owner):
                turn.pin_entry(self.entry, entry)
                return use, player
        raise Refused("genesys.refusal.compulsion_on_the_mesas", entry=entry, owner=uses[-1].target.owner)

    def _judge_again(self, turn: GenesysTurn, was: Roll, use: str) -> None:
        roll = was.without(use)
        if roll.lacks_dice:
            clauses = iter(self.dice)
            roll = roll.thrown(*(side.throw or turn.four_fudge(next(clauses)) for side in roll.rolling))
        roll = roll.judged()
        turn.emit(RollRejudged(roll=roll))
        if roll.success != was.success:
            if was.blow and lands_a_hit(was):
                hit = turn.state.hits.get(turn.state.slot(was.target))
                if hit and hit.aimed_at == was.blow.track and hit.entry in _judgements(turn, was):
                    lift(turn, hit)
                elif hit:
                    raise Refused("genesys.refusal.roll_was_answered", entry=was.entry, by=hit.entry)
            _take_back_step(turn, was)
            follow_through(turn, roll)


def _take_back_step(turn: GenesysTurn, roll: Roll) -> None:
    track = roll.track and turn.state.track(roll.track)
    if not (roll.success and roll.track and track):
        return
    entries = _judgements(turn, roll)
    if track.trained_at not in ("", *entries):
        raise Refused("genesys.refusal.roll_was_answered", entry=roll.entry, by=track.trained_at)
    for event in reversed(turn.context.past.events_of(entries[-1])):
        if isinstance(event, DescriptorRaised) and turn.state.descriptor(event.part):
            raise_descriptor(turn, event.part, -1)
        elif isinstance(event, TrackCompleted):
            turn.emit(CompletionLifted(track=event.track, entry=entries[-1]))
        elif isinstance(event, StepMarked) and event.stage in track.marks:
            stage = event.stage if track.source or track.any_order else max(track.marks)
            clear_step(turn, roll.track, stage, "lifted")


def _judgements(turn: GenesysTurn, roll: Roll) -> list[str]:
    """The roll's own entry, and each refusal that has turned it since."""
    entries, success = [roll.entry], None
    since = takewhile(roll.entry.__ne__, filter(turn.is_mine, turn.context.past.backwards()))
    for number in (roll.entry, *reversed(list(since))):
        for event in turn.context.past.events_of(number):
            if (verdict := event.verdict()) is not None:
                if isinstance(event, RollRejudged) and verdict != success:
                    entries.append(number)
                success = verdict
    return entries


class UseReleased(OnTarget):
    topic = "genesys.use_released.v1"
    id: str
    source: Part

    def apply(self, state: GenesysState) -> None:
        if self.id in state.harms:
            state.harms[self.id] = replace(state.harms[self.id], in_force=False)
        else:
            del state.uses[self.id]


class Release(Command):
    verb = Keyword("release", "soltar")
    asks = "<shifted:.descriptor!> [with <source:.descriptor>]"

    def __init__(self, line: Reader) -> None:
        self.target = line.ref(DESCRIPTOR)
        self.source = line.ref(DESCRIPTOR) if line.accept(WITH) else None

    def decide(self, turn: GenesysTurn) -> None:
        target = lookup.ladder(turn, self.target)
        source = lookup.descriptor(turn, self.source)[0] if self.source else None
        shifts = [shift for shift in turn.state.working(target).shifts if source in (None, shift.source)]
        if not shifts:
            span = self.target.span
            raise Refused("genesys.refusal.nothing_to_release", span, target=target, source=source)
        for shift in shifts:
            turn.emit(UseReleased(id=shift.id, target=target, source=shift.source))
