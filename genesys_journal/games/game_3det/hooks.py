"""What the journal asks of the game besides its verbs: advice, completion, `reveal` and the pages' taps."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace

from genesys_journal.core import Event, Handle, Message, Owner, Part, Refused, Voice, is_secret
from genesys_journal.games import AWAITED, UNLIKELY, Cell, Kind, Suggestion, sheetkit
from genesys_journal.games.offers import Fight, Offer, PendingAttack, Recent, Tapped, Taps
from genesys_journal.games.sheetkit import COUNTERS, SheetSuggestions
from genesys_journal.notation import AS, quote
from genesys_journal.notation.tokens import reference
from . import combat
from .combat import Attack, Defend, Initiative, InitiativeRolled, Pass, Use
from .declaring import ARCHETYPE, SCORES, ChooseArchetype, spending
from .efforts import advantages_of
from .health import Damage, Heal
from .sheet import ADVANTAGES, ATTRIBUTES, CURRENCY_WORDS, DISADVANTAGES, HEALTH, POINTS, SKILLS, said
from .state import VictoryState
from .testing import KNOWN_SKILLS, Test


def turn_order(state: VictoryState) -> list[Message]:
    """The secret characters' own order follows the public one."""
    return [_place(state, who) for who in fight(state).order]


def _place(state: VictoryState, who: Handle) -> Message:
    total = state.combatants[who.id].rank[0]
    defeated = state.is_defeated(who)
    return Message("3det.sheet.place", who=who, total=total, defeated=defeated, secret=is_secret(who.id))


def awaiting(state: VictoryState) -> list[Message]:
    return [*_waiting(state, secret=False), *_waiting(state, secret=True)]


def advice(state: VictoryState, events: Sequence[Event]) -> list[Message]:
    kinds = (InitiativeRolled, combat.AttackMade, combat.DefenceMade, combat.AdvantageUsed, combat.TurnPassed)
    if not any(isinstance(event, kinds) for event in events):
        return []
    secret = is_secret(state.entry)
    waiting = _waiting(state, secret=secret)
    if isinstance(events[0], InitiativeRolled):
        order = [_place(state, one.who) for one in state.order(secret=secret)]
        return [Message("3det.sheet.order", order=order), *waiting]
    return waiting


def _waiting(state: VictoryState, *, secret: bool) -> list[Message]:
    if blows := [blow for blow in state.blows if is_secret(blow.entry) == secret]:
        return [
            Message("3det.sheet.awaits.defence", it=b, name=quote(state.name_of(b.target))) for b in blows
        ]
    order = state.order(secret=secret)
    if owing := [one.who for one in order if state.owes_a_roll(one)]:
        return [Message("3det.sheet.awaits.tie", who=owing)]
    first = state.next_to_act(secret=secret)
    return [Message("3det.sheet.awaits.turn", who=first.who, round=first.turns + 1)] if first else []


class VictorySuggestions(SheetSuggestions[VictoryState]):
    answers = (Defend.verb,)

    def parts(self, kind: str, owner: Owner) -> Iterable[Suggestion]:
        if self.verb is Use.verb and kind == ADVANTAGES.slot:
            stats = advantages_of(self.state, owner.handle)
        elif self.verb is Test.verb and kind == SKILLS.slot:
            stats = self.state.stats(owner.handle, SKILLS) + KNOWN_SKILLS
        else:
            return super().parts(kind, owner)
        aliases = {stat.name: stat.aliases for stat in stats if self.sees(stat.id)}
        text = Voice(self.language).text
        return [Suggestion(text(said(name)), spellings=others) for name, others in aliases.items()]

    def owner_ranks(self) -> dict[str, int]:
        state = self.state
        if self.verb is Initiative.verb:
            return dict.fromkeys(state.combatants, UNLIKELY) | super().owner_ranks()
        if self.verb not in (Attack.verb, Use.verb, Pass.verb):
            return super().owner_ranks()
        ranks = {key: UNLIKELY for key in state.wounds if state.is_defeated(state.owners[key].handle)}
        first = state.next_to_act(secret=False)
        return ranks | ({first.who.id: AWAITED} if first and not self.names else {})


def disclose(state: VictoryState, owner: Owner, part: Part | None) -> list[str]:
    """A character comes with its attributes, archetype and resources. The rest is revealed piece by piece."""
    lines = list(_character(state, owner)) if is_secret(owner.id) else []
    if part and not ATTRIBUTES.word(part.name):
        lines += [_ruling(state, owner, part) + line for line in sheetkit.disclose(state, owner, part)]
    return lines + (_resources(state, owner) if is_secret(owner.id) else [])


_ARCHETYPE = Kind(ChooseArchetype.verb)


