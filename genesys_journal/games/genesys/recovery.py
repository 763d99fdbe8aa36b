"""What comes after the harm: healing, rest, death and return."""

from __future__ import annotations

from dataclasses import replace

from genesys_journal.errors import Refused
from genesys_journal.games.genesys import lookup
from genesys_journal.games.genesys.clauses import DESCRIPTOR, read_track
from genesys_journal.games.genesys.declaring import GenesysTurn
from genesys_journal.games.genesys.durations import WEEK, Duration, read_duration
from genesys_journal.games.genesys.hits import ShieldMended, defeat
from genesys_journal.games.genesys.levels import GREAT, SMALL, Level, ordinary
from genesys_journal.games.genesys.marks import TrackEvent, clear_step
from genesys_journal.games.genesys.pcn import account_of, pay
from genesys_journal.games.genesys.sheet import Harm
from genesys_journal.games.genesys.state import GenesysState
from genesys_journal.games.genesys.uses import of_whom
from genesys_journal.language import Message
from genesys_journal.model.events import Event
from genesys_journal.model.names import MESA, Handle, Part, fold, is_secret
from genesys_journal.model.state import Owner
from genesys_journal.notation.command import Command
from genesys_journal.notation.keywords import Keyword
from genesys_journal.notation.reader import Reader
from genesys_journal.table.cast import OwnerEvent

_RECOVERY_NAMES = ("recuperacao", "frequencia de recuperacao", "recovery")


class HarmEvent(Event):
    id: str
    bearer: Handle
    target: Part
    predicate: Part | None

    def keeps_secret(self) -> bool:
        return is_secret(self.id)

    def sentence(self) -> Message:
        return self._says(
            "predicate" if self.predicate else "direct", target=of_whom(self.target, self.bearer)
        )


class HarmHealed(HarmEvent):
    topic = "genesys.harm_healed.v1"

    def apply(self, state: GenesysState) -> None:
        del state.harms[self.id]
        if self.predicate:
            state.remove_part(self.predicate)


class HarmMadePermanent(HarmEvent):
    topic = "genesys.harm_made_permanent.v1"

    def apply(self, state: GenesysState) -> None:
        state.harms[self.id] = replace(state.harms[self.id], permanent=True)


class TimePassed(Event):
    topic = "genesys.time_passed.v1"
    minutes: int

    def keeps_secret(self) -> bool:
        return True

    def sentence(self) -> Message:
        return self._says(duration=Duration(self.minutes))


class RestCounted(TrackEvent):
    """The part of a rest that no cleared mark used up. It is negative when earlier rest was drawn on."""

    topic = "genesys.rest_counted.v1"
    minutes: int

    def apply(self, state: GenesysState) -> None:
        state.change(self.track, rested=self._track(state).rested + self.minutes)


class Died(OwnerEvent):
    topic = "genesys.died.v1"
    text: str

    def apply(self, state: GenesysState) -> None:
        state.sheets[self.owner.id] = replace(state.sheet(self.owner), defeated_at=state.entry, dead=True)

    def recalls(self) -> tuple[str, ...]:
        return (self.owner.id,)


class Revived(OwnerEvent):
    topic = "genesys.revived.v1"

    def apply(self, state: GenesysState) -> None:
        state.sheets[self.owner.id] = replace(state.sheet(self.owner), defeated_at="", dead=False)


def recovery_key(period: Level) -> str:
    return f"recovery {period.scale} {period.rank}"


class _OnAHarm(Command):
    def __init__(self, line: Reader) -> None:
        self.ref = line.ref(DESCRIPTOR)

    def _harm(self, turn: GenesysTurn) -> Harm:
        """The latest that is not permanent, if there is one."""
        part, _ = lookup.descriptor(turn, self.ref)
        harms = [harm for harm in turn.state.harms.values() if (harm.predicate or harm.target) == part]
        if not harms:
            weighing = [harm.predicate for harm in turn.state.harms_on(part)]
            raise Refused("genesys.refusal.no_harm", self.ref.span, part=part, weighing=weighing)
        return min(reversed(harms), key=lambda harm: harm.permanent)


class Heal(_OnAHarm):
    verb = Keyword("heal", "curar")

    def decide(self, turn: GenesysTurn) -> None:
        harm = self._harm(turn)
        if harm.permanent:
            turn.soft("genesys.refusal.harm_is_permanent", self.ref.span, part=harm.predicate or harm.target)
        turn.emit(HarmHealed(id=harm.id, bearer=harm.bearer, target=harm.target, predicate=harm.predicate))


