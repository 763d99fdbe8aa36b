"""3DeT on a page: what waits for whom, what a tap on a sheet may mean, and how a fight stands."""

from collections.abc import Iterator

from genesys_journal.core import Message, Owner, Part
from genesys_journal.games import Fight, Offer, PendingAttack, Recent, Tapped, Taps, sheetkit
from genesys_journal.notation.tokens import quote, reference
from .combat import Attack, Defend, Initiative, Pass, Use
from .declaring import ARCHETYPE, SCORES
from .health import Damage, Heal
from .sheet import ADVANTAGES, ATTRIBUTES, DISADVANTAGES, SKILLS
from .state import VictoryState
from .testing import Test


def fight(state: VictoryState) -> Fight:
    order = [one.who for secret in (False, True) for one in state.order(secret=secret)]
    first = state.next_to_act(secret=False)
    attacks = [
        PendingAttack(it.entry, it.attacker, it.target, Message("3det.form.force", total=it.total))
        for it in state.blows
    ]
    return Fight(order, first.who if first else None, attacks, is_out=state.is_defeated)


def offers(state: VictoryState, recent: Recent) -> Iterator[Offer]:
    for it in fight(state).attacks:
        answers = {"who": quote(state.name_of(it.target)), "attack": it.entry}
        yield Offer(Defend.verb, answers, None, [state.controller(it.target)], it.entry, it.lead, urgent=True)
    for one in filter(state.owes_a_roll, state.combatants.values()):
        who, lead = {"who": quote(state.name_of(one.who))}, Message("3det.sheet.awaits.tie", who=one.who)
        yield Offer(Initiative.verb, who, None, [state.controller(one.who)], lead=lead, urgent=True)


def from_sheet(state: VictoryState, owner: Owner, part: Part | None) -> Tapped:
    stat = part and state.stat(owner.handle, part)
    if not (part and stat):
        return [
            it.verb for it in ((Damage, Heal) if part else (Attack, Test, Initiative, Pass, Damage, Heal))
        ], {}
    if stat.section == ATTRIBUTES.key:
        return [Test.verb, Attack.verb], {"attribute": stat.name}
    if stat.section == SKILLS.key:
        return [Test.verb], {"skill": quote(stat.name)}
    if stat.section == ADVANTAGES.key:
        return [Use.verb], {"advantage": reference(part)}
    return sheetkit.from_sheet(state, owner, part)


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