def _cells(state: VictoryState, owner: Owner, voice: Voice) -> Iterator[Cell]:
    if archetype := state.archetypes.get(owner.id):
        called = f" {voice.text(AS)} {quote(archetype.called)}" if archetype.called else ""
        words = [voice.text(said(archetype.kind)) + called, *map(said, archetype.choices)]
        yield Cell(_ARCHETYPE, "", voice.text(words, ","))
    yield from sheetkit.cells(state, owner, voice)


# Disadvantages come first, since they pay for the rest.
_KIT = sheetkit.columns((DISADVANTAGES, ATTRIBUTES, SKILLS, ADVANTAGES, COUNTERS), COUNTERS, SKILLS)
COLUMNS = replace(_KIT, kinds=(*_KIT.kinds, _ARCHETYPE), counted=(HEALTH, POINTS), cells=_cells)


def _ruling(state: VictoryState, owner: Owner, part: Part | None) -> str:
    known = [
        stat
        for stat in state.stats(owner.handle)
        if not is_secret(stat.id) or stat.section == ATTRIBUTES.key or (part and stat.id == part.id)
    ]
    # A sheet may be over its budget by a ruling, or until a secret disadvantage comes out.
    it = spending(state, owner, known)
    return "ruling " if it.overspent or it.excess_disadvantages else ""


def _character(state: VictoryState, owner: Owner) -> Iterator[str]:
    for blow in state.blows:
        if owner.handle in (blow.attacker, blow.target):
            raise Refused("reveal.attack_awaits", entry=blow.entry)
    name = quote(owner.name)
    ruling = _ruling(state, owner, None)
    if owner.id in state.budgets:
        yield f"points {name} {state.budgets[owner.id]}"
    if stats := state.stats(owner.handle, ATTRIBUTES):
        yield f"{ruling}attribute {name}: " + ", ".join(f"{stat.name} {stat.number}" for stat in stats)
    if archetype := state.archetypes.get(owner.id):
        called = f" as {quote(archetype.called)}" if archetype.called else ""
        yield ", ".join((f"{ruling}archetype {name}: {archetype.kind}{called}", *archetype.choices))


def _resources(state: VictoryState, owner: Owner) -> list[str]:
    """They come last, and an overdraft last of all: every line after one would need a ruling too."""
    name = quote(owner.name)
    who = owner.handle
    lines = [f"damage {name} {state.wounds[who.id]}"] if state.wounds.get(who.id) else []
    if who.id in state.went_beyond:
        lines.append(f"beyond {name}")
    for currency in sorted(CURRENCY_WORDS, key=lambda currency: state.balance(who, currency) < 0):
        held = state.balance(who, currency)
        if change := held - state.full(who, currency):
            verb = "grant" if change > 0 else "charge" if held >= 0 else "ruling charge"
            lines.append(f"{verb} {name} {abs(change)} {CURRENCY_WORDS[currency].english}")
    return lines


def fight(state: VictoryState) -> Fight:
    order = [one.who for secret in (False, True) for one in state.order(secret=secret)]
    first = state.next_to_act(secret=False)
    attacks = [
        PendingAttack(it.entry, it.attacker, it.target, Message("3det.form.force", total=it.total))
        for it in state.blows
    ]
    return Fight(order, first.who if first else None, attacks, is_out=state.is_defeated)


def offers(state: VictoryState, recent: Recent) -> Iterator[Offer]:
    for attack in fight(state).attacks:
        offer = Offer.to(state, attack.target, Defend.verb, attack.lead, attack.entry)
        yield replace(offer, answers={**offer.answers, "attack": attack.entry})
    for one in filter(state.owes_a_roll, state.combatants.values()):
        yield Offer.to(state, one.who, Initiative.verb, Message("3det.sheet.awaits.tie", who=one.who))


def from_sheet(state: VictoryState, owner: Owner, part: Part | None) -> Tapped:
    if part is None:
        return [it.verb for it in (Attack, Test, Initiative, Pass, Damage, Heal)], {}
    section = state.section_at(part)
    if section is ATTRIBUTES:
        return [Test.verb, Attack.verb], {"attribute": part.name}
    if section is SKILLS:
        return [Test.verb], {"skill": quote(part.name)}
    if section is ADVANTAGES:
        return [Use.verb], {"advantage": reference(part)}
    return sheetkit.from_sheet(state, owner, part) if section else ([Damage.verb, Heal.verb], {})


TAPS = Taps(
    usual=(Test.verb, Attack.verb, Initiative.verb),
    players=[it.verb for it in (Test, Attack, Initiative, Defend, Use, Pass)],
    offers=offers,
    from_sheet=from_sheet,
    fight=fight,
    sheet=sheetkit.builder(
        f"attribute <=name> : {SCORES}",
        f"[archetype <=name> : {ARCHETYPE}]",
        DISADVANTAGES,
        SKILLS,
        ADVANTAGES,
    ),
)
