"""From entries to the books, in one pass. For one session, only the entries that bear on it are read."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace
from functools import partial

from genesys_journal import MESA, Event, Handle, Moment, State, Step, Transfer
from genesys_journal.core.hidden import TakenBack
from genesys_journal.core.names import Named, exactly, is_secret
from genesys_journal.games.common import A_REFUSAL, A_TALLY, DisputeOpened, DisputeSettled, Tallied
from genesys_journal.games.common.ledger import ContestStep
from genesys_journal.journal.recording.deciding import Ruled
from genesys_journal.journal.timeline.index import Correction
from genesys_journal.journal.timeline.steps import Superseded
from genesys_journal_projections.common import Accounting, remark_of, view_of
from .books import (
    Account,
    BookedCorrection,
    BookedDispute,
    Books,
    Contest,
    Move,
    Overdraft,
    Round,
    Ruling,
    Source,
    Tally,
    net,
)


def books_of(moment: Moment, session: int | None = None) -> Books:
    steps = enumerate(moment.steps()) if session is None else _steps_bearing_on(moment, session)
    return books_from(moment.state, steps, session)


def books_from(today: State, steps: Iterable[tuple[int, Step]], session: int | None = None) -> Books:
    """Each step comes with its `Source.order`, which shows where entries were skipped."""
    ledger = _Ledger(today)
    opening = closing = None
    for order, step in steps:
        at = source_of(step, order)
        ledger.post(step, at)
        if session in (None, at.booked_in):
            opening, closing = opening or step.before, step.after
    books = ledger.close()
    if session is not None:
        disputes = [dispute for dispute in books.disputes if closing and _is_open_in(dispute, session)]
        books = replace(books.only(lambda at: at.booked_in == session), session=session, disputes=disputes)
    if opening and closing:
        books.accounts.extend(_accounts(books, opening, closing))
    return books


def source_of(step: Step, order: int) -> Source:
    scene, sessions = step.after.scene, step.after.sessions
    return Source(step.number, order, step.line, step.author, step.time, step.during, scene, sessions)


class _Ledger:
    """The books while they are being written, with what a later entry may need to look up."""

    def __init__(self, today: State) -> None:
        self._accounting = view_of(today).accounting
        self._books = Books(today.currencies)
        self._balances: Counter[tuple[Handle, str]] = Counter()
        self._previous: Source | None = None
        self._creations: dict[str, Contest] = {}
        self._disputes: dict[tuple[str, Handle], BookedDispute] = {}
        self._corrections: dict[str, BookedCorrection] = {}
        self._last_agreed: dict[tuple[Handle, str | None], Tally] = {}
        self._last_refusal: dict[Handle, Move] = {}
        self._by_entry: defaultdict[str, list[Move]] = defaultdict(list)
        self._by_correction: defaultdict[str, list[Move]] = defaultdict(list)

    def post(self, step: Step, at: Source) -> None:
        if self._previous is None or self._previous.order + 1 != at.order:
            # Entries were skipped, so the running balances are taken from the game's state.
            self._previous = None
            for key in _account_keys(step.before, self._books.currencies):
                self._balances[key] = step.before.balance(*key)
        for old in step.superseded:
            events = tuple(_with_todays_accounts(event, step.after) for event in old.events)
            self._post_moves(at, replace(old, events=events), old.undone_by)
        moves = self._post_moves(at, step, None)
        for event in step.events:
            if isinstance(event, ContestStep):
                self._post_round(at, event, moves, remark_of(step))
            elif isinstance(event, Tallied):
                self._post_tally(at, event)
            elif isinstance(event, DisputeOpened):
                self._post_dispute(at, event, remark_of(step))
            elif isinstance(event, DisputeSettled):
                dispute = self._disputes[event.dispute, event.player]
                dispute.settled_at, dispute.decision = at, event.decision
            elif isinstance(event, Ruled):
                players = frozenset(player for move in moves for player in move.players)
                self._books.rulings.append(Ruling(at, event.sentence(), players))
            elif isinstance(event, Correction):
                self._post_correction(at, event)
        if moves:
            for (player, currency), change in net(moves).items():
                if change < 0 and (balance := self._balances[player, currency]) < 0:
                    self._books.overdrafts.append(Overdraft(at, player, currency, balance))
        self._previous = at

    def close(self) -> Books:
        creations = self._creations.values()
        self._books.contests.extend(it for it in creations if it.outcome != "standing")
        self._books.uncontested.extend(it.at for it in creations if it.outcome == "standing")
        self._books.disputes.extend(self._disputes.values())
        self._books.corrections.extend(self._corrections.values())
        return self._books

    def _post_moves(self, at: Source, version: Step | Superseded, undone_by: str | None) -> list[Move]:
        moves, events = [], version.events
        for transfer in (event for event in events if isinstance(event, Transfer)):
            # Players no longer see what a movement paid for, once its entry is taken back.
            is_hidden = any(isinstance(event, TakenBack) for event in events)
            game = Accounting() if is_hidden else self._accounting
            move = Move(
                at,
                transfer.currency,
                transfer.payer,
                transfer.payee,
                transfer.amount,
                transfer.cause,
                transfer.about,
                game.words(transfer, events),
                tuple(game.rules(transfer, events)),
                transfer.cause in self._accounting.refusals,
                remark_of(version),
                version.corrected_by,
                undone_by,
                {} if undone_by else self._pay(transfer),
            )
            moves.append(move)
            self._by_entry[at.entry].append(move)
            for correction in filter(None, {version.corrected_by, undone_by}):
                self._by_correction[correction].append(move)
            if move.is_refusal and not undone_by:
                self._last_refusal[move.payer] = move
        self._books.moves.extend(moves)
        return moves

    def _pay(self, transfer: Transfer) -> dict[Handle, int]:
        self._balances[transfer.payer, transfer.currency] -= transfer.amount
        self._balances[transfer.payee, transfer.currency] += transfer.amount
        return {side: self._balances[side, transfer.currency] for side in (transfer.payer, transfer.payee)}

    def _post_round(self, at: Source, event: ContestStep, moves: list[Move], remark: str) -> None:
        creator = event.players[0] if event.players else MESA
        contest = self._creations.setdefault(event.creation, Contest(at, creator, event.subject))
        contest.rounds.append(Round(at, event.status, event.players, remark))
        contest.moves += moves

    def _post_tally(self, at: Source, event: Tallied) -> None:
        balance = self._balances[event.player, event.currency or self._books.currencies[0]]
        tally = Tally(at, event.player, event.counted, event.booked, balance, event.currency)
        self._books.tallies.append(tally)
        if event.counted == event.booked:
            self._last_agreed[event.player, event.currency] = tally

    def _post_dispute(self, at: Source, event: DisputeOpened, remark: str) -> None:
        player, tallies = event.player, self._books.tallies
        tally = tallies[-1] if tallies and tallies[-1].at is at else None
        if event.about:
            evidence = self._by_entry.get(event.about, [])
        else:  # A refusal counts if it is of this session or the one before.
            refusal = self._last_refusal.get(player)
            evidence = [refusal] if refusal and at.booked_in - refusal.at.booked_in <= 1 else []
        agreed = self._last_agreed.get((player, tally.currency if tally else None))
        dispute = BookedDispute(at, player, event.about, event.claim or remark, tally, agreed, evidence)
        self._disputes[at.entry, player] = dispute

    def _post_correction(self, at: Source, event: Correction) -> None:
        is_late = self._previous is None or self._previous.entry != event.entry
        moves = self._by_correction.pop(at.entry, [])
        self._corrections[at.entry] = BookedCorrection(at, event.entry, moves, is_late)
        if earlier := self._corrections.get(event.entry):
            earlier.undone_by = at.entry


def _with_todays_accounts(event: Event, state: State) -> Event:
    """Amending a `player` line can hand an id to someone else, so a struck move goes by its names."""

    def account(then: Handle) -> Handle:
        if then == MESA:
            return then
        namesakes = (o for o in state.owners.named_like(then.name) if is_secret(o.id) == is_secret(then.id))
        holders: list[Named] = [*(namesakes if state.characters_hold_accounts else state.players.values())]
        holder = exactly(then.name, holders)
        return Handle(holder.id, holder.name) if holder else Handle(f"{then.id}/{then.name}", then.name)

    if not isinstance(event, Transfer):
        return event
    return event.model_copy(update={"payer": account(event.payer), "payee": account(event.payee)})


def _accounts(books: Books, opening: State, closing: State) -> Iterator[Account]:
    received: Counter[tuple[Handle, str]] = Counter()
    paid: Counter[tuple[Handle, str]] = Counter()
    for move in books.moves:
        if not move.undone_by:
            received[move.payee, move.currency] += move.amount
            paid[move.payer, move.currency] += move.amount
    for key in _account_keys(closing, books.currencies):
        is_closed = key[0].id in closing.character_accounts and key[0].id not in closing.owners
        yield Account(*key, opening.balance(*key), received[key], paid[key], closing.balance(*key), is_closed)


def _account_keys(state: State, currencies: Sequence[str]) -> list[tuple[Handle, str]]:
    holders = dict.fromkeys((*state.account_holders(), *state.character_accounts.values(), MESA))
    return [(holder, currency) for currency in currencies for holder in holders]


def _is_open_in(dispute: BookedDispute, session: int) -> bool:
    last = dispute.settled_at.booked_in if dispute.settled_at else session
    return dispute.at.booked_in <= session <= last


def _steps_bearing_on(moment: Moment, session: int) -> Iterator[tuple[int, Step]]:
    """Its entries and the disputes open at its start, and all that `Event.recalls` links to them."""
    found: set[int] = set()
    own = moment.places_in(session)
    waiting = list(range(1, own.stop) if session == 1 else own)
    if own:
        inherited = next(moment.steps_after(own.start - 1)).before.disputes
        waiting += [moment.place_of(dispute.entry) for dispute in inherited]
    while waiting:
        if (place := waiting.pop()) in found:
            continue
        found.add(place)
        waiting += moment.places_recalling(moment.number_at(place))
        for event in moment.events_at(place):
            entries = (key for key in event.recalls() if key.removeprefix("s").isdecimal())
            waiting += map(moment.place_of, entries)
            if isinstance(event, DisputeOpened):
                waiting += _evidence_for(moment, event, place)
    for place in sorted(found):
        if place - 1 not in found:
            steps = moment.steps_after(place - 1)
        yield place - 1, next(steps)


def _evidence_for(moment: Moment, dispute: DisputeOpened, place: int) -> Iterator[int]:
    """The player's last tally that agreed and, if no entry is named, their last refusal."""
    player, refusals = dispute.player, view_of(moment.state).accounting.refusals

    def latest(subject: str, wanted: Callable[[Event], bool]) -> list[int]:
        earlier = (at for at in reversed(moment.places_recalling(subject)) if at < place)
        return next(([at] for at in earlier if any(map(wanted, moment.events_at(at)))), [])

    def agrees(currency: str | None, e: Event) -> bool:
        return isinstance(e, Tallied) and (e.player, e.currency, e.counted) == (player, currency, e.booked)

    def refuses(e: Event) -> bool:
        return isinstance(e, Transfer) and e.payer == player and e.cause in refusals

    currencies = moment.state.currencies
    for currency in currencies if len(currencies) > 1 else (None,):
        yield from latest(A_TALLY, partial(agrees, currency))
    if not dispute.about:
        yield from latest(A_REFUSAL, refuses)
