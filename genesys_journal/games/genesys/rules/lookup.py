"""From the names in a line to the descriptors and Tracks that they mean."""

from typing import Literal

from genesys_journal.core import Message, Owner
from genesys_journal.core.errors import Refused, Span, UnknownName
from genesys_journal.core.names import Handle, Name, Part, exactly, matching
from genesys_journal.games.common.cast import enter, is_in_the_game
from genesys_journal.notation import Ref, quote
from ..model import Descriptor, Rated, Track
from ..model.levels import INSIGNIFICANT, MEDIOCRE, Level, ordinary
from .clauses import LADDER, Mention, TrackMention, TypedLevel, misspelt_level
from .declaring import GenesysTurn, declare_level


def descriptor_of(turn: GenesysTurn, owner: Owner, name: Name) -> tuple[Part, Descriptor]:
    descriptors = turn.state.descriptors(owner.handle)
    return turn.part_among(owner, name, descriptors, "genesys.notation.kind.descriptor")


def descriptor(turn: GenesysTurn, ref: Ref) -> tuple[Part, Descriptor]:
    return descriptor_of(turn, turn.owner(ref.owner), ref.name)


def ladder(turn: GenesysTurn, ref: Ref) -> Part:
    """Where only a level will do, a Predicate with a like word does not make the name ambiguous."""
    owner = turn.owner(ref.owner)
    descriptors = turn.state.descriptors(owner.handle)
    levelled = [] if exactly(ref.name.text, descriptors) else [d for d in descriptors if d.on_ladder]
    if levelled and matching(ref.name.text, levelled):
        return turn.part_among(owner, ref.name, levelled, "genesys.notation.kind.descriptor")[0]
    part, found = descriptor_of(turn, owner, ref.name)
    if not found.on_ladder:
        raise Refused("genesys.refusal.not_on_ladder", ref.span, part=part)
    return part


def of_kind(turn: GenesysTurn, ref: Ref, kind: Literal["counter", "predicate"]) -> Part:
    part, found = descriptor(turn, ref)
    if found.kind != kind:
        raise Refused(f"genesys.refusal.not_a_{kind}", ref.span, part=part)
    return part


def check_alive(turn: GenesysTurn, owner: Handle, span: Span) -> None:
    if turn.state.sheet(owner).dead:
        raise Refused("genesys.refusal.is_dead", span, owner=owner)


def tested(turn: GenesysTurn, mention: Mention) -> Part:
    if mention.declared:
        return _on_the_spot(turn, mention.ref, mention.declared, as_source=False)
    try:
        return ladder(turn, mention.ref)
    except UnknownName as error:
        if error.span == mention.ref.name.span:
            key, name = "genesys.refusal.unknown_skill", quote(mention.ref.name.text)
            error.hint = Message(key, name=name, anyone=ordinary(MEDIOCRE), trained=ordinary(INSIGNIFICANT))
        raise


def source(turn: GenesysTurn, mention: Mention, near: Owner | None = None) -> Part:
    """A bare name that the line's first owner lacks may be of `near`, the owner of the use's target."""
    ref = mention.ref
    if mention.declared:
        return _on_the_spot(turn, ref, mention.declared, as_source=True)
    owner = turn.owner(ref.owner)
    if ref.bare and near and not matching(ref.name.text, turn.state.descriptors(owner.handle)):
        owner = near
    part, found = descriptor_of(turn, owner, ref.name)
    if found.kind == "counter":
        raise Refused("genesys.refusal.counter_is_no_source", ref.span, part=part)
    return part


def standing_for_level(turn: GenesysTurn, mention: Mention) -> Part:
    try:
        return tested(turn, mention)
    except UnknownName as error:
        if mention.ref.bare:  # More likely a word such as “hard” than a Skill of the one who is tested.
            error.hint = Message("genesys.notation.no_difficulty", typed=mention.ref.name.text, ladder=LADDER)
        raise


def damage(turn: GenesysTurn, given: Level | Mention) -> tuple[Level, Part | None]:
    """Nobody tests a weapon's Dano, so on the spot it is declared as a source is."""
    if isinstance(given, Level):
        return given, None
    try:
        part = source(turn, given) if given.declared else ladder(turn, given.ref)
    except UnknownName as error:
        if given.ref.bare:
            error.hint = misspelt_level(given.ref.name) or error.hint
        raise
    return turn.state.level(part), part


def track(turn: GenesysTurn, mention: TrackMention) -> tuple[Part, Track]:
    name = mention.name
    if isinstance(name, Ref):
        return _track_of(turn, turn.owner(name.owner), name.name)
    if mention.first_owner:
        first = turn.owner(mention.first_owner)
        if matching(name.text, turn.state.tracks(first.handle)):
            return _track_of(turn, first, name)
    owner = turn.owner(name)
    tracks, main = turn.state.tracks(owner.handle), turn.state.main_track(owner.handle)
    if main is None and len(tracks) != 1:
        typed = quote(owner.name)
        raise UnknownName("genesys.refusal.no_main_track", name.span, owner=owner.handle, typed=typed)
    found = turn.state.track_at(main) if main else next(iter(tracks))
    turn.found.append(part := turn.state.part(owner, found))
    return part, found


def condition_track(turn: GenesysTurn, mention: TrackMention) -> Part:
    part, found = track(turn, mention)
    if found.source is None:
        raise Refused("genesys.refusal.not_a_condition_track", mention.name.span, track=part)
    return part


def _track_of(turn: GenesysTurn, owner: Owner, name: Name) -> tuple[Part, Track]:
    return turn.part_among(owner, name, turn.state.tracks(owner.handle), "genesys.notation.kind.track")


def _on_the_spot(turn: GenesysTurn, ref: Ref, typed: TypedLevel, *, as_source: bool) -> Part:
    if ref.bare or is_in_the_game(turn, ref.owner):
        owner = turn.owner(ref.owner)
    else:
        owner = enter(turn, ref.owner, is_character=not as_source)
    if exactly(ref.name.text, turn.state.descriptors(owner.handle)) is None:
        return declare_level(
            turn, owner, ref.name, typed, "minutia" if as_source else "skill", how="on_the_spot"
        )
    part = ladder(turn, ref)
    if (level := turn.state.declared_level(part)) != typed.level:
        raise Refused("genesys.refusal.already_at_level", typed.span, part=part, level=Rated(level, part))
    return part
