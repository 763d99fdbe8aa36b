"""Marks on Tracks, and what a full process Track trains."""

from typing import ClassVar, Literal

from genesys_journal.core import Event, Message, Part, Refused, Span
from ..model import GenesysState, Track, ordinary
from .declaring import GenesysTurn, obstacle_to_raising, raise_descriptor

ClearingCause = Literal["unmark", "recovery", "rest", "lifted"]


class TrackEvent(Event):
    touches: ClassVar[tuple[str, ...]] = ("track",)
    track: Part


class StepEvent(TrackEvent):
    stage: int
    stage_name: str
    """Empty on a condition Track, whose Stages are levels."""

    def sentence(self) -> Message:
        return self._says(stage=self.stage_name or ordinary(self.stage))


class StepMarked(StepEvent):
    topic = "genesys.step_marked.v1"

    def apply(self, state: GenesysState) -> None:
        state.change(self.track, marks=(*state.track_at(self.track).marks, self.stage))


class StepCleared(StepEvent):
    topic = "genesys.step_cleared.v1"
    cause: ClearingCause

    def apply(self, state: GenesysState) -> None:
        track = state.track_at(self.track)
        marks = list(reversed(track.marks))
        marks.remove(self.stage)
        state.change(
            self.track, marks=tuple(reversed(marks)), rested=track.rested if marks else 0, broken=False
        )

    def sentence(self) -> Message:
        return self._says(self.cause, stage=self.stage_name or ordinary(self.stage))


class TrackCompleted(TrackEvent):
    topic = "genesys.track_completed.v1"

    def apply(self, state: GenesysState) -> None:
        state.change(self.track, trained_at=state.track_at(self.track).trained_at or state.entry)


class CompletionLifted(TrackEvent):
    """The test that completed it was judged again, and failed."""

    topic = "genesys.completion_lifted.v1"
    entry: str

    def apply(self, state: GenesysState) -> None:
        state.change(self.track, trained_at="")


def next_stage(turn: GenesysTurn, part: Part, span: Span | None = None) -> int:
    free = turn.state.free_stages(turn.state.track_at(part))
    if not free:
        raise Refused("genesys.refusal.track_is_full", span, track=part)
    return free[0]


def mark_step(turn: GenesysTurn, part: Part, stage: int) -> None:
    track = turn.state.track_at(part)
    turn.emit(StepMarked(track=part, stage=stage, stage_name=_stage_name(track, stage)))
    if track.source or turn.state.free_stages(turn.state.track_at(part)):
        return
    turn.emit(TrackCompleted(track=part))
    # Only once, or unmarking and marking again would be a way to rise for nothing.
    if track.trains and not track.trained_at and turn.state.descriptor(track.trains):
        if obstacle := obstacle_to_raising(turn.state, track.trains):
            turn.notices.append(obstacle.message)
        else:
            raise_descriptor(turn, track.trains)


def clear_step(turn: GenesysTurn, part: Part, stage: int, cause: ClearingCause) -> None:
    name = _stage_name(turn.state.track_at(part), stage)
    turn.emit(StepCleared(track=part, stage=stage, stage_name=name, cause=cause))


def _stage_name(track: Track, stage: int) -> str:
    return "" if track.source else track.stages[stage].name
