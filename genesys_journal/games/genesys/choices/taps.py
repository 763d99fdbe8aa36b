"""GeneSys on a page: what waits for whom, what a tap on a sheet may mean, and how a fight stands."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import product

from genesys_journal.core import Event, Handle, Keyword, Message, Owner, Part, Voice, is_secret
from genesys_journal.core.dice import OUTCOMES
from genesys_journal.games import Fight, Offer, PendingAttack, Recent, Tapped, Taps
from genesys_journal.notation.tokens import quote, reference
from ..model import ORDINARY, Creation, GenesysState, Hit, ScaleName, ordinary
from ..model.scene import THROWS
from ..rules import account_of
from ..rules.clauses import LEVEL
from ..rules.rolls import DefenceMade, RollMade
from ..subjects import conflict, creations, descriptors, experience, fates, healing, tracks
from ..subjects.conflict import Attack, Declare, Defend, Take
from ..subjects.consequences import Absorb, Consequence, HitReduced, descent
from ..subjects.creations import Accept, Contest, Create, Insist, Modify, Veto, Withdraw
from ..subjects.refusing import CompulsionRefused, Refuse, Release, UseReleased
from ..subjects.testing import Oppose, Partial, Test
from ..subjects.uses import Compel, Compelled, Evoke, Evoked
from .advice import way_out

_SHEET = (
    Taps.sheet,
    f"[quale <=name> exist : (<exist:name|@new_name=$vitality> {LEVEL}),…]",
    *(f"[quale <=name> {it} : (<{it}:name|@new_name> {LEVEL}),…]" for it in ("move", "interact", "think")),
    f"[skill <=name> : {descriptors.SKILLS}]",
    f"[predicate <=name> : ({descriptors.PREDICATE}),…]",
    f"[~minutia <=name> : (<minutia:name|@new_name> {LEVEL}),…]",
    "[~counter <=name> : (<counter:name> <number>),…]",
)


def says(key: str, **params: object) -> Message:
    return Message(f"genesys.web.{key}", **params)


def offers(state: GenesysState, recent: Recent) -> Iterator[Offer]:
    yield from _defences(state, recent)
    for hit in state.hits.values():
        yield from _ways_to_stand(state, hit) if hit.outcome == "defeat" else ()
    for roll in state.failures.values():
        actor = state.actor(roll.effort.descriptor.owner)
        who = {"who": quote(state.name_of(actor))}
        yield Offer(Consequence.verb, who, players=[account_of(state, actor)], entry=roll.entry)
        if roll.kind == "test":
            yield Offer(Partial.verb, {"entry": roll.entry}, entry=roll.entry)
    yield from _refusals(state)
    for creation in state.open_creations():
        yield from _contest(state, creation)


def _defences(state: GenesysState, recent: Recent) -> Iterator[Offer]:
    for entry, attack in state.attacks.items():
        target = state.actor(attack.target)
        used = (event.roll.effort.descriptor for event in recent() if isinstance(event, DefenceMade))
        own = (state.reference(it) for it in used if state.actor(it.owner) == target and state.has(it))
        offer = Offer.to(state, target, Defend.verb, says("lead.attack", attack=attack, target=target), entry)
        offer = replace(offer, answers={"attack": entry, **offer.answers, "tested": next(own, "")})
        yield from (offer, replace(offer, form=Take.verb, at_once=True))


def _ways_to_stand(state: GenesysState, hit: Hit) -> Iterator[Offer]:
    if not (found := way_out(state, hit)):
        return
    bearer, goal = found
    player = state.controller(bearer)
    if player and is_secret(hit.entry):
        return
    lead = says("lead.falls", owner=hit.track.owner, was=hit.level, goal=goal)
    way = Offer.to(state, bearer, Absorb.verb, lead, hit.entry)
    scale = "" if goal.scale == ORDINARY else Voice(state=state).text(ScaleName(goal.scale))
    who, to = dict(way.answers), {"goal": Voice().text(ordinary(goal.rank)), "scale": scale}
    absorb = who | to | {"secret": "yes" if is_secret(hit.entry) else ""}
    if not player:
        yield replace(way, answers=absorb, label=says("spare"), at_once=True, urgent=False)
        return
    yield replace(way, answers=absorb, label=says("absorb"), at_once=True)
    shed, cost = descent(hit.level, goal)
    if shed:
        harm = who | {"levels": str(shed)} | (to if goal.scale < hit.level.scale else {})
        yield replace(way, form=Consequence.verb, answers=harm, label=says("consequence", cost=cost))
    yield replace(way, answers=who | {"kind": "with"}, label=says("absorb_with"))


def _refusals(state: GenesysState) -> Iterator[Offer]:
    latest = state.rolls.get("public")
    for use in state.uses.values():
        rolled_since = set(use.used_by) - ({use.entry} if latest and latest.entry == use.entry else set())
        player, source = state.controller(use.target.owner), use.shift.source
        if use.compelled and player and not (use.locked_by or rolled_since):
            named = state.reference(source) if state.has(source) else ""
            answers = {"compulsion": use.entry, "source": named}
            lead = says("lead.compulsion", source=source, target=use.target)
            yield Offer(Refuse.verb, answers, says("refuse", source=source), [player], use.entry, lead, True)


def _contest(state: GenesysState, creation: Creation) -> Iterator[Offer]:
    what, status = creations.described(creation.made), creation.status
    lead = says("lead.creation", creator=creation.creator, what=what)
    step = Offer(Veto.verb, {"creation": creation.entry}, entry=creation.entry, lead=lead, at_once=True)
    if status == "contested":
        step = replace(step, lead=says("lead.contested", who=creation.contesters, what=what), urgent=True)
        for verb in (Insist.verb, Withdraw.verb):
            yield replace(step, form=verb, players=[creation.creator])
    if status in Contest.follows and (others := _yet_to_contest(state, creation)):
        yield replace(step, form=Contest.verb, players=others)
    if status == "upheld":
        verb, price = creations.Overrule.verb, creations.price_to_overrule(creation)
        pool = Offer(verb, step.answers, players=creation.contesters, entry=creation.entry, pooled=price)
        yield replace(pool, lead=says("lead.upheld", what=what, price=price), urgent=True)
    if status in Veto.follows:
        yield step


def _yet_to_contest(state: GenesysState, creation: Creation) -> list[Handle]:
    players = (player.handle for player in state.players.values())
    return [player for player in players if player not in (creation.creator, *creation.contesters)]


def from_sheet(state: GenesysState, owner: Owner, part: Part | None) -> Tapped:
    if part is None:
        fate = fates.Revive if state.sheet(owner.handle).defeated_at else fates.Defeat
        acts = (Declare, experience.Experience, fate) if owner.is_character else ()
        verbs = (descriptors.Skill, descriptors.Predicate, descriptors.Minutia, tracks.DeclareTrack, *acts)
        return [it.verb for it in verbs], {}
    name, descriptor = reference(part), state.descriptor(part)
    if descriptor is None:
        is_hit = state.track_at(part).source is not None
        more = [conflict.Damage.verb, healing.Recover.verb, Attack.verb] if is_hit else []
        return [tracks.Mark.verb, tracks.Unmark.verb, *more], {"track": name, "victim": name}
    if descriptor.kind == "counter":
        return [descriptors.Count.verb], {"counter": name}
    if descriptor.on_ladder:
        targets = [state.actor(roll.target) for roll in state.attacks.values()]
        answer = [Defend.verb] if state.actor(owner.handle) in targets else []
        rolls = [*answer, Test.verb, Attack.verb, Oppose.verb]
        return [*rolls, Evoke.verb, Compel.verb], {"tested": name, "shifted": name}
    of_its_nature: dict[str, list[Keyword]] = {
        "experience": [experience.Deepen.verb, experience.Consolidate.verb],
        "harm": [healing.Heal.verb, healing.Permanent.verb],
    }
    return [Compel.verb, Evoke.verb, *of_its_nature.get(descriptor.nature, ())], {"source": name}


def fight(state: GenesysState) -> Fight:
    def is_out(owner: Handle) -> bool:
        return bool(state.sheet(owner).defeated_at)

    intents = {it.owner: it.text for it in state.actions.values() if not is_out(it.owner)}
    attacks = [
        PendingAttack(entry, roll.effort.descriptor.owner, roll.target, says("force", attack=roll))
        for entry, roll in state.attacks.items()
    ]
    return Fight(list(intents), next(iter(intents), None), attacks, intents, is_out)


def chance(events: Sequence[Event]) -> float | None:
    roll = next((event.roll for event in events if isinstance(event, RollMade)), None)
    if roll is None or not roll.counts_dice:
        return float(roll.success) if roll else None
    rivals = THROWS.items() if roll.kind == "opposed" else [(None, OUTCOMES)]
    ways = 0
    for (own, own_ways), (theirs, their_ways) in product(THROWS.items(), rivals):
        if roll.thrown(own, theirs).judged().success:
            ways += own_ways * their_ways
    return ways / OUTCOMES**2


def actors(before: GenesysState, events: Sequence[Event]) -> Iterator[Handle | None]:
    controller = before.controller
    for event in events:
        if isinstance(event, RollMade):
            yield controller(event.roll.effort.descriptor.owner)
        elif isinstance(event, Evoked):
            yield controller(event.target.owner)
            if event.by:
                yield event.by
        elif isinstance(event, Compelled):
            yield event.by
        elif isinstance(event, conflict.AttackTaken | conflict.ActionDeclared | HitReduced):
            yield controller(event.owner)
        elif isinstance(event, UseReleased):
            # Whoever could release a compulsion or a harm would never pay to refuse or to heal one.
            use = before.uses.get(event.id)
            yield controller(event.target.owner) if use and not use.compelled else None
        elif isinstance(event, CompulsionRefused | creations.EventAccepted):
            yield event.player
        elif isinstance(event, creations.CreationStep):
            yield from event.players or (None,)


def shuts_out(before: GenesysState, events: Sequence[Event]) -> bool:
    upheld = (before.creations[it.creation] for it in events if isinstance(it, creations.CreationUpheld))
    return any(player.id not in before.absent for it in upheld for player in _yet_to_contest(before, it))


_FOR_PLAYERS = (
    *(Test, Attack, Create, Evoke, Compel, Refuse, Release, Modify, Accept, Contest, Insist, Withdraw),
    *(Declare, Defend, Take, Consequence, Absorb, experience.Deepen, experience.Consolidate),
)
TAPS = Taps(
    usual=(Test.verb, Attack.verb, Create.verb),
    players=[it.verb for it in _FOR_PLAYERS],
    offers=offers,
    from_sheet=from_sheet,
    fight=fight,
    sheet="\n".join(_SHEET),
    dice="4dF",
    opening=says("opening"),
    chance=chance,
    actors=actors,
    owed=frozenset({"refusal_return"}),
    returned=frozenset({"withdrawal", "refusal_return"}),
    shuts_out=shuts_out,
)
