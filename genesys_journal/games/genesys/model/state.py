"""A GeneSys game at one moment, which keeps itself in step as its sheets change.

An Attribute follows its Qualia, and Vitalidade the Contrato. What rested on a thing goes with it. Were these
events, every declaration would depend on the ones before it, and none could be undone alone.
"""

from collections.abc import Callable, Mapping, MutableMapping
from dataclasses import dataclass, fields, is_dataclass, replace
from typing import Any

from genesys_journal.core import Owner, Refused, T
from genesys_journal.core.names import Handle, Name, Part, exactly, is_secret, simple
from .data import GenesysData
from .sheet import ATTRIBUTES, HIDDEN, VITALITY, Descriptor, Sheet, Track, attribute_named, attribute_of


@dataclass
class GenesysState(GenesysData):
    def check_changeable(self, part: Part, new_name: Name | None) -> None:
        descriptor = self.descriptor(part)
        if descriptor and descriptor.kind == "attribute" and (new_name or descriptor.level is None):
            raise Refused("genesys.refusal.attribute_is_fixed", part=part)
        if descriptor and new_name and attribute_named(new_name.text):
            raise Refused("genesys.refusal.attribute_name", new_name.span, name=new_name.text)
        if new_name is None and (resting := self._resting_on(part)):
            raise Refused("genesys.refusal.built_on", part=part, resting=resting)

    def rename_part(self, part: Part, name: str) -> None:
        super().rename_part(part, name)
        thing = self.thing_at(part)
        self.put(part.owner, thing.renamed(name))
        if isinstance(thing, Descriptor):
            self.derive(part.owner)

    def remove_part(self, part: Part) -> None:
        self._erase(part)
        self.prune()

    def remove_owner(self, owner: Handle) -> None:
        super().remove_owner(owner)
        self.sheets.pop(owner.id, None)
        self.prune()

    def set_contract(self, key: str, value: str) -> None:
        super().set_contract(key, value)
        if key == "vitality":
            for owner in self.owners.values():
                self.derive(owner.handle)

    def end_scene(self) -> None:
        super().end_scene()
        self.scenes_ended += 1
        for passing in (self.uses, self.picks, self.attacks, self.hits, self.failures, self.actions):
            passing.clear()

    def derive(self, owner: Handle) -> None:
        """Adds the Attributes and the Vitalidade that follow from a sheet."""
        vitality, in_secret = simple(self.contract.get("vitality", "")), is_secret(self.entry)
        for descriptor in self.descriptors(owner):
            if descriptor.kind != "quale" and simple(descriptor.name) != vitality:
                continue
            secret = is_secret(descriptor.id)
            if in_secret and not secret:
                continue  # The players' state never sees this entry, so nothing public may follow from it.
            if descriptor.kind == "quale":
                attribute = attribute_of(descriptor.attribute, secret=secret)
                if self.sheet(owner).descriptors.get(attribute.id) != attribute:
                    self.put(owner, attribute)
            if descriptor.on_ladder and simple(descriptor.name) == vitality:
                visible = [track for track in self.tracks(owner) if secret or not is_secret(track.id)]
                track_id = f"{descriptor.id}@vitality"
                has_one = any(simple(t.name) in VITALITY.spellings or t.id == track_id for t in visible)
                if self.owners[owner.id].is_character and not has_one:
                    source = Part(owner, descriptor.id, descriptor.name)
                    aliases = (VITALITY.english, source.name)
                    self.put(owner, Track(track_id, VITALITY.portuguese, source, aliases=aliases))

    def _resting_on(self, part: Part) -> list[Part]:
        """The mirrors and the declared Tracks that are built on a descriptor."""
        owner = self.owners[part.owner.id]
        mirrors = [mirror for mirror, it in self.descriptors_by_part(owner.handle) if it.mirror_of == part]
        tracks = self.tracks_on_sheets("leaning", and_of=owner.id)
        return mirrors + [self.part(o, t) for o, t in tracks if t.source == part and "@" not in t.id]

    def _erase(self, part: Part) -> None:
        sheet = self.sheet(part.owner)
        descriptors = {key: descriptor for key, descriptor in sheet.descriptors.items() if key != part.id}
        tracks = {key: track for key, track in sheet.tracks.items() if key != part.id}
        self.change_sheet(part.owner, descriptors=descriptors, tracks=tracks)
        self.drop_baseless(part.owner)

    def drop_baseless(self, owner: Handle) -> None:
        """Drops Attributes without Qualia, and mirrors without an original."""
        for part, descriptor in self.descriptors_by_part(owner):
            is_median = descriptor.kind == "attribute" and descriptor.level is None
            if (is_median and not self.qualia(part)) or self._is_gone(descriptor.mirror_of):
                self._erase(part)
                return

    def prune(self) -> None:
        """Drops whatever refers to a part that is gone."""
        for owner, track in self.tracks_on_sheets("leaning"):
            if self._is_gone(track.source):
                self._erase(self.part(owner, track))
        _drop(self.harms, lambda harm: self._is_gone(harm.target, harm.predicate))
        _drop(self.uses, lambda use: self._is_gone(use.target, use.shift.source))
        _drop(self.hits, lambda hit: self._is_gone(hit.track))
        _drop(self.actions, lambda action: action.owner.id not in self.owners)
        for rolls in (self.attacks, self.failures):
            _drop(rolls, lambda roll: roll.blow and self._is_gone(roll.blow.track))

    def _is_gone(self, *parts: Part | None) -> bool:
        return any(part and part.id != HIDDEN and not self.has(part) for part in parts)

    def merge_revealed(self, public: Owner, secret: Owner | None) -> None:
        """Leaves one sheet, on which each revealed part has given way to its public twin."""
        sheet = self.sheet(public.handle)
        hidden = self.sheets.pop(secret.id, Sheet()) if secret else Sheet()
        descriptors, tracks = hidden.descriptors | sheet.descriptors, hidden.tracks | sheet.tracks
        owners = {secret.id: public.id} if secret else {}
        twins = _twins(descriptors, self.entry) | _twins(tracks, self.entry)
        for attribute in ATTRIBUTES:
            if {f"s@{attribute}", f"@{attribute}"} <= descriptors.keys():
                twins[f"s@{attribute}"] = f"@{attribute}"
        for old, new in twins.items():
            if old in tracks:
                link = self.link_of((secret or public).handle, tracks[old])
                tracks[new] = replace(tracks[new], veiled=link)
            elif not descriptors[new].mirror_of:
                descriptors[new] = replace(descriptors[new], veiled=descriptors[old].mirror_of)
        # An Attribute stays for as long as it has secret Qualia.
        qualia = (it for key, it in descriptors.items() if it.kind == "quale" and key not in twins)
        gone = twins.keys() - {f"s@{quale.attribute}" for quale in qualia if is_secret(quale.id)}
        self.sheets[public.id] = replace(
            sheet,
            descriptors={key: descriptor for key, descriptor in descriptors.items() if key not in gone},
            tracks={key: track for key, track in tracks.items() if key not in gone},
        )
        for owner_id in {public.id, *self.sheets.keys_labelled("secret")}:
            self.sheets[owner_id] = _repointed(self.sheets[owner_id], owners, twins, public.id)
        for track in self.tracks(public.handle):
            if track.veiled and not is_secret(track.veiled.id):
                self.put(public.handle, replace(track, veiled=None))
        for harm in self.harms.values():
            concerned = {harm.bearer.id, harm.target.owner.id, harm.predicate and harm.predicate.owner.id}
            if concerned & {public.id, *owners}:
                self.harms[harm.id] = _repointed(harm, owners, twins, public.id)
        self.uses, self.causes = _repointed((self.uses, self.causes), owners, twins, public.id)
        for twin in twins.values():
            self._hand_over_weights(Part(public.handle, twin, ""))
        for name in ("attacks", "hits", "failures", "actions", "picks"):
            moved: dict[str, Any] = _repointed(getattr(self, name), owners, {}, public.id)
            keys = ("/".join(owners.get(word, word) for word in key.split("/")) for key in moved)
            setattr(self, name, dict(zip(keys, moved.values(), strict=True)))
        self.drop_baseless(public.handle)
        self.prune()

    def _hand_over_weights(self, part: Part) -> None:
        """Drops the secret harms and uses on a revealed part, and notes the source of each public copy."""
        harms = [(it.id, it.predicate, it.in_force and self.weight_of(it)) for it in self.harms_on(part)]
        uses = [(key, it.shift.source, it.shift.amount) for key, it in self.uses.items() if it.target == part]
        stand_ins = {key for key in self.hidden_weights(part) if not is_secret(key)}
        for kept, weights in ((self.harms, harms), (self.uses, uses)):
            hidden = {key: size for key, _, size in weights if key in stand_ins}
            for key, source, size in weights:
                if is_secret(key):
                    del kept[key]
                    twins = (it for it in hidden if hidden[it] == size and it not in self.causes)
                    if source and is_secret(source.id) and (twin := next(twins, None)):
                        self.causes[twin] = source


def _twins(things: Mapping[str, Descriptor | Track], entry: str) -> dict[str, str]:
    """For each secret thing, the id of the public one of its name that this entry declared."""
    new = [thing for thing in things.values() if thing.id.startswith(f"{entry}.")]
    found = {key: exactly(thing.name, new, aliases=False) for key, thing in things.items() if is_secret(key)}
    return {key: twin.id for key, twin in found.items() if twin}


def _repointed(value: Any, owners: Mapping[str, str], parts: Mapping[str, str], home: str) -> Any:
    """A deep copy with new ids for these owners, and these parts of `home`."""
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
        changes = {it.name: _repointed(getattr(value, it.name), owners, parts, home) for it in fields(value)}
        return replace(value, **changes)
    return value


def _drop(things: MutableMapping[str, T], is_gone: Callable[[T], object]) -> None:
    for key in [key for key, thing in things.items() if is_gone(thing)]:
        del things[key]
