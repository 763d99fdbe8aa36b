"""The events that write on a sheet, and the checks that every way of declaring shares."""

from dataclasses import replace
from typing import Any, Literal

from genesys_journal.core import Message, Owner, Refused, Span
from genesys_journal.core.names import Name, Part, exactly, is_secret, simple
from genesys_journal.games import Turn
from genesys_journal.games.common import PartEvent
from ..model import ADJECTIVES, FORMS, LEGENDARY, GenesysState, Level, Rated, ScaleName
from ..model.sheet import ATTRIBUTES, Descriptor, Kind, LadderKind, attribute_named, attribute_of
from .clauses import TypedLevel

GenesysTurn = Turn[GenesysState]


class Declared(PartEvent):
    """It says what the descriptor now is, and not what it was, so it depends on no earlier declaration."""

    def _write(self, state: GenesysState, kind: Kind, **facts: Any) -> None:
        old = state.descriptor(self.part)
        new = Descriptor(self.part.id, self.part.name, kind, **facts)
        state.put(self.part.owner, replace(new, name=old.name, aliases=old.aliases) if old else new)
        state.derive(self.part.owner)
        if old and old.kind == "quale" and old.attribute != new.attribute:
            state.drop_baseless(self.part.owner)
            state.prune()


class LevelDeclared(Declared):
    topic = "genesys.level_declared.v1"
    kind: LadderKind
    level: Level
    form: str
    attribute: str = ""
    scale_class: int | None = None
    how: Literal["declared", "on_the_spot", "moderated"] = "declared"

    def apply(self, state: GenesysState) -> None:
        old = state.descriptor(self.part)
        form = (old.form if old and self.form not in FORMS else "") or self.form
        attribute = attribute_of(self.attribute, secret=False) if self.kind == "attribute" else None
        self._write(
            state,
            self.kind,
            aliases=attribute.aliases if attribute else (),
            level=self.level,
            form=attribute.form if attribute else form,
            attribute=self.attribute,
            scale_class=self.scale_class,
            on_the_spot=self.how == "on_the_spot",
            moderated=self.how == "moderated" or bool(old and old.moderated),
        )

    def keeps_secret(self) -> bool:
        # A Quale would move its owner's Attribute.
        return is_secret(self.part.id) and (self.kind != "quale" or is_secret(self.part.owner.id))

    def sentence(self) -> Message:
        return self._says(
            "moderated" if self.how == "moderated" else self.kind,
            level=Rated(self.level, self.part),
            attribute=ATTRIBUTES.get(self.attribute),
            scale_class=None if self.scale_class is None else ScaleName(self.scale_class),
        )


class MirrorDeclared(Declared):
    topic = "genesys.mirror_declared.v1"
    of: Part

    def apply(self, state: GenesysState) -> None:
        self._write(state, "minutia", mirror_of=self.of)


class PredicateDeclared(Declared):
    topic = "genesys.predicate_declared.v1"
    relevance: int
    nature: str

    def apply(self, state: GenesysState) -> None:
        old = state.descriptor(self.part)
        nature = self.nature or (old.nature if old else "")
        self._write(state, "predicate", number=self.relevance, nature=nature)


class CounterDeclared(Declared):
    topic = "genesys.counter_declared.v1"
    count: int

    def apply(self, state: GenesysState) -> None:
        self._write(state, "counter", number=self.count)


class DescriptorRaised(PartEvent):
    """For good: by one level or, for a Predicate, one Relevância. A refusal may take it back, as -1."""

    topic = "genesys.descriptor_raised.v1"
    incidental = frozenset({"becomes"})
    by: int
    becomes: Level | int

    def apply(self, state: GenesysState) -> None:
        old = state.descriptor_at(self.part)
        if old.level is None:
            state.change(self.part, number=old.number + self.by)
            return
        modifications = tuple(replace(m, level=m.level.shifted(self.by)) for m in old.modifications)
        level = old.level.shifted(self.by)
        state.change(self.part, level=level, modifications=modifications, earned=old.earned + self.by)

    def sentence(self) -> Message:
        becomes = Rated(self.becomes, self.part) if isinstance(self.becomes, Level) else f"|{self.becomes}|"
        return self._says("up" if self.by > 0 else "back", becomes=becomes)


