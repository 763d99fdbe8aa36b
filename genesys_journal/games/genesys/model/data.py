"""What a GeneSys state holds, and what is read from it, such as the level of a descriptor now."""

from collections.abc import Collection, Iterable, Iterator
from dataclasses import dataclass, field, replace
from itertools import takewhile
from typing import Any, ClassVar, Self

from genesys_journal.core import Owner, State, Voice
from genesys_journal.core.names import Handle, Named, Part, exactly, is_secret, simple
from genesys_journal.notation.tokens import reference
from .levels import Level
from .scene import Action, Creation, Creations, Hit, Payment, Roll, Shift, Use, Working
from .sheet import ATTRIBUTES, HIDDEN, VITALITY, Descriptor, Harm, Harms, Sheet, Sheets, Track, hidden_on

_BLANK = Sheet()
PCN = "PCN"


@dataclass
class GenesysData(State):
    game_name: ClassVar[str] = "genesys"
    currencies = (PCN,)

    sheets: Sheets = field(default_factory=Sheets)
    harms: Harms = field(default_factory=Harms)
    creations: Creations = field(default_factory=Creations)
    causes: dict[str, Part] = field(default_factory=dict)
    """In the Mesa's state: the secret source of each public harm or use that has a hidden one."""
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
        """Secret and public entries each have their own latest roll and hits."""
        return "secret" if is_secret(self.entry) else "public"

    def slot(self, owner: Handle) -> str:
        """An owner's key in `hits`, `failures` and `actions`, which keeps the two series apart."""
        return f"{self.series}/{owner.id}"

    def actor(self, owner: Handle) -> Handle:
        """Who acts or suffers: the character that holds an Element, or else the owner itself."""
        character = self.character_of(owner)
        return character.handle if character else owner

    def wearer(self, owner: Handle, seen_from: str) -> str:
        """The id of the character that is or holds an owner, if any. Only a secret id sees a secret one."""
        found = self.owners.get(owner.id)
        wearer = owner.id if found is None or found.is_character else found.keeper or ""
        return wearer if is_secret(seen_from) or not is_secret(wearer) else ""

    def sheet(self, owner: Handle) -> Sheet:
        return self.sheets.get(owner.id) or _BLANK

    def descriptor(self, part: Part) -> Descriptor | None:
        return self.sheet(part.owner).descriptors.get(part.id)

    def track(self, part: Part) -> Track | None:
        return self.sheet(part.owner).tracks.get(part.id)

    def has(self, part: Part) -> bool:
        return bool(self.descriptor(part) or self.track(part))

    # These four are for a part that exists.

    def descriptor_at(self, part: Part) -> Descriptor:
        return self.sheets[part.owner.id].descriptors[part.id]

    def track_at(self, part: Part) -> Track:
        return self.sheets[part.owner.id].tracks[part.id]

    def thing_at(self, part: Part) -> Descriptor | Track:
        return self.descriptor(part) or self.track_at(part)

    def reference(self, part: Part) -> str:
        """As a line names it today."""
        return reference(self.part(self.owners[part.owner.id], self.thing_at(part)))

    def descriptors(self, owner: Handle) -> Collection[Descriptor]:
        return self.sheet(owner).descriptors.values()

    def tracks(self, owner: Handle) -> Collection[Track]:
        return self.sheet(owner).tracks.values()

    def descriptors_by_part(self, owner: Handle) -> list[tuple[Part, Descriptor]]:
        return [(Part(owner, it.id, it.name, it.kind == "predicate"), it) for it in self.descriptors(owner)]

    def levels_named(self, owner: Handle, names: Collection[str]) -> list[Part]:
        found = self.descriptors_by_part(owner)
        return [part for part, it in found if it.on_ladder and simple(it.name) in names]

    def qualia(self, attribute: Part) -> list[Descriptor]:
        """A public Attribute knows no secret Quale."""
        which, sees_all = self.descriptor_at(attribute).attribute, is_secret(attribute.id)
        found = (d for d in self.descriptors(attribute.owner) if d.kind == "quale" and d.attribute == which)
        return [quale for quale in found if sees_all or not is_secret(quale.id)]

    def declared_level(self, part: Part) -> Level:
        descriptor = self.descriptor_at(part)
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
        shifts = [use.shift for use in self.uses_in_force() if use.target == part]
        for harm in self.harms_on(part):
            if harm.predicate and harm.in_force:
                shifts.append(Shift(harm.id, harm.predicate, -self.weight_of(harm)))
        return Working.of(self.sheet_level(part), shifts, self.picks.get(f"{part.owner.id}/{part.id}"))

    def level(self, part: Part) -> Level:
        """With all uses applied."""
        return self.working(part).level

    def harms_on(self, part: Part) -> list[Harm]:
        return [harm for harm in self.harms.involving(part) if harm.target == part]

    def weight_of(self, harm: Harm) -> int:
        predicate = harm.predicate and self.descriptor(harm.predicate)
        return predicate.number if predicate else harm.levels

    def hidden_weights(self, part: Part) -> list[str]:
        """The ids of the harms and uses on a descriptor whose source is hidden."""
        hidden = hidden_on(part.owner)
        harms = [harm.id for harm in self.harms_on(part) if harm.predicate == hidden]
        return harms + [k for k, use in self.uses.items() if (use.target, use.shift.source) == (part, hidden)]

    def begin_use(
        self, target: Part, shift: Shift, payment: Payment | None = None, *, compelled: bool = False
    ) -> None:
        use = Use(self.entry, target, shift, compelled, payment)
        self.uses[shift.id] = replace(use, in_one_hand=self._is_in_one_hand(use))

    def uses_in_force(self) -> list[Use]:
        """A use stops counting while its Element is in other hands."""
        return [use for use in self.uses.values() if not use.in_one_hand or self._is_in_one_hand(use)]

    def _is_in_one_hand(self, use: Use) -> bool:
        source, target = use.shift.source.owner, use.target.owner
        wearer = self.wearer(source, use.entry)
        return source != target and bool(wearer) and wearer == self.wearer(target, use.entry)

    def armour_of(self, owner: Handle, track: Track) -> Handle:
        """The Element that a Track is on or is built on, or else its own character."""
        ends = (self.owners.get(end.id) for end in (owner, track.source.owner if track.source else owner))
        return next((end.handle for end in ends if end and not end.is_character), owner)

    def wearers(self, owner: Handle, track: Track) -> tuple[str, ...]:
        ends = (self.armour_of(owner, track), track.shields.owner) if track.shields else ()
        return tuple(self.wearer(end, track.id) for end in ends)

    def shields_its_wearer(self, owner: Handle, track: Track) -> bool:
        """Whether it is an Element's, and shields a character rather than a thing."""
        if not track.shields or self.owners[self.armour_of(owner, track).id].is_character:
            return False
        declared = [self.revealed.get(wearer, wearer) for wearer in track.wearers]
        return not declared or declared[1] == track.shields.owner.id

    def shielded(self, owner: Handle, track: Track) -> Part | None:
        """What it was declared to shield, until an Element changes hands. Armour then serves its holder."""
        named, now = track.shields, self.wearers(owner, track)
        if not named or now == tuple(self.revealed.get(wearer, wearer) for wearer in track.wearers):
            return named
        is_together = now[0] == now[1] != "" or named.owner == self.armour_of(owner, track)
        if is_together and named.id != HIDDEN:
            return named
        holder = self.owners.get(now[0])
        if not (holder and self.shields_its_wearer(owner, track)):
            return None
        tracks = self.tracks(holder.handle)
        seen = [it for it in tracks if it.source and (is_secret(track.id) or not is_secret(it.id))]
        # Never itself, nor what shields it.
        itself = Part(owner, track.id, track.name)
        seen = [it for it in seen if it.id != track.id and itself not in (it.shields, it.veiled)]
        if namesake := exactly(self.name_of(named), seen):
            return self.part(holder, namesake)
        main = self.main_track(holder.handle)
        return main if main and any(it.id == main.id and not it.shields for it in seen) else None

    def link_of(self, owner: Handle, track: Track) -> Part | None:
        """What a Track shields or has yet to train, as the Mesa knows it."""
        if not track.source:
            return None if track.trained_at else track.veiled or track.trains
        holder = self.wearer(self.armour_of(owner, track), track.id)
        if track.veiled and (not track.shields or holder in ("", track.veiled.owner.id)):
            return track.veiled
        return self.shielded(owner, track)

    def stage_count(self, track: Track) -> int:
        return self.level(track.source).rank + 1 if track.source else len(track.stages)

    def free_stages(self, track: Track) -> list[int]:
        return [stage for stage in range(self.stage_count(track)) if track.has_room(stage)]

    def main_track(self, owner: Handle) -> Part | None:
        """Vitalidade, or else the first condition Track."""
        conditions = [track for track in self.tracks(owner) if track.source]
        conditions.sort(key=lambda track: (simple(track.name) not in VITALITY.spellings, is_secret(track.id)))
        return Part(owner, conditions[0].id, conditions[0].name) if conditions else None

    def tracks_on_sheets(self, label: str, *, and_of: str = "") -> list[tuple[Owner, Track]]:
        keys = self.sheets.keys_labelled(label)
        owners = self.sheets.in_order((*keys, and_of)) if and_of else keys
        return [(self.owners[key], track) for key in owners for track in self.sheets[key].tracks.values()]

    def attacks_on(self, owner: Handle) -> list[Roll]:
        """Those of this entry's series that await the owner's answer, the latest first."""
        attacks = [it for it in self.attacks.values() if is_secret(it.entry) == is_secret(self.entry)]
        return [attack for attack in reversed(attacks) if self.actor(attack.target) == self.actor(owner)]

    def open_creations(self) -> Iterator[Creation]:
        """Those that can still be fought over, which are this scene's. The latest comes first."""
        latest_first = (self.creations[entry] for entry in reversed(self.creations))
        return takewhile(lambda creation: creation.scene == self.scenes_ended, latest_first)

    def change_sheet(self, owner: Handle, **changes: Any) -> None:
        self.sheets[owner.id] = Sheet(**vars(self.sheet(owner)) | changes)  # Twice as quick as `replace`.

    def put(self, owner: Handle, thing: Descriptor | Track) -> None:
        if isinstance(thing, Track):
            self.change_sheet(owner, tracks=self.sheet(owner).tracks | {thing.id: thing})
        else:
            self.change_sheet(owner, descriptors=self.sheet(owner).descriptors | {thing.id: thing})

    def change(self, part: Part, **changes: Any) -> None:
        self.put(part.owner, replace(self.thing_at(part), **changes))

    def lock_uses_of(self, entry: str) -> None:
        for key, use in list(self.uses.items()):
            if use.entry == entry != self.entry:
                self.uses[key] = replace(use, locked_by=self.entry)

    def owners_unlike(self, other: Self) -> Iterable[str]:
        unlike = self.owners.differences(other.owners) | self.sheets.differences(other.sheets)
        unlike.update(use.target.owner.id for use in {*self.uses_in_force()} ^ {*other.uses_in_force()})
        unlike.update(key.partition("/")[0] for key, _ in self.picks.items() ^ other.picks.items())
        for key in self.harms.differences(other.harms):
            for harm in filter(None, (self.harms.get(key), other.harms.get(key))):
                unlike.update(part.owner.id for part in (harm.target, harm.predicate) if part)
        # The rest may follow a change on another sheet.
        for harm in self.harms.labelled("from elsewhere"):
            if harm.predicate and harm.predicate.owner.id in unlike:
                unlike.add(harm.target.owner.id)
        for owner, track in self.tracks_on_sheets("leaning"):
            if any(part.owner.id in unlike for part in track.references):
                unlike.add(owner.id)
        for owner, track in self.tracks_on_sheets("shielding"):
            whose = owner.handle
            if whose.id not in unlike and self.shielded(whose, track) != other.shielded(whose, track):
                unlike.add(whose.id)
        return self.owners.in_order(unlike)

    def parts(self, owner: Owner) -> list[list[Named]]:
        return [list(self.descriptors(owner.handle)), list(self.tracks(owner.handle))]

    def part(self, owner: Owner, thing: Named) -> Part:
        is_phrase = isinstance(thing, Descriptor) and thing.kind == "predicate"
        return Part(owner.handle, thing.id, thing.name, is_phrase)

    def part_name(self, part: Part, voice: Voice) -> str:
        if part.id == HIDDEN:
            return voice.say("reveal.unnamed.something")
        if "@" in part.id and part.id not in self.renamed:
            word = ATTRIBUTES.get(part.id.partition("@")[2], VITALITY)
            return word.in_language(voice.language)
        return super().part_name(part, voice)
