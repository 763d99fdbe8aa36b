"""What is written on a sheet: descriptors, Tracks and harms."""

from collections.abc import Iterable
from dataclasses import field
from functools import cache
from typing import Literal

from genesys_journal.core import Frozen, Handle, Keyword, Part, is_secret, simple
from genesys_journal.core.indexed import IndexedDict
from genesys_journal.core.names import Named
from .levels import Level

LadderKind = Literal["attribute", "quale", "minutia", "skill"]
Kind = Literal[LadderKind, "predicate", "counter"]

ATTRIBUTES = {
    "exist": Keyword("Exist", "Existir"),
    "move": Keyword("Move", "Mover-se", "mover"),
    "interact": Keyword("Interact", "Interagir"),
    "think": Keyword("Think", "Pensar"),
}
VITALITY = Keyword("Vitality", "Vitalidade")
HIDDEN = "@hidden"


def attribute_named(name: str) -> str | None:
    return next((key for key, word in ATTRIBUTES.items() if simple(name) in word.spellings), None)


def hidden_on(owner: Handle) -> Part:
    """It stands in public for a part that is still secret."""
    return Part(owner, HIDDEN, "?")


class Modification(Frozen):
    """A level that a player paid for. It lies over the declared one, so that it can be taken off again."""

    creation: str
    level: Level


class Descriptor(Named):
    kind: Kind
    level: Level | None = None
    """As declared. A mirror has none, nor has an Attribute with Qualia."""
    form: str = ""
    attribute: str = ""
    scale_class: int | None = None
    mirror_of: Part | None = None
    modifications: tuple[Modification, ...] = ()
    number: int = 0
    """A Predicate's Relevância, or a counter's count."""
    nature: str = ""
    """A Predicate's type, or `experience`, or `harm`."""
    on_the_spot: bool = False
    moderated: bool = False
    earned: int = 0
    """Levels gained in play, which cost no points."""
    veiled: Part | None = None
    """In the Mesa's state: the secret original of a mirror that was revealed as a level."""

    @property
    def on_ladder(self) -> bool:
        return self.kind not in ("predicate", "counter")


@cache
def attribute_of(which: str, *, secret: bool) -> Descriptor:
    word = ATTRIBUTES[which]
    attribute_id = f"{'s' if secret else ''}@{which}"
    return Descriptor(
        attribute_id, word.portuguese, "attribute", aliases=(word.english,), form="m", attribute=which
    )


class Stage(Frozen):
    name: str
    steps: int


class Track(Named):
    """A condition Track has a source, and its Stages are levels. A process Track has named Stages."""

    source: Part | None = None
    steps: int = 1
    shields: Part | None = None
    resource: bool = False
    stages: tuple[Stage, ...] = ()
    any_order: bool = False
    trains: Part | None = None
    marks: tuple[int, ...] = ()
    """The Stage of each marked Step, in the order of marking."""
    broken: bool = False
    trained_at: str = ""
    rested: int = 0
    """Minutes that count toward the next recovery."""
    wearers: tuple[str, ...] = ()
    """Who had the armour, and who had what it shields, when it was declared."""
    veiled: Part | None = None
    """In the Mesa's state: the secret part that a revealed Track shields or trains."""

    @property
    def references(self) -> list[Part]:
        """What it rests on or speaks of, on its own sheet or another."""
        return [part for part in (self.source, self.shields, self.trains) if part]

    def stage_name(self, stage: int) -> str:
        return "" if self.source else self.stages[stage].name

    def has_room(self, stage: int) -> bool:
        return self.marks.count(stage) < (self.steps if self.source else self.stages[stage].steps)


class Harm(Frozen):
    """One part of a Consequence: a Predicate that weighs on the target, or else a direct lowering."""

    id: str
    bearer: Handle
    target: Part
    levels: int
    predicate: Part | None
    in_force: bool = True
    permanent: bool = False


class Harms(IndexedDict[Harm]):
    def labels(self, key: str, thing: Harm) -> set[str]:
        labels = {f"{part.owner.id}/{part.id}" for part in (thing.target, thing.predicate) if part}
        if thing.predicate and thing.predicate.owner != thing.target.owner:
            labels.add("from elsewhere")
        return labels

    def involving(self, part: Part) -> list[Harm]:
        return self.labelled(f"{part.owner.id}/{part.id}")


class Sheet(Frozen):
    """Its dictionaries are never changed: a change makes a new sheet."""

    descriptors: dict[str, Descriptor] = field(default_factory=dict)
    tracks: dict[str, Track] = field(default_factory=dict)
    defeated_at: str = ""
    """The entry, for as long as the defeat lasts."""
    dead: bool = False


class Sheets(IndexedDict[Sheet]):
    def labels(self, key: str, thing: Sheet) -> set[str]:
        labels = {"defeated"} if thing.defeated_at else set()
        for track in thing.tracks.values():
            is_baseless = track.source and track.source.id not in thing.descriptors
            applies = {
                "marked": track.marks,
                "wounded": track.marks and track.source,
                "shielding": track.shields,
                "secret": is_secret(track.id) or track.veiled,
                "linked": track.shields or track.veiled,
                # On something that is on another sheet, or is gone.
                "leaning": is_baseless or any(part.owner.id != key for part in track.references),
            }
            labels.update(filter(applies.get, applies))
        return labels


QUALE_COSTS = (-5, -3, -2, -1, 0, 1, 2, 3, 5, 8, 13)
SKILL_COSTS = (0, 1, 2, 3, 5, 8, 13, 21, 34, 55, 89)


def points_spent(descriptors: Iterable[Descriptor]) -> tuple[int, int]:
    """Of the Qualia budget, and of the Skills budget."""
    # What follows other descriptors, was declared on the spot or was earned in play costs nothing.
    bought = [(d.kind, d.level.shifted(-d.earned)) for d in descriptors if d.level and not d.on_the_spot]
    qualia = sum(QUALE_COSTS[level.rank] for kind, level in bought if kind != "skill")
    skills = sum(SKILL_COSTS[level.rank] for kind, level in bought if kind == "skill")
    return qualia, skills