class Permanent(_OnAHarm):
    verb = Keyword("permanent", "permanente")

    def decide(self, turn: GenesysTurn) -> None:
        harm = self._harm(turn)
        if harm.permanent:
            raise Refused(
                "genesys.refusal.already_permanent", self.ref.span, part=harm.predicate or harm.target
            )
        turn.emit(
            HarmMadePermanent(id=harm.id, bearer=harm.bearer, target=harm.target, predicate=harm.predicate)
        )
        pay(turn, MESA, account_of(turn.state, harm.bearer), 1, "permanence")


class Recover(Command):
    verb = Keyword("recover", "recuperar")

    def __init__(self, line: Reader) -> None:
        self.track = read_track(line)
        self.count = 1 if line.at_end else line.number(least=1)

    def decide(self, turn: GenesysTurn) -> None:
        (part, track), span = lookup.track(turn, self.track), self.track.name.span
        if turn.state.sheet(part.owner).dead:
            raise Refused("genesys.refusal.is_dead", span, owner=part.owner)
        if not (track.marks or track.broken):
            raise Refused("genesys.refusal.no_marks", span, track=part)
        if track.broken:
            turn.emit(ShieldMended(track=part))
        for stage in sorted(track.marks, reverse=True)[: self.count]:
            clear_step(turn, part, stage, "recovery")


class Rest(Command):
    verb = Keyword("rest", "descanso", "descansar")

    def __init__(self, line: Reader) -> None:
        self.minutes = read_duration(line)

    def decide(self, turn: GenesysTurn) -> None:
        turn.emit(TimePassed(minutes=self.minutes))
        for wounded in turn.state.owners.in_order(turn.state.sheets.keys_labelled("wounded")):
            owner, sheet = turn.state.owners[wounded], turn.state.sheets[wounded]
            if owner.is_character and not sheet.dead:
                part = turn.state.main_track(owner.handle)
                if part and turn.is_mine(part.id) and sheet.tracks[part.id].marks:
                    self._recover(turn, owner, part)

    def _recover(self, turn: GenesysTurn, owner: Owner, part: Part) -> None:
        state, sheet = turn.state, turn.state.sheet(owner.handle)
        found = [d for d in sheet.descriptors.values() if d.on_ladder and fold(d.name) in _RECOVERY_NAMES]
        period = (state.level(state.part(owner, found[0])) if found else ordinary(SMALL)).mirror
        length = int(state.contract.get(recovery_key(period), WEEK if period == ordinary(GREAT) else 0))
        if not length:
            turn.notice("genesys.notice.period_has_no_length", owner=owner.handle, period=period)
            return
        track = sheet.tracks[part.id]
        cleared = sorted(track.marks, reverse=True)[: (track.rested + self.minutes) // length]
        for stage in cleared:
            clear_step(turn, part, stage, "rest")
        if len(cleared) < len(track.marks) and (left := self.minutes - len(cleared) * length):
            turn.emit(RestCounted(track=part, minutes=left))


class _OnAnOwner(Command):
    def __init__(self, line: Reader) -> None:
        self.owner = line.owner()


class Defeat(_OnAnOwner):
    verb = Keyword("defeat", "derrota")

    def decide(self, turn: GenesysTurn) -> None:
        owner = turn.owner(self.owner).handle
        if turn.state.sheet(owner).defeated_at:
            raise Refused("genesys.refusal.already_defeated", self.owner.span, owner=owner)
        defeat(turn, owner)


class Death(_OnAnOwner):
    verb = Keyword("death", "morte")

    def __init__(self, line: Reader) -> None:
        super().__init__(line)
        self.text = line.free_text()

    def decide(self, turn: GenesysTurn) -> None:
        owner = turn.character(self.owner).handle
        if turn.state.sheet(owner).dead:
            raise Refused("genesys.refusal.is_dead", self.owner.span, owner=owner)
        turn.emit(Died(owner=owner, text=self.text))


class Revive(_OnAnOwner):
    verb = Keyword("revive", "reanimar")

    def decide(self, turn: GenesysTurn) -> None:
        owner = turn.owner(self.owner).handle
        if not turn.state.sheet(owner).defeated_at:
            raise Refused("genesys.refusal.not_defeated", self.owner.span, owner=owner)
        turn.emit(Revived(owner=owner))
