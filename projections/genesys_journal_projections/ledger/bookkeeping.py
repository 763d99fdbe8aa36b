"""From the postings to the books. For one session, only the entries that bear on it are read."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from functools import partial

from genesys_journal import MESA, Event, Handle, Moment, State, Transfer
from genesys_journal.games import new_state
from genesys_journal.games.common import A_REFUSAL, A_TALLY, DisputeOpened, Tallied
from genesys_journal_projections.common import view_of
from .books import Account, BookedCorrection, BookedDispute, Books, Contest, Move, Tally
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
    books = books_from(ledger.today, ledger.rows_at(_places_bearing_on(moment, [*own, *inherited])))
    disputes = [dispute for dispute in books.disputes if _is_open_in(dispute, session)]
    books = replace(books.only(lambda at: at.place in own), session=session, disputes=disputes)
    return with_accounts(books, first.before, last.after)


def books_from(today: State, postings: Iterable[Posting]) -> Books:
    """Without their accounts. It ties each posting to the earlier ones that it is about."""
    books, postings = Books(today.currencies), list(postings)
    for posting in postings:
        books.moves.extend(posting.moves)
        books.tallies.extend(posting.tallies)
        books.rulings.extend(posting.rulings)
        books.overdrafts.extend(posting.overdrafts)
    for creation in _creations(postings):
        if creation.outcome == "standing":
            books.uncontested.append(creation.at)
        else:
            books.contests.append(creation)
    return replace(books, disputes=_disputes(postings), corrections=_corrections(postings))


def _creations(postings: list[Posting]) -> list[Contest]:
    found: dict[str, Contest] = {}
    for posting in postings:
        for step in posting.rounds:
            creator = step.players[0] if step.players else MESA
            contest = found.setdefault(step.creation, Contest(step.at, creator, step.subject))
            contest.rounds.append(step)
            contest.moves += (move for move in posting.moves if not move.undone_by)
    return list(found.values())


def _disputes(postings: list[Posting]) -> list[BookedDispute]:
    found: dict[tuple[str, Handle], BookedDispute] = {}
    last_agreed: dict[tuple[Handle, str | None], Tally] = {}
    last_refusal: dict[Handle, Move] = {}
    moves_of: dict[str, list[Move]] = {}
    for posting in postings:
        moves_of |= {move.at.entry: posting.moves for move in posting.moves}
        last_refusal |= {it.payer: it for it in posting.moves if it.is_refusal and not it.undone_by}
        last_agreed |= {(it.player, it.currency): it for it in posting.tallies if it.counted == it.booked}
        for opened in posting.disputes:
            at, player, tally = opened.at, opened.player, opened.tally
            if opened.about:
                evidence = moves_of.get(opened.about, [])
            else:  # A refusal counts if it is of this session or the one before.
                refusal = last_refusal.get(player)
                evidence = [refusal] if refusal and at.booked_in - refusal.at.booked_in <= 1 else []
            agreed = last_agreed.get((player, tally.currency if tally else None))
            found[at.entry, player] = replace(opened, last_agreed=agreed, evidence=evidence)
        for it in posting.decisions:
            if dispute := found.get((it.dispute, it.player)):
                dispute.settled_at, dispute.decision, dispute.remedy = it.at, it.text, it.remedy
    return list(found.values())


def _corrections(postings: list[Posting]) -> list[BookedCorrection]:
    found: dict[str, BookedCorrection] = {}
    changed_by: defaultdict[str, list[Move]] = defaultdict(list)
    for posting in postings:
        for move in posting.moves:
            for correction in filter(None, (move.corrected_by, move.undone_by)):
                changed_by[correction].append(move)
        for it in posting.corrections:
            found[it.at.entry] = replace(it, moves=changed_by.pop(it.at.entry, []))
            if not it.at.late and (earlier := found.get(it.target)) and not earlier.at.late:
                earlier.undone_by = it.at.entry
    return list(found.values())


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
    last = dispute.settled_at.booked_in if dispute.settled_at else session
    return dispute.at.booked_in <= session <= last


def _places_bearing_on(moment: Moment, waiting: list[int]) -> list[int]:
    """These, and all that `Event.recalls` links to them."""
    found: set[int] = set()
    while waiting:
        if (place := waiting.pop()) in found:
            continue
        found.add(place)
        waiting += moment.places_recalling(moment.number_at(place))
        for event in moment.events_at(place):
            entries = (key for key in event.recalls() if key.removeprefix("s").isdecimal())
            waiting += map(moment.place_of, entries)
            if isinstance(event, DisputeOpened):
                waiting += evidence_for(moment, event, place)
    return sorted(found)


def evidence_for(moment: Moment, dispute: DisputeOpened, place: int) -> Iterator[int]:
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
