"""A sheet, row by row."""

from collections.abc import Iterator, Mapping

from genesys_journal import Message, Part
from genesys_journal.core import ENGLISH, Json, Owner, is_secret, maker_of
from genesys_journal.games.genesys.model import GenesysState, Rated, Shift, of_whom
from genesys_journal.games.genesys.model.levels import LEGENDARY, ScaleName, adjective, level_data, ordinary
from genesys_journal.games.genesys.model.sheet import ATTRIBUTES, Descriptor, Harm, Track, attribute_of
from genesys_journal_projections.common import Boxes, Reading

_SECTIONS = {
    "condition": "condition",
    "attribute": "attributes",
    "quale": "attributes",
    "minutia": "minutiae",
    "skill": "skills",
    "predicate": "predicates",
    "experience": "experience",
    "counter": "counters",
    "track": "tracks",
    "harm": "consequences",
}
"""The heading for each kind of row, or nature of Predicate, in the order of the sheet."""
_ORDER = [f"genesys.sheet.{section}" for section in _SECTIONS.values()]


def readings(state: GenesysState, owner: Owner) -> list[Reading]:
    sheet = state.sheet(owner.handle)
    rows = [_fate(state, owner)] if sheet.defeated_at else []
    attributes, descriptors = ["", *ATTRIBUTES], state.descriptors_by_part(owner.handle)
    descriptors.sort(key=lambda pair: (attributes.index(pair[1].attribute), pair[1].kind == "quale"))
    for part, descriptor in descriptors:
        row = _levelled if descriptor.on_ladder else _numbered
        rows.append(row(state, part, descriptor))
    rows += [_track(state, state.part(owner, track), track) for track in sheet.tracks.values()]
    return sorted(rows, key=lambda row: _ORDER.index(row.section))


class Glances(Mapping[str, list[Reading]]):
    """Rows are made as they are asked for: thousands have been defeated, and few are shown."""

    def __init__(self, state: GenesysState) -> None:
        self._state = state
        labelled = state.sheets.keys_labelled
        # Only a condition Track can have all its marks beyond its Stages.
        unseen = {key for key in labelled("wounded") if not self._marked_tracks(key)}
        marked = (key for key in labelled("marked") if key not in unseen)
        self._owners = dict.fromkeys((*labelled("defeated"), *marked))

    def __getitem__(self, key: str) -> list[Reading]:
        if key not in self._owners:
            raise KeyError(key)
        state, owner = self._state, self._state.owners[key]
        rows = [_fate(state, owner)] if state.sheets[key].defeated_at else []
        return rows + [_track(state, state.part(owner, track), track) for track in self._marked_tracks(key)]

    def __iter__(self) -> Iterator[str]:
        return iter(self._owners)

    def __len__(self) -> int:
        return len(self._owners)

    def _marked_tracks(self, key: str) -> list[Track]:
        tracks = self._state.sheets[key].tracks.values()
        return [it for it in tracks if it.marks and min(it.marks) < self._state.stage_count(it)]


def in_force(state: GenesysState) -> list[Message]:
    uses, told = state.uses_in_force(), []
    for target in dict.fromkeys(use.target for use in uses if state.descriptor(use.target)):
        shifts = [told_shift(use.shift, target) for use in uses if use.target == target]
        told.append(_says("in_force", target=target, level=Rated(state.level(target), target), shifts=shifts))
    return told


def _says(key: str, **params: object) -> Message:
    return Message(f"genesys.sheet.{key}", **params)


def _fate(state: GenesysState, owner: Owner) -> Reading:
    fate = "dead" if state.sheet(owner.handle).dead else "defeated" if owner.is_character else "broken"
    return Reading(_ORDER[0], None, _says(fate), data={"kind": "condition", "condition": fate})


def _section(descriptor: Descriptor) -> str:
    return f"genesys.sheet.{_SECTIONS.get(descriptor.nature) or _SECTIONS[descriptor.kind]}"


