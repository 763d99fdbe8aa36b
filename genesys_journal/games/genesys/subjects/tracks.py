"""Declaring Tracks, and marking them by hand."""

from collections import Counter
from dataclasses import replace
from typing import Any

from genesys_journal.core import Message, Refused
from genesys_journal.core.names import Keyword, Name, Named, Part, exactly, simple
from genesys_journal.games import Command
from genesys_journal.notation import FROM, Reader, Ref
from ..model import ADJECTIVES, VITALITY, GenesysState, Stage, Track, ordinary
from ..rules import DESCRIPTOR, GenesysTurn, TrackMention, lookup, obstacle_to_raising, read_track
from ..rules.hits import TrackEvent, clear_step, mark_step, next_stage

STAGES = Keyword("stages", "etapas")
STEPS = Keyword("steps", "passos")
SHIELDS = Keyword("shields", "protege")
RESOURCE = Keyword("resource", "recurso")
ANY_ORDER = Keyword("any-order", "livre")
TRAINS = Keyword("trains", "treina")
MOST_STEPS = 100


class TrackDeclared(TrackEvent):
    """A Track that is declared again keeps its marks."""

    def _write(self, state: GenesysState, **shape: Any) -> None:
        owner = self.track.owner
        track = replace(state.track(self.track) or Track(self.track.id, self.track.name), **shape)
        state.put(owner, replace(track, wearers=state.wearers(owner, track), veiled=None))


class ConditionTrackDeclared(TrackDeclared):
    topic = "genesys.condition_track_declared.v1"
    touches = ("track", "shields")
    source: Part
    steps: int
    shields: Part | None
    resource: bool

    def apply(self, state: GenesysState) -> None:
        self._write(state, source=self.source, steps=self.steps, shields=self.shields, resource=self.resource)

    def sentence(self) -> Message:
        shields = self.shields and Message("genesys.event.owned", part=self.shields)
        return self._says(steps=self.steps if self.steps > 1 else 0, shields=shields)


class ProcessTrackDeclared(TrackDeclared):
    topic = "genesys.process_track_declared.v1"
    stages: tuple[Stage, ...]
    any_order: bool
    trains: Part | None

    def apply(self, state: GenesysState) -> None:
        self._write(state, stages=self.stages, any_order=self.any_order, trains=self.trains)

    def sentence(self) -> Message:
        return self._says(stages=[f"{stage.name} {stage.steps}" for stage in self.stages])


class DeclareTrack(Command):
    verb = Keyword("track", "trilha")
    asks = (
        "<who:owner> . <name> (from <base:/descriptor> [~steps <steps:number>] [~shields "
        "<shielded:.track>] [~resource] | stages (<stage:name> <steps:number>),… [~any-order] [~trains "
        "<trained:/descriptor>])"
    )

    def __init__(self, line: Reader) -> None:
        self.track = line.ref("new_name")
        self.source = line.ref(DESCRIPTOR) if line.require(FROM, STAGES) is FROM else None
        self.stages = [] if self.source else line.listed(lambda: self._read_stage(line))
        self.steps = 1
        self.shields: TrackMention | None = None
        self.trains: Ref | None = None
        self.options: list[Keyword] = []
        possible = (STEPS, SHIELDS, RESOURCE) if self.source else (ANY_ORDER, TRAINS)
        while option := line.accept(*(keyword for keyword in possible if keyword not in self.options)):
            self.options.append(option)
            if option is STEPS:
                self.steps = line.number(1, MOST_STEPS)
            elif option is SHIELDS:
                self.shields = read_track(line)
            elif option is TRAINS:
                self.trains = line.ref(DESCRIPTOR)

    @staticmethod
    def _read_stage(line: Reader) -> tuple[Name, int]:
        name = line.name("new_name")
        while line.peek().kind == "word" and not line.word().lstrip("+-").isdecimal():
            name = line.lengthened(name)
        return name, line.number(1, MOST_STEPS)

    def decide(self, turn: GenesysTurn) -> None:
        owner, name = turn.owner(self.track.owner), self.track.name
        tracks = turn.state.tracks(owner.handle)
        old = exactly(name.text, tracks, aliases=simple(name.text) in VITALITY.spellings, secret=turn.secret)
        part = turn.state.part(owner, old) if old else Part(owner.handle, turn.new_id(), name.text)
        if old and bool(old.source) != bool(self.source):
            raise Refused("genesys.refusal.other_kind", name.span, part=part)
        turn.emit(self._condition(turn, part, self.source) if self.source else self._process(turn, part, old))

    def _condition(self, turn: GenesysTurn, part: Part, typed_source: Ref) -> ConditionTrackDeclared:
        source = lookup.ladder(turn, typed_source)
        shields = behind = lookup.condition_track(turn, self.shields) if self.shields else None
        while behind and behind != part:
            behind = found.shields if (found := turn.state.track(behind)) else None
        if behind and self.shields:
            raise Refused("genesys.refusal.shields_itself", self.shields.name.span, track=part)
        resource = RESOURCE in self.options
        return ConditionTrackDeclared(
            track=part, source=source, steps=self.steps, shields=shields, resource=resource
        )

    def _process(self, turn: GenesysTurn, part: Part, old: Track | None) -> ProcessTrackDeclared:
        for index, (name, _) in enumerate(self.stages):
            if any(simple(name.text) == simple(earlier.text) for earlier, _ in self.stages[:index]):
                raise Refused("refusal.named_twice", name.span, name=name.text)
        stages = tuple(Stage(name.text, steps) for name, steps in self.stages)
        marked = Counter(old.marks if old else ())
        if any(stage >= len(stages) or count > stages[stage].steps for stage, count in marked.items()):
            raise Refused("genesys.refusal.marks_do_not_fit", self.track.span, track=part)
        trains = None
        if self.trains:
            trains = lookup.descriptor(turn, self.trains)[0]
            if obstacle := obstacle_to_raising(turn.state, trains, self.trains.span):
                raise obstacle
        any_order = ANY_ORDER in self.options
        return ProcessTrackDeclared(track=part, stages=stages, any_order=any_order, trains=trains)


