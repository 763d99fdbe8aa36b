"""What the table may want to know next: what awaits an answer, and how to stay standing."""

from collections.abc import Sequence
from operator import itemgetter

from genesys_journal.core import MESA, Event, Handle, Message, Part, is_secret
from genesys_journal.notation import quote
from ..model import LEGENDARY, Creation, GenesysState, Hit, Level, Roll
from ..rules import HitTaken, RollEvent, account_of
from ..subjects.consequences import descent
from ..subjects.creations import CreationFought, described, price_to_overrule

_SERIES = ("public", "secret")


def awaiting(state: GenesysState) -> list[Message]:
    contested = (it for it in state.open_creations() if it.status == "contested")
    actions = (it for it in state.actions.values() if not state.sheet(it.owner).defeated_at)
    declared = (_says("action", owner=it.owner, text=it.text) for it in actions)
    return [*map(_awaited_attack, state.attacks.values()), *map(_awaited_contest, contested), *declared]


def advice(state: GenesysState, events: Sequence[Event]) -> list[Message]:
    found = []
    for event in events:
        if isinstance(event, HitTaken) and event.hit.outcome == "defeat":
            found += ways_to_stand(state, event.hit)
        elif isinstance(event, RollEvent) and event.roll.entry in state.attacks:
            found.append(_awaited_attack(event.roll))
        elif isinstance(event, CreationFought) and event.status in ("contested", "upheld"):
            found.append(_awaited_contest(state.creations[event.creation]))
    return found


def way_out(state: GenesysState, hit: Hit) -> tuple[Handle, Level] | None:
    """Who can bring down a hit that defeats, and to which level."""
    owner, track = hit.track.owner, state.track_at(hit.track)
    assert track.source
    scale, free = state.level(track.source).scale, state.free_stages(track)
    goal = Level(scale, free[-1]) if free else Level(scale - 1, LEGENDARY)
    if goal.scale < 0 or goal >= hit.level:
        return None
    # Whoever wears the armour has more to give for it than the armour has.
    bearer = hit.aimed_at.owner
    can_pay = not state.sheet(bearer).dead and hit in (state.hits.get(f"{it}/{bearer.id}") for it in _SERIES)
    return bearer if can_pay else owner, goal


def ways_to_stand(state: GenesysState, hit: Hit) -> list[Message]:
    """Each way is a line ready to type, with its cost. For the Mesa's own, which are free, one will do."""
    owner, track = state.owners[hit.track.owner.id], state.track_at(hit.track)
    assert track.source
    if state.hits.get(state.slot(owner.handle)) != hit:
        return [_says("hit_again", owner=owner.handle)]
    if not (found := way_out(state, hit)):
        return [_says("no_way", owner=owner.handle)]
    bearer, goal = found
    name, payer = quote(state.owners[bearer.id].name), account_of(state, bearer)
    absorb = _says("line.absorb", name=name, goal=goal)
    if payer == MESA:
        line = _says("line.secret", line=absorb) if is_secret(hit.entry) else absorb
        return [_says("mesas_way", owner=owner.handle, line=line)]
    if is_secret(hit.entry):
        return [_says("hit_is_secret", owner=owner.handle, player=payer)]
    ways = [(hit.level.height - goal.height, absorb)]
    shed, cost = descent(hit.level, goal)
    if shed and (harms := _harms(state, bearer, shed, spare=track.source)):
        across_scales = goal.scale < hit.level.scale
        ways.append((cost, _says("line.consequence", name=name, harms=harms, goal=across_scales and goal)))
    if source := _source(state, bearer, hit.level, goal, spare=track.source):
        ways.append((1, _says("line.absorb_with", name=name, source=source)))
    has = state.balance(payer)
    ways.sort(key=itemgetter(0))
    lines = [_says("way", cost=cost, line=line, short=cost > has) for cost, line in ways]
    key = "ways" if owner.is_character else "ways_for_an_element"
    return [_says(key, owner=owner.handle, goal=goal, player=payer, has=has), *lines]


def _says(key: str, **params: object) -> Message:
    return Message(f"genesys.notice.{key}", **params)


def _awaited_attack(attack: Roll) -> Message:
    assert attack.blow
    return _says("attack", owner=attack.target, attempt=attack.effort.attempt, damage=attack.blow.damage)


def _awaited_contest(creation: Creation) -> Message:
    price = price_to_overrule(creation)
    said = {"creator": creation.creator, "contesters": creation.contesters, "what": described(creation.made)}
    return _says(creation.status, price=price, more=price - 1, **said)


def _harms(state: GenesysState, owner: Handle, levels: int, spare: Part) -> list[str]:
    """Direct harms that add up, taken from the highest descriptors."""
    parts = [part for part, it in state.descriptors_by_part(owner) if it.level and part != spare]
    room = {part: min(state.level(part).rank, state.sheet_level(part).rank) for part in parts}
    harms = []
    for part in sorted(room, key=room.__getitem__, reverse=True):
        if taken := min(levels, room[part]):
            harms.append(f"{quote(part.name)} -{taken}")
            levels -= taken
    return [] if levels else harms


def _source(state: GenesysState, owner: Handle, hit: Level, goal: Level, spare: Part) -> str | None:
    """One of the character's own descriptors that would be enough, if the Mesa finds it relevant."""
    for part, descriptor in state.descriptors_by_part(owner):
        name = quote(descriptor.name)
        if part.phrase and goal.scale == hit.scale and descriptor.number >= hit.rank - goal.rank:
            return f"{name} {goal.rank - hit.rank}"
        if descriptor.level and part != spare:
            level = state.sheet_level(part)
            if (level if level.scale == hit.scale else Level(level.scale, LEGENDARY)) <= goal:
                return name
    return None
