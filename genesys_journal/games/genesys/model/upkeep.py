"""What follows from a change to a sheet, and so needs no event of its own.

An Attribute follows its Qualia, and Vitalidade the Contrato. What rested on a thing goes with it. Were these
events, every declaration would depend on the ones before it, and none could be undone alone.
"""

from __future__ import annotations

from collections.abc import Mapping, MutableMapping
from dataclasses import fields, is_dataclass, replace
from functools import cache
from typing import TYPE_CHECKING, Any

from genesys_journal.core import Handle, Part, exactly, is_secret, simple

from .sheet import ATTRIBUTES, HIDDEN, VITALITY, Descriptor, Sheet, Track

if TYPE_CHECKING:
    from genesys_journal.core import Owner

    from .state import GenesysState


@cache
def attribute_of(which: str, *, secret: bool) -> Descriptor:
    word = ATTRIBUTES[which]
    attribute_id = f"{'s' if secret else ''}@{which}"
    return Descriptor(attribute_id, word.portuguese, "attribute", (word.english,), form="m", attribute=which)


def derive(state: GenesysState, owner: Handle) -> None:
    vitality, in_secret = simple(state.contract.get("vitality", "")), is_secret(state.entry)
    for descriptor in state.sheet(owner).descriptors.values():
        if descriptor.kind != "quale" and simple(descriptor.name) != vitality:
            continue
        secret = is_secret(descriptor.id)
        if in_secret and not secret:
            continue  # The players' state never sees this entry, so nothing public may follow from it.
        if descriptor.kind == "quale":
            attribute = attribute_of(descriptor.attribute, secret=secret)
            if state.sheet(owner).descriptors.get(attribute.id) != attribute:
                state.put(owner, attribute)
        if descriptor.on_ladder and simple(descriptor.name) == vitality:
            visible = [
                track for track in state.sheet(owner).tracks.values() if secret or not is_secret(track.id)
            ]
            track_id = f"{descriptor.id}@vitality"
            has_one = any(simple(t.name) in VITALITY.spellings or t.id == track_id for t in visible)
            if state.owners[owner.id].is_character and not has_one:
                source = Part(owner, descriptor.id, descriptor.name)
                state.put(
                    owner, Track(track_id, VITALITY.portuguese, (VITALITY.english, source.name), source)
                )


def resting_on(state: GenesysState, part: Part) -> list[Part]:
    """The mirrors and the declared Tracks that are built on a descriptor."""
    owner = state.owners[part.owner.id]
    mirrors = [
        state.part(owner, d) for d in state.sheet(part.owner).descriptors.values() if d.mirror_of == part
    ]
    tracks = state.tracks_on_sheets("leaning", and_of=owner.id)
    return mirrors + [state.part(o, t) for o, t in tracks if t.source == part and "@" not in t.id]


def strike(state: GenesysState, part: Part) -> None:
    sheet = state.sheet(part.owner)
    descriptors = {key: descriptor for key, descriptor in sheet.descriptors.items() if key != part.id}
    tracks = {key: track for key, track in sheet.tracks.items() if key != part.id}
    state.sheets[part.owner.id] = replace(sheet, descriptors=descriptors, tracks=tracks)
    drop_baseless(state, part.owner)


def drop_baseless(state: GenesysState, owner: Handle) -> None:
    for descriptor in state.sheet(owner).descriptors.values():
        part = Part(owner, descriptor.id, descriptor.name)
        is_median = descriptor.kind == "attribute" and descriptor.level is None
        if (is_median and not state.qualia(part)) or (
            descriptor.mirror_of and _is_gone(state, descriptor.mirror_of)
        ):
            strike(state, part)
            return


def prune(state: GenesysState) -> None:
    """Drops whatever refers to a part that is gone."""
    for owner, track in state.tracks_on_sheets("leaning"):
        if _is_gone(state, track.source):
            strike(state, state.part(owner, track))
    _keep(state.harms, {k for k, h in state.harms.items() if not _is_gone(state, h.target, h.predicate)})
    _keep(state.uses, {k for k, u in state.uses.items() if not _is_gone(state, u.target, u.shift.source)})
    _keep(state.hits, {k for k, hit in state.hits.items() if not _is_gone(state, hit.track)})
    _keep(state.actions, {k for k, action in state.actions.items() if action.owner.id in state.owners})
    for rolls in (state.attacks, state.failures):
        _keep(rolls, {k for k, roll in rolls.items() if not (roll.blow and _is_gone(state, roll.blow.track))})