class _ByHand(Command):
    asks = "<track:.track> [<stage:/stage>]"

    def __init__(self, line: Reader) -> None:
        self.track = read_track(line)
        self.stage = None if line.at_end else line.name("genesys.stage", line.subject)
        while self.stage and line.peek().kind == "word":
            self.stage = Name(f"{self.stage.text} {line.advance().text}", line.since(self.stage.span))

    @staticmethod
    def _stage_named(turn: GenesysTurn, name: Name, part: Part, track: Track) -> int:
        if track.source is None:
            stages = [Named(str(index), stage.name) for index, stage in enumerate(track.stages)]
            return int(turn.find(name, stages, Message("genesys.notation.kind.stage", track=part)).id)
        if simple(name.text) not in ADJECTIVES:
            raise Refused("genesys.refusal.stage_is_a_level", name.span, track=part, typed=name.text)
        return ADJECTIVES[simple(name.text)][0]


class Mark(_ByHand):
    verb = Keyword("mark", "marcar")

    def decide(self, turn: GenesysTurn) -> None:
        part, track = lookup.track(turn, self.track)
        if self.stage is None:
            mark_step(turn, part, next_stage(turn, part, self.track.name.span))
            return
        stage, span = self._stage_named(turn, self.stage, part, track), self.stage.span
        shown = track.stage_name(stage) or ordinary(stage)
        if not track.has_room(stage):
            raise Refused("genesys.refusal.stage_is_full", span, track=part, stage=shown)
        if stage >= (count := turn.state.stage_count(track)):
            turn.soft("genesys.refusal.beyond_stages", span, track=part, stage=shown, top=ordinary(count - 1))
        if not (track.source or track.any_order) and stage != (due := next_stage(turn, part)):
            raise Refused("genesys.refusal.stage_out_of_order", span, track=part, due=track.stages[due].name)
        mark_step(turn, part, stage)


class Unmark(_ByHand):
    verb = Keyword("unmark", "desmarcar")

    def decide(self, turn: GenesysTurn) -> None:
        part, track = lookup.track(turn, self.track)
        if not track.marks:
            raise Refused("genesys.refusal.no_marks", self.track.name.span, track=part)
        stage = self._stage_named(turn, self.stage, part, track) if self.stage else track.marks[-1]
        if self.stage and stage not in track.marks:
            typed, span = self.stage
            raise Refused("genesys.refusal.stage_is_clear", span, track=part, stage=typed)
        clear_step(turn, part, stage, "unmark")
