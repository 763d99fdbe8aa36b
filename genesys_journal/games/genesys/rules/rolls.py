"""The events of a roll, and what a success or a failure brings with it."""

from dataclasses import replace

from genesys_journal.core import Event, Handle, Message, Part, SpelledOut, State, Throw, is_secret
from genesys_journal.core.hidden import PublicName, public_owner, public_part
from ..model import Effort, GenesysState, Level, Rated, Roll
from .declaring import GenesysTurn
from .hits import mark_step, strike


class RollEvent(Event):
    incidental = frozenset({"working", "intent", "dealt_by"})
    roll: Roll

    def keeps_secret(self) -> bool:
        return self.roll.blow is None or is_secret(self.roll.blow.track.id)

    def verdict(self) -> bool:
        return self.roll.success

    def sentence(self) -> Message:
        roll = self.roll
        return self._says(
            who=roll.effort.descriptor.owner,
            descriptor=roll.effort.descriptor,
            intent=roll.intent,
            target=roll.blow and roll.target,
            arithmetic=arithmetic(roll),
        )

    def _leave_open(self, state: GenesysState) -> None:
        """Keeps what a later line may answer or rework."""
        roll = self.roll
        slot = state.slot(actor_of(state, roll))
        state.attacks.pop(roll.entry, None)
        if roll.kind == "attack" and roll.success and roll.blow and not roll.blow.direct:
            state.attacks[roll.entry] = roll
        if not roll.success and roll.kind != "defence":
            state.failures[slot] = roll
        elif (failed := state.failures.get(slot)) and failed.entry == roll.entry:
            del state.failures[slot]


class RollMade(RollEvent):
    def spelled_out(self) -> SpelledOut | None:
        roll = self.roll
        if roll.kind in ("auto", "impossible"):
            return None
        kind = roll.kind if roll.kind in ("attack", "defence") else "test"
        action = Message(f"genesys.event.action.{kind}", **self.sentence().params)
        return SpelledOut(action, roll.intent, arithmetic(roll))

    def apply(self, state: GenesysState) -> None:
        state.rolls.pop(state.series, None)
        state.rolls[state.series] = self.roll
        if self.roll.kind != "defence":
            state.actions.pop(state.slot(actor_of(state, self.roll)), None)
        for effort in self.roll.efforts:
            for shift in effort.working.shifts:
                if (use := state.uses.get(shift.id)) and is_secret(use.entry) == is_secret(state.entry):
                    state.uses[shift.id] = replace(use, used_by=(*use.used_by[:1], state.entry))
        self._leave_open(state)

    def disclosure(self, today: State) -> Event:
        roll, part = self.roll, self.roll.effort.descriptor
        who, descriptor = public_owner(part.owner, today), public_part(part, today)
        awaits_defence = roll.kind == "attack" and roll.blow and not roll.blow.direct
        return (AttackRetold if awaits_defence else RollRetold)(
            who=today.name_of(who) if isinstance(who, Handle) else who,
            descriptor=today.name_of(descriptor) if isinstance(descriptor, Part) else descriptor,
            throw=roll.effort.throw if roll.counts_dice else None,
            attempt=roll.effort.attempt,
            difficulty=roll.difficulty,
            success=roll.success,
            intent=roll.intent,
        )


class TestMade(RollMade):
    topic = "genesys.test_made.v1"


class AttackMade(RollMade):
    topic = "genesys.attack_made.v1"


class DefenceMade(RollMade):
    topic = "genesys.defence_made.v1"
    attack: str

    def apply(self, state: GenesysState) -> None:
        answer(state, self.attack)
        super().apply(state)


class RollRevised(RollEvent):
    def apply(self, state: GenesysState) -> None:
        if (latest := state.rolls.get(state.series)) and latest.entry == self.roll.entry:
            state.rolls[state.series] = self.roll
        self._leave_open(state)


class RollRejudged(RollRevised):
    """With the same dice, less a compulsion that was refused."""

    topic = "genesys.roll_rejudged.v1"


class AttemptRaised(RollRevised):
    """By a Consequence."""

    topic = "genesys.attempt_raised.v1"

    def apply(self, state: GenesysState) -> None:
        state.lock_uses_of(self.roll.entry)
        super().apply(state)

    def sentence(self) -> Message:
        return self._says(verdict=_verdict(self.roll), attempt=self.roll.effort.attempt)


class RollRetold(Event):
    """A secret roll, revealed. It holds plain names and values, and so leads back to nothing secret."""

    topic = "genesys.roll_retold.v1"
    who: PublicName
    descriptor: PublicName
    throw: Throw | None
    attempt: Level
    difficulty: Level
    success: bool
    intent: str

    def sentence(self) -> Message:
        return self._says("success" if self.success else "failure")


class AttackRetold(RollRetold):
    """One that could be defended. Its success does not say that it landed."""

    topic = "genesys.attack_retold.v1"


def actor_of(state: GenesysState, roll: Roll) -> Handle:
    return state.actor(roll.effort.descriptor.owner)


def answer(state: GenesysState, attack: str) -> None:
    del state.attacks[attack]
    state.lock_uses_of(attack)


def follow_through(turn: GenesysTurn, roll: Roll) -> None:
    track = roll.track and turn.state.track(roll.track)
    if roll.success and roll.track and track and (free := turn.state.free_stages(track)):
        mark_step(turn, roll.track, free[0])
    if roll.blow and lands_a_hit(roll) and turn.state.track(roll.blow.track):
        strike(turn, roll.blow.track, roll.blow.damage, roll.blow.dealt_by, bypass=roll.blow.bypass)


def lands_a_hit(roll: Roll) -> bool:
    if roll.kind == "defence":
        return not roll.success
    return bool(roll.success and roll.blow and roll.blow.direct)


def arithmetic(roll: Roll) -> Message:
    """Such as: Esquiva Medíocre [0 0 0 0] → Medíocre against Razoável: fails by 1."""
    if roll.kind in ("auto", "impossible"):
        return Message(f"genesys.event.roll.{roll.kind}", descriptor=roll.effort.descriptor)
    bar: object = Message("genesys.event.roll.difficulty", level=roll.difficulty)
    if roll.rival:
        rival = _effort(roll, roll.rival)
        bar = Message("genesys.event.roll.rival", who=roll.rival.descriptor.owner, effort=rival)
    effort = _effort(roll, roll.effort)
    return Message("genesys.event.roll.against", effort=effort, bar=bar, verdict=_verdict(roll))


def _effort(roll: Roll, effort: Effort) -> Message:
    part = effort.descriptor
    key = "genesys.event.roll.rolled" if effort.throw and roll.counts_dice else "genesys.event.roll.unrolled"
    level, attempt = Rated(effort.working.level, part), Rated(effort.attempt, part)
    return Message(key, descriptor=part, level=level, throw=effort.throw, attempt=attempt)


def _verdict(roll: Roll) -> Message:
    attempt, difficulty = roll.effort.attempt, roll.difficulty
    kind = roll.kind if roll.kind in ("attack", "defence") else "test"
    margin = abs(attempt.rank - difficulty.rank) if attempt.scale == difficulty.scale else 0
    key = f"genesys.event.verdict.{kind}_{'success' if roll.success else 'failure'}"
    return Message(key, margin=margin, by_scale=attempt.scale != difficulty.scale)