def place_for(turn: GenesysTurn, owner: Owner, name: Name, kind: Kind) -> Part:
    """The descriptor that already has this name, if it can become one of this kind, or else a new one."""
    if attribute_named(name.text):
        raise Refused("genesys.refusal.attribute_name", name.span, name=name.text)
    descriptors = turn.state.descriptors(owner.handle)
    old = exactly(name.text, descriptors, aliases=False, secret=turn.secret)
    if old is None:
        return Part(owner.handle, turn.new_id(), name.text, phrase=kind == "predicate")
    if old.kind != kind and not (old.on_ladder and kind not in ("predicate", "counter")):
        raise Refused("genesys.refusal.other_kind", name.span, part=turn.state.part(owner, old))
    return turn.state.part(owner, old)


def new_predicate(turn: GenesysTurn, owner: Owner, name: Name) -> Part:
    part = place_for(turn, owner, name, "predicate")
    if (old := turn.state.descriptor(part)) and old.number:
        raise Refused("genesys.refusal.predicate_exists", name.span, part=part)
    return part


def declare_level(
    turn: GenesysTurn, owner: Owner, name: Name, typed: TypedLevel, kind: LadderKind, **facts: Any
) -> Part:
    """`facts` are the optional fields of `LevelDeclared`."""
    which = attribute_named(name.text)
    if which and (kind == "attribute" or (kind != "quale" and owner.is_character)):
        kind, facts = "attribute", facts | {"attribute": which, "scale_class": None}
        part = _attribute_without_qualia(turn, owner, which, name.span)
    else:
        part = place_for(turn, owner, name, kind)
        _point_out_slips(turn, part, kind)
    turn.emit(LevelDeclared(part=part, kind=kind, level=typed.level, form=typed.form, **facts))
    return part


def obstacle_to_raising(state: GenesysState, part: Part, span: Span | None = None) -> Refused | None:
    descriptor = state.descriptor_at(part)
    if descriptor.nature == "experience":
        return None
    if not descriptor.on_ladder:
        return Refused("genesys.refusal.not_on_ladder", span, part=part)
    if descriptor.level is None:
        return follows_others(descriptor, part, span)
    at_the_top = state.declared_level(part).rank == LEGENDARY
    return Refused("genesys.refusal.at_the_top", span, part=part) if at_the_top else None


def follows_others(descriptor: Descriptor, part: Part, span: Span | None) -> Refused:
    key = "is_a_mirror" if descriptor.mirror_of else "has_qualia"
    return Refused(f"genesys.refusal.{key}", span, part=part, of=descriptor.mirror_of)


def raise_descriptor(turn: GenesysTurn, part: Part, by: int = 1) -> None:
    descriptor = turn.state.descriptor_at(part)
    becomes = turn.state.declared_level(part).shifted(by) if descriptor.on_ladder else descriptor.number + by
    turn.emit(DescriptorRaised(part=part, by=by, becomes=becomes))


def _point_out_slips(turn: GenesysTurn, part: Part, kind: LadderKind) -> None:
    """Both are in the notation, and both are more often a mistake than meant."""
    old = turn.state.descriptor(part)
    if old is None and any(word.rstrip(";") in ADJECTIVES for word in simple(part.name).split()[1:-1]):
        turn.notice("genesys.notice.level_inside_name", part=part)
    elif old and old.kind == "quale" and kind != "quale":
        turn.notice("genesys.notice.no_longer_a_quale", part=part, attribute=ATTRIBUTES[old.attribute])


def _attribute_without_qualia(turn: GenesysTurn, owner: Owner, which: str, span: Span) -> Part:
    descriptors = turn.state.sheet(owner.handle).descriptors
    attribute = descriptors.get(f"@{which}") or descriptors.get(f"s@{which}")
    if attribute and attribute.level is None:
        raise follows_others(attribute, turn.state.part(owner, attribute), span)
    return turn.state.part(owner, attribute or attribute_of(which, secret=turn.secret))
