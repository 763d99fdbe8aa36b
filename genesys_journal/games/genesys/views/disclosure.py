"""The public lines that declare a secret thing as it now stands."""

from __future__ import annotations

from genesys_journal.games.genesys.model.agreement import form_of
from genesys_journal.games.genesys.model.levels import ScaleName, ordinary
from genesys_journal.games.genesys.model.sheet import ATTRIBUTES, Descriptor, Track
from genesys_journal.games.genesys.model.state import GenesysState
from genesys_journal.language import ENGLISH, Voice
from genesys_journal.model.names import Part, is_secret
from genesys_journal.model.state import Owner
from genesys_journal.notation.keywords import quote, reference


def disclose(state: GenesysState, owner: Owner, part: Part | None) -> list[str]:
    sheet = state.sheet(owner.handle)
    if part is None:
        return [f"{'death' if sheet.dead else 'defeat'} {quote(owner.name)}"] if sheet.defeated_at else []
    if track := sheet.tracks.get(part.id):
        source = track.source
        if not (source and is_secret(source.id) and source.owner == part.owner):
            return _track(state, part, track)
        part = source
    built_on_it = [track for track in sheet.tracks.values() if track.source == part]
    lines = [_descriptor(state, part, sheet.descriptors[part.id])]
    return lines + [line for track in built_on_it for line in _track(state, state.part(owner, track), track)]


def _voice(state: GenesysState) -> Voice:
    return Voice(state.contract.get("language", ENGLISH))


def _descriptor(state: GenesysState, part: Part, descriptor: Descriptor) -> str:
    owner, name = quote(part.owner.name), quote(descriptor.name)
    if descriptor.kind == "counter":
        return f"counter {owner}: {name} {descriptor.number}"
    if descriptor.nature == "experience":
        return f'experience {owner}: "{descriptor.name}" {descriptor.number}'
    if descriptor.kind == "predicate":
        nature = "" if descriptor.nature == "harm" else descriptor.nature
        return f'predicate {owner}: "{descriptor.name}" {descriptor.number} {nature}'.rstrip()
    if descriptor.mirror_of and not is_secret(descriptor.mirror_of.id):
        return f"mirror {_now(state, descriptor.mirror_of)} as {name}"
    level = _voice(state).text(state.sheet_level(part), form_of(descriptor.name, descriptor.form))
    if descriptor.kind == "attribute":
        return f"attribute {owner}: {descriptor.name} {level}"
    if descriptor.kind == "quale":
        return f"quale {owner} {ATTRIBUTES[descriptor.attribute].english}: {name} {level}"
    if descriptor.scale_class is not None:
        level += f" class {_voice(state).text(ScaleName(descriptor.scale_class))}"
    return f"{descriptor.kind} {owner}: {name} {level}"


def _track(state: GenesysState, part: Part, track: Track) -> list[str]:
    """What it shields or trains is left out while that is secret."""
    ref, options = reference(part), []
    for word, other in (("shields", track.shields), ("trains", None if track.trained_at else track.trains)):
        if other and not is_secret(other.id) and (state.track(other) or state.descriptor(other)):
            options.append(f"{word} {_now(state, other)}")
    if track.source is None:
        stages = ", ".join(f"{quote(stage.name)} {stage.steps}" for stage in track.stages)
        declaration = " ".join([f"track {ref} stages {stages}", *["any-order"] * track.any_order, *options])
        named = (f" {quote(track.stages[mark].name)}" if track.any_order else "" for mark in track.marks)
        return [declaration, *(f"mark {ref}{stage}" for stage in named)]
    options += [*[f"steps {track.steps}"] * (track.steps > 1), *["resource"] * track.resource]
    top, lines = state.sheet_level(track.source).rank, []
    for rank in sorted(set(track.marks)):
        mark = f"{'ruling ' * (rank > top)}mark {ref} {_voice(state).text(ordinary(rank))}"
        lines += [mark] * min(track.marks.count(rank), track.steps)
    return [" ".join([f"track {ref} from {_now(state, track.source)}", *options]), *lines]


def _now(state: GenesysState, part: Part) -> str:
    thing = state.descriptor(part) or state.sheet(part.owner).tracks[part.id]
    return reference(state.part(state.owners[part.owner.id], thing))
