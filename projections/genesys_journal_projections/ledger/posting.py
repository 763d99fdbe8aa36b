"""One pass over the journal that posts each entry to the books. It keeps no step."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from typing import TypeVar

from genesys_journal import MESA, Event, Handle, Moment, State, Step, Transfer
from genesys_journal.core import Owner, Player, exactly, is_secret
from genesys_journal.games.common import ContestStep, DisputeOpened, DisputeSettled, Remarked, Tallied
from genesys_journal.journal.recording.deciding import Ruled
from genesys_journal.journal.timeline.corrections import Correction
from genesys_journal_projections.common import view_of

from .books import (
    Amendment,
    Books,
    Contest,
    Dispute,
    Move,
    Overdraft,
    Round,
    Ruling,
    Source,
    Tally,
    accounts_between,
    holders_in,
    net,
)
from .session import places_of_session

E = TypeVar("E", bound=Event)


def books_of(moment: Moment, session: int | None = None) -> Books:
    if session is None:
        return posted(moment.state, moment.steps())
    return _posted(moment.state, _steps_at(moment, places_of_session(moment, session)), session)


def posted(now: State, steps: Iterable[Step], session: int | None = None) -> Books:
    return _posted(now, enumerate(steps), session)


def _steps_at(moment: Moment, places: set[int]) -> Iterator[tuple[int, Step]]:
    for place in sorted(places):
        if place - 1 not in places:
            steps = moment.steps_after(place - 1)
        yield place - 1, next(steps)


def _posted(now: State, steps: Iterable[tuple[int, Step]], session: int | None) -> Books:
    ledger = _Ledger(now)
    opening = closing = None
    for order, step in steps:
        at = source_of(step, order)
        ledger.post(step, at)
        if session in (None, at.booked_in):
            opening, closing = opening or step.before, step.after
    found = ledger.closed()
    if session is not None:
        disputes = [dispute for dispute in found.disputes if dispute.is_open_in(session)]
        found = replace(found.only(lambda at: at.booked_in == session), disputes=disputes if closing else [])
    accounts = accounts_between(found, opening, closing) if opening and closing else ()
    return replace(found, session=session, accounts=list(accounts))


def source_of(step: Step, order: int) -> Source:
    scene, sessions = step.after.scene, step.after.sessions
    return Source(step.number, order, step.line, step.author, step.time, step.during, scene, sessions)


def _remark_in(events: Iterable[Event]) -> str:
    return next((event.text for event in _each(Remarked, events)), "")


class _Ledger:
    def __init__(self, now: State) -> None:
        self._accounting = view_of(now).accounting
        self._books = Books(now.currencies)
        self._balances: Counter[tuple[Handle, str]] = Counter()
        self._next = 0
        self._previous: str | None = None
        self._creations: dict[str, Contest] = {}
        self._disputes: dict[tuple[str, Handle], Dispute] = {}
        self._amendments: dict[str, Amendment] = {}
        self._agreed: dict[tuple[Handle, str | None], Tally] = {}
        self._refused: dict[Handle, Move] = {}
        self._by_entry: defaultdict[str, list[Move]] = defaultdict(list)
        self._struck_by: defaultdict[str, list[Move]] = defaultdict(list)
        self._added_by: defaultdict[str, list[Move]] = defaultdict(list)

    def post(self, step: Step, at: Source) -> None:
        if at.order != self._next:
            self._carry_forward(step.before)
            self._previous = None
        self._next = at.order + 1
        for old in step.superseded:
            events = [_with_todays_accounts(event, step.after) for event in old.events]
            self._post_moves(at, events, old.corrected_by, old.undone_by)
        moves = self._post_moves(at, step.events, step.corrected_by, None)
        for event in step.events:
            if isinstance(event, ContestStep):
                self._post_round(at, event, moves, _remark_in(step.events))
            elif isinstance(event, Tallied):
                self._post_tally(at, event)
            elif isinstance(event, DisputeOpened):
                self._post_dispute(at, event, _remark_in(step.events))
            elif isinstance(event, DisputeSettled):
                dispute = self._disputes[event.dispute, event.player]
                dispute.settled_at, dispute.decision = at, event.decision
            elif isinstance(event, Ruled):
                players = frozenset(player for move in moves for player in move.players)
                self._books.rulings.append(Ruling(at, event.sentence(), players))
            elif isinstance(event, Correction):
                self._post_correction(at, event)
        if moves:
            self._post_overdrafts(at, moves)
        self._previous = at.entry

    def closed(self) -> Books:
        contests = [creation for creation in self._creations.values() if creation.outcome != "standing"]
        uncontested = [creation.at for creation in self._creations.values() if creation.outcome == "standing"]
        disputes, amendments = list(self._disputes.values()), list(self._amendments.values())
        return replace(
            self._books, contests=contests, uncontested=uncontested, disputes=disputes, amendments=amendments
        )

    def _carry_forward(self, state: State) -> None:
        """After entries that were not read, the running balances are taken from the game's state."""
        for holder in holders_in(state):
            for currency in self._books.currencies:
                self._balances[holder, currency] = state.balance(holder, currency)

    def _post_moves(
        self, at: Source, events: Sequence[Event], corrected_by: str | None, undone_by: str | None
    ) -> list[Move]:
        moves = [
            Move(
                at,
                transfer.currency,
                transfer.payer,
                transfer.payee,
                transfer.amount,
                transfer.cause,
                transfer.about,
                self._accounting.words(transfer, events),
                tuple(self._accounting.rules(transfer, events)),
                transfer.cause in self._accounting.refusals,
                _remark_in(events),
                corrected_by,
                undone_by,
                {} if undone_by else self._pay(transfer),
            )
            for transfer in _each(Transfer, events)
        ]
        for move in moves:
            self._books.moves.append(move)
            self._by_entry[at.entry].append(move)
            if corrected_by:
                self._added_by[corrected_by].append(move)
            if undone_by:
                self._struck_by[undone_by].append(move)
            elif move.is_refusal:
                self._refused[move.payer] = move
        return moves

    def _pay(self, transfer: Transfer) -> dict[Handle, int]:
        self._balances[transfer.payer, transfer.currency] -= transfer.amount
        self._balances[transfer.payee, transfer.currency] += transfer.amount
        return {side: self._balances[side, transfer.currency] for side in (transfer.payer, transfer.payee)}

    def _post_round(self, at: Source, event: ContestStep, moves: list[Move], remark: str) -> None:
        if event.creation not in self._creations:
            creator = event.players[0] if event.players else MESA
            self._creations[event.creation] = Contest(at, creator, event.subject)
        contest = self._creations[event.creation]
        contest.rounds.append(Round(at, event.status, event.players, remark))
        contest.moves += moves

    def _post_tally(self, at: Source, event: Tallied) -> None:
        balance = self._balances[event.player, event.currency or self._books.currencies[0]]
        tally = Tally(at, event.player, event.counted, event.booked, balance, event.currency)
        self._books.tallies.append(tally)
        if event.counted == event.booked:
            self._agreed[event.player, event.currency] = tally

    def _post_dispute(self, at: Source, event: DisputeOpened, remark: str) -> None:
        player, tallies = event.player, self._books.tallies
        tally = tallies[-1] if tallies and tallies[-1].at is at else None
        if event.about:
            evidence = self._by_entry.get(event.about, [])
        else:
            refusal = self._refused.get(player)
            evidence = [refusal] if refusal and _is_recent(refusal.at, at) else []
        agreed = self._agreed.get((player, tally.currency if tally else None))
        self._disputes[at.entry, player] = Dispute(
            at, player, event.about, event.claim or remark, tally, agreed, evidence
        )

    def _post_correction(self, at: Source, event: Correction) -> None:
        struck, added = self._struck_by.pop(at.entry, ()), self._added_by.pop(at.entry, ())
        is_late = event.entry != self._previous
        self._amendments[at.entry] = Amendment(at, event.entry, tuple(struck), tuple(added), is_late)
        if earlier := self._amendments.get(event.entry):
            self._amendments[event.entry] = replace(earlier, undone_by=at.entry)

    def _post_overdrafts(self, at: Source, moves: list[Move]) -> None:
        for (player, currency), change in net(moves).items():
            if change < 0 and (balance := self._balances[player, currency]) < 0:
                self._books.overdrafts.append(Overdraft(at, player, currency, balance))


def _with_todays_accounts(event: Event, state: State) -> Event:
    """Amending a `player` line can hand an id to someone else, so a struck move goes by its names."""

    def account(then: Handle) -> Handle:
        if then == MESA:
            return then
        namesakes = (o for o in state.owners.named_like(then.name) if is_secret(o.id) == is_secret(then.id))
        holders: Iterable[Owner | Player] = (
            namesakes if state.characters_hold_accounts else state.players.values()
        )
        holder = exactly(then.name, holders)
        return holder.handle if holder else Handle(f"{then.id}/{then.name}", then.name)

    if not isinstance(event, Transfer):
        return event
    return event.model_copy(update={"payer": account(event.payer), "payee": account(event.payee)})


def _is_recent(then: Source, now: Source) -> bool:
    """In the same session or the one before."""
    return now.booked_in - then.booked_in <= 1


def _each(kind: type[E], events: Iterable[Event]) -> list[E]:
    return [event for event in events if isinstance(event, kind)]