def _levelled(state: GenesysState, part: Part, descriptor: Descriptor) -> Reading:
    working, notes = state.working(part), []
    direct = [harm for harm in state.harms_on(part) if harm.predicate is None]
    if working.shifts or direct:
        notes.append(_says("declared", level=Rated(state.declared_level(part), part)))
    notes += [_says("lowered", levels=-harm.levels, permanent=harm.permanent) for harm in direct]
    notes += [told_shift(shift, part) for shift in working.shifts]
    if descriptor.mirror_of:
        notes.append(_says("mirror", of=descriptor.mirror_of))
    if descriptor.scale_class is not None:
        notes.append(_says("class", name=ScaleName(descriptor.scale_class)))
    data = {"kind": descriptor.kind, **level_data(working.level), "sheet": level_data(working.sheet)}
    under = None
    if descriptor.kind == "quale":
        under = attribute_of(descriptor.attribute, secret=is_secret(part.id)).id
    value = Rated(working.level, part)
    meter = working.level.rank + 1, LEGENDARY + 1
    return Reading(_section(descriptor), part, value, tuple(notes), under, data, meter=meter)


def told_shift(shift: Shift, target: Part, key: str = "genesys.sheet.shift") -> Message:
    level = Rated(shift.source_level, shift.source) if shift.source_level and not shift.amount else None
    source, entry = of_whom(shift.source, target.owner), maker_of(shift.id)
    return Message(key, source=source, amount=shift.amount, level=level, entry=entry)


def _numbered(state: GenesysState, part: Part, descriptor: Descriptor) -> Reading:
    if descriptor.kind == "counter":
        count = descriptor.number
        return Reading(_section(descriptor), part, count, data={"kind": "counter", "count": count})
    notes = [_weight(harm) for harm in state.harms.involving(part) if harm.predicate == part]
    if descriptor.nature not in ("", "experience", "harm"):
        notes.append(_says(f"nature.{descriptor.nature}"))
    if descriptor.number == 0:
        notes.append(_says("struck_out"))
    data: Json = {"kind": "predicate", "relevance": descriptor.number, "type": descriptor.nature or None}
    return Reading(_section(descriptor), part, f"|{descriptor.number}|", tuple(notes), data=data)


def _weight(harm: Harm) -> Message:
    target = of_whom(harm.target, harm.bearer)
    return _says("weighs" if harm.in_force else "released", target=target, permanent=harm.permanent)


def _track(state: GenesysState, part: Part, track: Track) -> Reading:
    count, notes = state.stage_count(track), []
    if track.source:
        stages: list[tuple[object, int]] = [(ordinary(rank), track.steps) for rank in range(count)]
        notes.append(_says("up_to", level=state.level(track.source)))
        if marked := [ordinary(rank) for rank in sorted(track.marks) if rank < count]:
            notes.append(_says("marked", stages=marked))
        if beyond := [ordinary(rank) for rank in sorted(track.marks) if rank >= count]:
            notes.append(_says("marked_beyond", stages=beyond))
        marks = [adjective(rank, ENGLISH) for rank in sorted(track.marks)]
    else:
        stages = [(stage.name, stage.steps) for stage in track.stages]
        notes.append(_says("stages", stages=[stage.name for stage in track.stages]))
        marks = [track.stages[index].name for index in sorted(track.marks)]
    for key, other in (("shields", state.shielded(part.owner, track)), ("trains", track.trains)):
        if other and state.has(other):
            notes.append(_says(key, what=of_whom(other, part.owner)))
    notes += [_says(key) for key, holds in (("resource", track.resource), ("broken", track.broken)) if holds]
    kind = "condition_track" if track.source else "process_track"
    data: Json = {"kind": kind, "stages": count, "marks": marks}
    boxes = Boxes(tuple((*stage, track.marks.count(index)) for index, stage in enumerate(stages)))
    return Reading("genesys.sheet.tracks", part, boxes, tuple(notes), data=data, is_vital=bool(track.source))
