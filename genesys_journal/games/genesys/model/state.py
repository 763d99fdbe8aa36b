"""A GeneSys game at one moment, and the levels that are derived from it."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from typing import Any, ClassVar, Self

from genesys_journal.errors import Refused
from genesys_journal.games.genesys.model import upkeep
from genesys_journal.games.genesys.model.levels import Level
from genesys_journal.games.genesys.model.scene import Action, Creations, Hit, Roll, Use
from genesys_journal.games.genesys.model.sheet import (
    ATTRIBUTES,
    VITALITY,
    Descriptor,
    Harm,
    Harms,
    Sheet,
    Sheets,
    Track,
)
from genesys_journal.games.genesys.model.shifts import Shift, Working
from genesys_journal.language import Voice
from genesys_journal.model.names import Handle, Named, Part, fold, is_secret
from genesys_journal.model.state import Owner, State
from genesys_journal.notation.reader import Name

_BLANK = Sheet()


@dataclass
class GenesysState(State):
    game_name: ClassVar[str] = "genesys"

    sheets: Sheets = field(default_factory=Sheets)
    harms: Harms = field(default_factory=Harms)
    creations: Creations = field(default_factory=Creations)
    scenes_ended: int = 0
    latest_compulsion: str = ""
    rolls: dict[str, Roll] = field(default_factory=dict)
    """The latest of each series, the more recent one last."""

    # The rest ends with the scene.
    uses: dict[str, Use] = field(default_factory=dict)
    picks: dict[str, Level] = field(default_factory=dict)
    attacks: dict[str, Roll] = field(default_factory=dict)
    """Those that await an answer, by entry."""
    hits: dict[str, Hit] = field(default_factory=dict)
    """Each owner's latest, by `slot`, like the next two."""
    failures: dict[str, Roll] = field(default_factory=dict)
    """A failed test is here only until a hit comes after it."""
    actions: dict[str, Action] = field(default_factory=dict)

    @property
    def series(self) -> str:
        return "secret" if is_secret(self.entry) else "public"

    def slot(self, owner: Handle) -> str:
        """A key under which what befalls an owner in secret never displaces what befell it in public."""
        return f"{self.series}/{owner.id}"

    def actor(self, owner: Handle) -> Handle:
        """What a held Element does or suffers is its holder's."""
        character = self.character_of(owner)
        return character.handle if character else owner

    def sheet(self, owner: Handle) -> Sheet:
        return self.sheets.get(owner.id) or _BLANK

    def descriptor(self, part: Part) -> Descriptor | None:
        return self.sheet(part.owner).descriptors.get(part.id)

    def track(self, part: Part) -> Track | None:
        return self.sheet(part.owner).tracks.get(part.id)

    def qualia(self, attribute: Part) -> list[Descriptor]:
        """A public Attribute knows no secret Quale."""
        descriptors = self.sheet(attribute.owner).descriptors
        which, sees_all = descriptors[attribute.id].attribute, is_secret(attribute.id)
        found = (d for d in descriptors.values() if d.kind == "quale" and d.attribute == which)
        return [quale for quale in found if sees_all or not is_secret(quale.id)]

    def declared_level(self, part: Part) -> Level:
        descriptor = self.sheet(part.owner).descriptors[part.id]
        if descriptor.mirror_of:
            return self.sheet_level(descriptor.mirror_of).mirror
        if descriptor.level is None:
            levels = sorted(self.declared_level(Part(part.owner, q.id, q.name)) for q in self.qualia(part))
            return levels[len(levels) // 2]
        return descriptor.modifications[-1].level if descriptor.modifications else descriptor.level

    def sheet_level(self, part: Part) -> Level:
        """As declared, less direct Consequences."""
        lost = sum(harm.levels for harm in self.harms_on(part) if harm.predicate is None)
        return self.declared_level(part).shifted(-lost)

    def working(self, part: Part) -> Working:
        shifts = [use.shift for use in self.uses.values() if use.target == part]
        for harm in self.harms_on(part):
            if harm.predicate and harm.in_force and (predicate := self.descriptor(harm.predicate)):
                shifts.append(Shift(harm.id, harm.predicate, -predicate.number))
        return Working.of(self.sheet_level(part), shifts, self.picks.get(f"{part.owner.id}/{part.id}"))

    def level(self, part: Part) -> Level:
        """With all uses applied."""
        return self.working(part).level

    def harms_on(self, part: Part) -> list[Harm]:
        return [harm for harm in self.harms.involving(part) if harm.target == part]

    def stage_count(self, track: Track) -> int:
        return self.level(track.source).rank + 1 if track.source else len(track.stages)

    def free_stages(self, track: Track) -> list[int]:
        return [stage for stage in range(self.stage_count(track)) if track.has_room(stage)]

    def main_track(self, owner: Handle) -> Part | None:
        conditions = [track for track in self.sheet(owner).tracks.values() if track.source]
        conditions.sort(key=lambda track: (fold(track.name) not in VITALITY.spellings, is_secret(track.id)))
        return Part(owner, conditions[0].id, conditions[0].name) if conditions else None

    def tracks_on_sheets(self, label: str, *, and_of: str = "") -> list[tuple[Owner, Track]]:
        keys = self.sheets.keys_labelled(label)
        owners = self.sheets.in_order((*keys, and_of)) if and_of else keys
        return [(self.owners[key], track) for key in owners for track in self.sheets[key].tracks.values()]

    def put(self, owner: Handle, thing: Descriptor | Track) -> None:
        sheet = self.sheet(owner)
        if isinstance(thing, Track):
            self.sheets[owner.id] = replace(sheet, tracks=sheet.tracks | {thing.id: thing})
        else:
            self.sheets[owner.id] = replace(sheet, descriptors=sheet.descriptors | {thing.id: thing})

    def change(self, part: Part, **changes: Any) -> None:
        thing = self.descriptor(part) or self.sheet(part.owner).tracks[part.id]
        self.put(part.owner, replace(thing, **changes))

    def lock_uses_of(self, entry: str) -> None:
        for key, use in list(self.uses.items()):
            if use.entry == entry != self.entry:
                self.uses[key] = replace(use, locked_by=self.entry)

    def reads_alike(self, other: Self, owner: str) -> bool:
        if self.picks != other.picks or not self.harms.is_copy_of(other.harms):
            return False
        bearing = [owner]
        for key in bearing:
            sheet = self.sheets.get(key, _BLANK)
            if sheet is not other.sheets.get(key, _BLANK) or self._uses_on(key) != other._uses_on(key):
                return False
            predicates = (harm.predicate for harm in self.harms.labelled(f"from elsewhere on {key}"))
            bearing += {part.owner.id for part in (*sheet.references(), *predicates) if part} - {*bearing}
        return self.owners.get(owner) == other.owners.get(owner)

    def _uses_on(self, owner: str) -> list[Use]:
        return [use for use in self.uses.values() if use.target.owner.id == owner]

    def owners_unlike(self, other: Self) -> Iterable[str]:
        unlike = self.owners.differences(other.owners) | self.sheets.differences(other.sheets)
        harms, written_on = self.harms.differences(other.harms), set(unlike)
        for state in (self, other):
            unlike.update(state.sheets.keys_labelled("leaning"))
            unlike.update(use.target.owner.id for use in state.uses.values())
            unlike.update(key.partition("/")[0] for key in state.picks)
            unlike.update(state.harms[key].target.owner.id for key in harms if key in state.harms)
            for harm in state.harms.labelled("from elsewhere"):
                if harm.predicate and harm.predicate.owner.id in written_on:
                    unlike.add(harm.target.owner.id)
        return self.owners.in_order(unlike)

    def parts(self, owner: Owner) -> list[list[Named]]:
        sheet = self.sheet(owner.handle)
        return [list(sheet.descriptors.values()), list(sheet.tracks.values())]

    def part(self, owner: Owner, thing: Named) -> Part:
        is_phrase = isinstance(thing, Descriptor) and thing.kind == "predicate"
        return Part(owner.handle, thing.id, thing.name, is_phrase)

    def part_name(self, part: Part, voice: Voice) -> str:
        if "@" in part.id and part.id not in self.renamed:
            word = ATTRIBUTES.get(part.id.partition("@")[2], VITALITY)
            return word.in_language(voice.language)
        return super().part_name(part, voice)

    def check_changeable(self, part: Part, new_name: Name | None) -> None:
        descriptor = self.descriptor(part)
        if descriptor and descriptor.kind == "attribute" and (new_name or descriptor.level is None):
            raise Refused("genesys.refusal.attribute_is_fixed", part=part)
        if descriptor and new_name and any(fold(new_name.text) in a.spellings for a in ATTRIBUTES.values()):
            raise Refused("genesys.refusal.attribute_name", new_name.span, name=new_name.text)
        if new_name is None and (resting := upkeep.resting_on(self, part)):
            raise Refused("genesys.refusal.built_on", part=part, resting=resting)

    def rename_part(self, part: Part, name: str) -> None:
        super().rename_part(part, name)
        thing = self.descriptor(part) or self.sheet(part.owner).tracks[part.id]
        self.change(part, name=name, aliases=(*thing.aliases, thing.name))
        if isinstance(thing, Descriptor):
            upkeep.derive(self, part.owner)

    def remove_part(self, part: Part) -> None:
        upkeep.strike(self, part)
        upkeep.prune(self)

    def remove_owner(self, owner: Handle) -> None:
        super().remove_owner(owner)
        self.sheets.pop(owner.id, None)
        upkeep.prune(self)

    def unveil(self, public: Owner, secret: Owner | None) -> None:
        upkeep.unveil(self, public, secret)

    def set_contract(self, key: str, value: str) -> None:
        super().set_contract(key, value)
        if key == "vitality":
            for owner in self.owners.values():
                upkeep.derive(self, owner.handle)

    def end_scene(self) -> None:
        super().end_scene()
        self.scenes_ended += 1
        for passing in (self.uses, self.picks, self.attacks, self.hits, self.failures, self.actions):
            passing.clear()
