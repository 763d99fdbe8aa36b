"""Clearing a Track's marks, at once or by resting."""

from __future__ import annotations

from genesys_journal.errors import Refused
from genesys_journal.games.genesys.model.levels import GREAT, SMALL, Level, ordinary
from genesys_journal.games.genesys.model.state import GenesysState
from genesys_journal.games.genesys.notation.clauses import read_track
from genesys_journal.games.genesys.notation.durations import WEEK, Duration, read_duration
from genesys_journal.games.genesys.rules import lookup
from genesys_journal.games.genesys.rules.declaring import GenesysTurn
from genesys_journal.games.genesys.rules.hits import ShieldMended
from genesys_journal.games.genesys.rules.marks import TrackEvent, clear_step
from genesys_journal.language import Message
from genesys_journal.model.events import Event
from genesys_journal.model.names import Part, fold
from genesys_journal.model.state import Owner
from genesys_journal.notation.command import Command
from genesys_journal.notation.keywords import Keyword
from genesys_journal.notation.reader import Reader

_RECOVERY_NAMES = ("recuperacao", "frequencia de recuperacao", "recovery")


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


def recovery_key(period: Level) -> str:
    return f"recovery {period.scale} {period.rank}"


class Recover(Command):
    verb = Keyword("recover", "recuperar")

    def __init__(self, line: Reader) -> None:
        self.track = read_track(line)
        self.count = 1 if line.at_end else line.number(least=1)

    def decide(self, turn: GenesysTurn) -> None:
        (part, track), span = lookup.track(turn, self.track), self.track.name.span
        lookup.check_alive(turn, part.owner, span)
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
                if part and sheet.tracks[part.id].marks:
                    turn.found.append(part)  # A public rest leaves a secret wound alone, and says so.
                    if turn.is_mine(part.id):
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


VERBS = (Recover, Rest)
