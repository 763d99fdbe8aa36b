"""What the journal asks of the game besides its verbs: advice, turn order, completion and the pages' taps."""

from collections.abc import Iterable, Iterator, Sequence

from genesys_journal.core import Event, Message, Owner, Part
from genesys_journal.games import AWAITED, LIKELY, Fight, Offer, Recent, Suggestion, Tapped, Taps, sheetkit
from genesys_journal.games.sheetkit import SheetSuggestions
from genesys_journal.notation import Slot
from genesys_journal.notation.tokens import reference
from .actions import Act, Attack, DropBack, Pass, Test, TurnPassed
from .cards import FULL_DECK
from .chase import ChaseJoined, ChaseStarted, StartChase
from .declaring import Recover, Shake
from .efforts import RollEvent
from .manoeuvres import Complication, Flee, FlightAttempted, Force, Oppose
from .rounds import Draw, HandDealt, Keep, Round
from .state import EDGES, HINDRANCES, PUBLIC, TRAITS, Runner, SavageState


def still_to_act(state: SavageState) -> list[Runner]:
    """In order, without those who were passed over."""
    reached = min((state.height_of(r) for r in state.order if r.has_acted), default=None)
    return [r for r in state.order if not r.has_acted and (reached is None or state.height_of(r) <= reached)]


def awaiting(state: SavageState) -> list[Message]:
    if not state.has_chase:
        return []
    if not state.round:
        return [Message("savage-worlds.notice.first_round")]
    found = [_turns(state)]
    for runner in state.order:
        if runner.flight:
            total = runner.flight.total
            found.append(Message("savage-worlds.notice.fleeing", owner=runner.owner, total=total))
        if runner.owes_complication:
            found.append(Message("savage-worlds.notice.club", owner=runner.owner, card=runner.card))
    return found


def _turns(state: SavageState) -> Message:
    if undealt := [runner.owner for runner in state.drivers if not runner.card]:
        return Message("savage-worlds.notice.to_draw", round=state.round, names=undealt)
    turns = [_turn(state, runner) for runner in still_to_act(state)]
    way = "to_act" if turns else "all_acted"
    return Message(f"savage-worlds.notice.{way}", round=state.round, turns=turns)


def _turn(state: SavageState, runner: Runner) -> Message:
    return Message("savage-worlds.notice.turn", owner=runner.owner, card=state.driver_of(runner).card)


def turn_order(state: SavageState) -> list[Message]:
    return [_turn(state, runner) for runner in state.order]


def in_force(state: SavageState) -> list[Message]:
    left = len(state.decks[PUBLIC].left)
    return [Message("savage-worlds.notice.deck", left=left)] if state.has_chase else []


def advice(state: SavageState, events: Sequence[Event]) -> list[Message]:
    if not state.has_chase:
        return []
    found = [_turns(state)] if any(isinstance(event, HandDealt) for event in events) else []
    for event in events:
        if isinstance(event, ChaseStarted | ChaseJoined):
            found += _unknown_speeds(state)
            found += [] if state.round else [Message("savage-worlds.notice.first_round")]
        if isinstance(event, FlightAttempted) and event.success:
            found.append(Message("savage-worlds.notice.may_oppose", total=event.effort.total))
        if isinstance(event, RollEvent | TurnPassed):
            runner = state.runners.get(event.owner.id)
            if runner and runner.has_acted and runner.owes_complication:
                found.append(Message("savage-worlds.notice.club", owner=runner.owner, card=runner.card))
    return found


def _unknown_speeds(state: SavageState) -> list[Message]:
    driving = {it.side for it in state.drivers if not it.on_foot}
    unknown = [it.owner for it in state.drivers if not it.speed and driving - {it.side}]
    return [Message("savage-worlds.notice.no_speed", names=unknown)] if unknown else []


_LETTERS = str.maketrans("♠♥♦♣", "SHDC")


class SavageSuggestions(SheetSuggestions[SavageState]):
    def words(self, slot: Slot) -> Iterable[Suggestion]:
        if slot.kind != "savage-worlds.card":
            return super().words(slot)
        runner = self.subject and self.state.runners.get(self.subject.id)
        # Not only those that are left: the line may itself bring a shuffle, or be a secret one.
        cards = runner.choices if runner and self.verb is Keep.verb else FULL_DECK[:-1]
        texts = (card.written(self.language) for card in reversed(cards))
        return [Suggestion(text, slot, spellings=(text.translate(_LETTERS),), written=text) for text in texts]

    def owner_ranks(self) -> dict[str, int]:
        state = self.state
        if self.verb in (Draw.verb, Round.verb):
            awaited = [runner for runner in state.drivers if not runner.card or self.verb is Round.verb]
        else:
            awaited = [] if self.subject else still_to_act(state)[:1]
        ranks = super().owner_ranks() or {runner.owner.id: AWAITED for runner in awaited}
        return dict.fromkeys(state.runners, LIKELY) | ranks


def fight(state: SavageState) -> Fight:
    return Fight([it.owner for it in state.order], next((it.owner for it in still_to_act(state)), None))


def offers(state: SavageState, recent: Recent) -> Iterator[Offer]:
    if not state.has_chase:
        return
    for runner in state.order:
        if runner.has_acted and runner.owes_complication:
            lead = Message("savage-worlds.form.club", owner=runner.owner)
            yield Offer.to(state, runner.owner, Complication.verb, lead)
        if flight := runner.flight:
            lead = Message("savage-worlds.notice.fleeing", owner=runner.owner, total=flight.total)
            rivals = (it.owner for it in state.drivers if it.side != runner.side)
            for rival in rivals:
                if rival not in flight.opposed_by:
                    yield Offer.to(state, rival, Oppose.verb, lead)
    if due := fight(state).due:
        lead = Message("savage-worlds.form.to_act", owner=due)
        yield from (Offer.to(state, due, it.verb, lead) for it in (Act, Force, Flee, Pass))
    else:
        yield Offer(Round.verb, lead=Message("savage-worlds.form.to_deal"), at_once=True, urgent=True)


def from_sheet(state: SavageState, owner: Owner, part: Part | None) -> Tapped:
    if part is None:
        return [it.verb for it in (Force, Flee, Pass, DropBack, Shake, Recover)], {}
    if state.section_at(part) is TRAITS:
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
