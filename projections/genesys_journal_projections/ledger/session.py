"""Which entries bear on one session's books, so that the rest of a long campaign need not be read."""

from collections.abc import Callable, Iterator

from genesys_journal import Event, Moment, Transfer
from genesys_journal.games.common import A_REFUSAL, A_TALLY, DisputeOpened, Tallied
from genesys_journal_projections.common import view_of


def places_of_session(moment: Moment, session: int) -> set[int]:
    """Its own and the disputes that it inherits, what they go back to, and what comes back to any of it."""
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
            waiting += [moment.place_of(entry) for entry in event.recalls() if _is_an_entry(entry)]
            if isinstance(event, DisputeOpened):
                waiting += _background(moment, event, place)
    return found


def _background(moment: Moment, dispute: DisputeOpened, place: int) -> Iterator[int]:
    """The player's last tally that agreed and, if no entry is named, their last refusal."""
    player, refusals = dispute.player, view_of(moment.state).accounting.refusals

    def latest(matter: str, wanted: Callable[[Event], bool]) -> list[int]:
        earlier = (at for at in reversed(moment.places_recalling(matter)) if at < place)
        return next(([at] for at in earlier if any(map(wanted, moment.events_at(at)))), [])

    def agreed_in(currency: str | None) -> Callable[[Event], bool]:
        return lambda e: (
            isinstance(e, Tallied) and (e.player, e.currency, e.counted) == (player, currency, e.booked)
        )

    currencies = moment.state.currencies
    for currency in currencies if len(currencies) > 1 else (None,):
        yield from latest(A_TALLY, agreed_in(currency))
    if not dispute.about:
        yield from latest(
            A_REFUSAL, lambda e: isinstance(e, Transfer) and e.payer == player and e.cause in refusals
        )


def _is_an_entry(matter: str) -> bool:
    return matter.removeprefix("s").isdecimal()
