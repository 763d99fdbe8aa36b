"""From the postings to the books. For one session, only the entries that bear on it are read."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from functools import partial

from genesys_journal import MESA, Event, Handle, Moment, State, Transfer
from genesys_journal.games import new_state
from genesys_journal.games.common import A_REFUSAL, A_TALLY, DisputeOpened, Tallied
from genesys_journal.journal.timeline.events import EntryReplaced, ImportUndone
from genesys_journal_projections.common import view_of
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
    Settlement,
    Tally,
)
from .posting import Ledger, Posting


def books_of(moment: Moment, session: int | None = None, *, language: str | None = None) -> Books:
    ledger = Ledger(moment, language)
    if session is None:
        books = books_from(ledger.today, ledger.rows())
        return with_accounts(books, new_state(), ledger.today) if moment.length else books
    if not (own := moment.places_in(session)):
        return Books(ledger.today.currencies, session)
    own = range(1, own.stop) if session == 1 else own
    first, last = (next(moment.steps_after(place - 1)) for place in (own[0], own[-1]))
    inherited = [moment.place_of(dispute.entry) for dispute in first.before.disputes]
    books = books_around(ledger, [*own, *inherited])
    disputes = [dispute for dispute in books.disputes if _is_open_in(dispute, session)]
    books = replace(books.only(lambda at: at.place in own), session=session, disputes=disputes)
    return with_accounts(books, first.before, last.after)


def books_around(ledger: Ledger, places: list[int]) -> Books:
    """Whole in what these entries took part in, and only in that."""
    return books_from(ledger.today, ledger.rows_at(_places_bearing_on(ledger.moment, places)))


def books_from(today: State, postings: Iterable[Posting]) -> Books:
    """Without their accounts. It ties each posting to the earlier ones that it is about."""
    books = Books(today.currencies)
    creations: dict[str, Contest] = {}
    disputes: dict[tuple[str, Handle], BookedDispute] = {}
    corrections: dict[str, BookedCorrection] = {}
    moves_of, changed_by = defaultdict[str, list[Move]](list), defaultdict[str, list[Move]](list)
    last_agreed: dict[tuple[Handle, str | None], Tally] = {}
    last_refusal: dict[Handle, Move] = {}
    for it in postings:
        match it:
            case Move():
                books.moves.append(it)
                moves_of[it.at.entry].append(it)
                for correction in filter(None, (it.corrected_by, it.undone_by)):
                    changed_by[correction].append(it)
                if it.is_refusal and not it.undone_by:
                    last_refusal[it.payer] = it
            case Round():
                creator = it.players[0] if it.players else MESA
                contest = creations.setdefault(it.creation, Contest(it.at, creator, it.subject))
                contest.rounds.append(it)
                contest.moves += (move for move in moves_of[it.at.entry] if not move.undone_by)
            case Tally():
                books.tallies.append(it)
                if it.counted == it.booked:
                    last_agreed[it.player, it.currency] = it
            case BookedDispute():
                # A refusal counts if it is of this session or the one before.
                refusal = last_refusal.get(it.player)
                recent = [refusal] if refusal and it.at.booked_in - refusal.at.booked_in <= 1 else []
                evidence = moves_of[it.about] if it.about else recent
                agreed = last_agreed.get((it.player, it.tally.currency if it.tally else None))
                disputes[it.at.entry, it.player] = replace(it, last_agreed=agreed, evidence=evidence)
            case Settlement() if (it.dispute, it.player) in disputes:
                disputes[it.dispute, it.player].settlement = it
            case BookedCorrection():
                corrections[it.at.entry] = replace(it, moves=changed_by.pop(it.at.entry, []))
                if not it.at.late and (earlier := corrections.get(it.target)) and not earlier.at.late:
                    earlier.undone_by = it.at.entry
            case Ruling():
                books.rulings.append(it)
            case Overdraft():
                books.overdrafts.append(it)
    books.contests.extend(it for it in creations.values() if it.outcome != "standing")
    books.uncontested.extend(it.at for it in creations.values() if it.outcome == "standing")
    return replace(books, disputes=list(disputes.values()), corrections=list(corrections.values()))


def with_accounts(books: Books, opening: State, closing: State) -> Books:
    received: Counter[tuple[str, str]] = Counter()
    paid: Counter[tuple[str, str]] = Counter()
    for move in books.moves:
        if not move.undone_by:
            received[move.payee.id, move.currency] += move.amount
            paid[move.payer.id, move.currency] += move.amount
    holders = dict.fromkeys((*closing.account_holders(), *closing.character_accounts.values(), MESA))
    for currency in books.currencies:
        for holder in holders:
            key = holder.id, currency
            start, end = opening.balance(holder, currency), closing.balance(holder, currency)
            is_closed = holder.id in closing.character_accounts and holder.id not in closing.owners
            books.accounts.append(Account(holder, currency, start, received[key], paid[key], end, is_closed))
    return books


def _is_open_in(dispute: BookedDispute, session: int) -> bool:
    last = dispute.settlement.at.booked_in if dispute.settlement else session
    return dispute.at.booked_in <= session <= last


def _places_bearing_on(moment: Moment, waiting: list[int]) -> list[int]:
    """These, and all that `Event.recalls` links to them."""
    found, imported = set[int](), set[int]()
    while waiting:
        if (place := waiting.pop()) in found:
            continue
        found.add(place)
        waiting += moment.places_recalling(moment.number_at(place))
        for event in moment.events_at(place):
            waiting += map(moment.place_of, entries_recalled(event))
            if isinstance(event, DisputeOpened):
                waiting += _evidence_for(moment, event, place)
            elif isinstance(event, ImportUndone):  # It does not name the entries that it strikes.
                imported.update(range(moment.place_of(event.since), moment.place_of(event.entry)))
    return sorted(found | imported)


def entries_recalled(event: Event) -> list[str]:
    """But for one that a correction merely carries along."""
    is_carried = isinstance(event, EntryReplaced) and event.reason == "carried"
    return [] if is_carried else [key for key in event.recalls() if key.removeprefix("s").isdecimal()]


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