def unveil(state: GenesysState, public: Owner, secret: Owner | None) -> None:
    """Leaves one sheet, on which each revealed part has given way to its public twin."""
    sheet, hidden = state.sheet(public.handle), state.sheets.pop(secret.id, Sheet()) if secret else Sheet()
    descriptors, tracks = hidden.descriptors | sheet.descriptors, hidden.tracks | sheet.tracks
    owners = {secret.id: public.id} if secret else {}
    twins = _twins(descriptors, state.entry) | _twins(tracks, state.entry)
    for attribute in ATTRIBUTES:
        if {f"s@{attribute}", f"@{attribute}"} <= descriptors.keys():
            twins[f"s@{attribute}"] = f"@{attribute}"
    for old, new in twins.items():
        if old in tracks:
            link = state.link_of((secret or public).handle, tracks[old])
            tracks[new] = replace(tracks[new], veiled=link)
        elif not descriptors[new].mirror_of:
            descriptors[new] = replace(descriptors[new], veiled=descriptors[old].mirror_of)
    # An Attribute stays for as long as it has secret Qualia.
    qualia = (it for key, it in descriptors.items() if it.kind == "quale" and key not in twins)
    gone = twins.keys() - {f"s@{quale.attribute}" for quale in qualia if is_secret(quale.id)}
    state.sheets[public.id] = replace(
        sheet,
        descriptors={key: descriptor for key, descriptor in descriptors.items() if key not in gone},
        tracks={key: track for key, track in tracks.items() if key not in gone},
    )
    linked = {public.id, *state.sheets.keys_labelled("secret")}
    for owner_id in linked:
        state.sheets[owner_id] = _repointed(state.sheets[owner_id], owners, twins, public.id)
    for track in state.sheet(public.handle).tracks.values():
        if track.veiled and not is_secret(track.veiled.id):
            state.put(public.handle, replace(track, veiled=None))
    for harm in state.harms.values():
        concerned = {harm.bearer.id, harm.target.owner.id, harm.predicate and harm.predicate.owner.id}
        if concerned & {public.id, *owners}:
            state.harms[harm.id] = _repointed(harm, owners, twins, public.id)
    state.uses, state.causes = _repointed((state.uses, state.causes), owners, twins, public.id)
    for twin in twins.values():
        _hand_over_weights(state, Part(public.handle, twin, ""))
    for name in ("attacks", "hits", "failures", "actions", "picks"):
        moved: dict[str, Any] = _repointed(getattr(state, name), owners, {}, public.id)
        renamed = {"/".join(owners.get(word, word) for word in key.split("/")): v for key, v in moved.items()}
        setattr(state, name, renamed)
    drop_baseless(state, public.handle)
    prune(state)


def _hand_over_weights(state: GenesysState, part: Part) -> None:
    """The public lines have said again each secret harm and use on it. Their secret sources are noted."""
    harms = [(it.id, it.predicate, it.in_force and state.weight_of(it)) for it in state.harms_on(part)]
    uses = [(key, it.shift.source, it.shift.amount) for key, it in state.uses.items() if it.target == part]
    stand_ins = {key for key in state.hidden_weights(part) if not is_secret(key)}
    for kept, weights in ((state.harms, harms), (state.uses, uses)):
        hidden = {key: size for key, _, size in weights if key in stand_ins}
        for key, source, size in weights:
            if is_secret(key):
                del kept[key]
                twins = (it for it in hidden if hidden[it] == size and it not in state.causes)
                if source and is_secret(source.id) and (twin := next(twins, None)):
                    state.causes[twin] = source


def _twins(things: Mapping[str, Descriptor | Track], entry: str) -> dict[str, str]:
    new = [thing for thing in things.values() if thing.id.startswith(f"{entry}.")]
    found = {key: exactly(thing.name, new, aliases=False) for key, thing in things.items() if is_secret(key)}
    return {key: twin.id for key, twin in found.items() if twin}


def _repointed(value: Any, owners: Mapping[str, str], parts: Mapping[str, str], home: str) -> Any:
    if isinstance(value, Handle):
        return replace(value, id=owners.get(value.id, value.id))
    if isinstance(value, Part):
        owner = _repointed(value.owner, owners, parts, home)
        return replace(value, owner=owner, id=parts.get(value.id, value.id) if owner.id == home else value.id)
    if isinstance(value, dict):
        return {key: _repointed(item, owners, parts, home) for key, item in value.items()}
    if isinstance(value, tuple):
        return tuple(_repointed(item, owners, parts, home) for item in value)
    if is_dataclass(value) and not isinstance(value, type):
        return replace(
            value, **{f.name: _repointed(getattr(value, f.name), owners, parts, home) for f in fields(value)}
        )
    return value


def _is_gone(state: GenesysState, *parts: Part | None) -> bool:
    named = (part for part in parts if part and part.id != HIDDEN)
    return any(not (state.descriptor(part) or state.track(part)) for part in named)


def _keep(things: MutableMapping[str, Any], keys: set[str]) -> None:
    for key in things.keys() - keys:
        del things[key]
