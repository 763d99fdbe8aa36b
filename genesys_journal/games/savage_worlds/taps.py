"""The chase on a page: what waits for whom, what a tap on a sheet may mean, and whose turn it is."""

from collections.abc import Iterator

from genesys_journal.core import Message, Owner, Part
from genesys_journal.games import Command, Fight, Offer, Recent, Tapped, Taps, sheetkit
from genesys_journal.notation.tokens import quote, reference
from .actions import Act, Attack, DropBack, Pass, Test
from .chase import StartChase
from .declaring import Recover, Shake
from .hooks import still_to_act
from .manoeuvres import Complication, Flee, Force, Oppose
from .rounds import Keep, Round
from .state import EDGES, HINDRANCES, TRAITS, Runner, SavageState


def fight(state: SavageState) -> Fight:
    if not (chase := state.chase):
        return Fight()
    return Fight([it.owner for it in chase.order], next((it.owner for it in still_to_act(chase)), None))


def offers(state: SavageState, recent: Recent) -> Iterator[Offer]:
    if not (chase := state.chase):
        return

    def of(runner: Runner, it: type[Command], lead: Message) -> Offer:
        who, players = {"who": quote(state.name_of(runner.owner))}, [state.controller(runner.owner)]
        return Offer(it.verb, who, None, players, lead=lead, urgent=True)

    for runner in chase.order:
        if runner.has_acted and runner.owes_complication:
            yield of(runner, Complication, Message("savage-worlds.form.club", owner=runner.owner))
        if flight := runner.flight:
            lead = Message("savage-worlds.notice.fleeing", owner=runner.owner, total=flight.total)
            rivals = (it for it in chase.drivers if it.entrant.side != runner.entrant.side)
            yield from (of(it, Oppose, lead) for it in rivals if it.owner not in flight.opposed_by)
    if waiting := still_to_act(chase):
        lead = Message("savage-worlds.form.to_act", owner=waiting[0].owner)
        yield from (of(waiting[0], it, lead) for it in (Act, Force, Flee, Pass))
    else:
        yield Offer(Round.verb, lead=Message("savage-worlds.form.to_deal"), at_once=True, urgent=True)


def from_sheet(state: SavageState, owner: Owner, part: Part | None) -> Tapped:
    if part is None:
        return [it.verb for it in (Force, Flee, Pass, DropBack, Shake, Recover)], {}
    if (stat := state.stat(owner.handle, part)) and stat.section == TRAITS.key:
        return [Test.verb, Act.verb, Attack.verb], {"tested": reference(part)}
    return sheetkit.from_sheet(state, owner, part)


TAPS = Taps(
    usual=(Test.verb, Attack.verb, StartChase.verb),
    players=[it.verb for it in (Test, Attack, Act, Force, Flee, Oppose, Complication, Pass, DropBack, Keep)],
    offers=offers,
    from_sheet=from_sheet,
    fight=fight,
    sheet=sheetkit.builder(TRAITS, EDGES, HINDRANCES),
)
