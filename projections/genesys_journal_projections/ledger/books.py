"""The books of a campaign or of one session, and the proof that they balance."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field, replace

from genesys_journal import MESA, Handle, State
from genesys_journal_projections.ledger.records import (
    Amendment,
    Contest,
    Dispute,
    Move,
    Overdraft,
    Ruling,
    Source,
    Tally,
)


@dataclass(frozen=True, slots=True)
class Account:
    """Its two ends are the game's own state. What came in and went out is added up from the moves."""

    holder: Handle
    currency: str
    opening: int
    received: int
    paid: int
    closing: int
    is_closed: bool = False
    """Its character has left the game, or was a secret and now has a public account."""

    @property
    def adds_up(self) -> bool:
        return self.opening + self.received - self.paid == self.closing


@dataclass(frozen=True)
class Books:
    currencies: tuple[str, ...]
    session: int | None = None
    accounts: list[Account] = field(default_factory=list)
    """One for each holder and currency, and the Mesa's last."""
    moves: list[Move] = field(default_factory=list)
    contests: list[Contest] = field(default_factory=list)
    uncontested: list[Source] = field(default_factory=list)
    """The other creations."""
    disputes: list[Dispute] = field(default_factory=list)
    tallies: list[Tally] = field(default_factory=list)
    rulings: list[Ruling] = field(default_factory=list)
    amendments: list[Amendment] = field(default_factory=list)
    overdrafts: list[Overdraft] = field(default_factory=list)

    def accounts_in(self, currency: str) -> list[Account]:
        return [account for account in self.accounts if account.currency == currency]

    def players_in(self, currency: str) -> list[Account]:
        """The open accounts but the Mesa's: the players', or the characters'."""
        return [
            account
            for account in self.accounts_in(currency)
            if account.holder != MESA and not account.is_closed
        ]

    def balances_in(self, currency: str) -> bool:
        accounts = self.accounts_in(currency)
        return all(a.adds_up for a in accounts) and sum(account.closing for account in accounts) == 0

    @property
    def is_balanced(self) -> bool:
        """Each currency by itself: a surplus of one never covers for another."""
        return all(map(self.balances_in, self.currencies))

    def only(self, wanted: Callable[[Source], bool]) -> Books:
        """What these entries took part in. A contest or a dispute comes whole, however it ended later."""
        return replace(
            self,
            moves=[move for move in self.moves if wanted(move.at)],
            contests=[c for c in self.contests if any(wanted(step.at) for step in c.rounds)],
            uncontested=[at for at in self.uncontested if wanted(at)],
            disputes=[d for d in self.disputes if wanted(d.at) or (d.settled_at and wanted(d.settled_at))],
            tallies=[tally for tally in self.tallies if wanted(tally.at)],
            rulings=[ruling for ruling in self.rulings if wanted(ruling.at)],
            amendments=[
                a for a in self.amendments if wanted(a.at) or any(wanted(m.at) for m in a.struck + a.added)
            ],
            overdrafts=[overdraft for overdraft in self.overdrafts if wanted(overdraft.at)],
        )


def accounts_between(found: Books, opening: State, closing: State) -> Iterator[Account]:
    received: Counter[tuple[Handle, str]] = Counter()
    paid: Counter[tuple[Handle, str]] = Counter()
    for move in found.moves:
        if not move.undone_by:
            received[move.payee, move.currency] += move.amount
            paid[move.payer, move.currency] += move.amount
    for currency in found.currencies:
        for holder in holders_in(closing):
            key = holder, currency
            is_closed = holder.id in closing.character_accounts and holder.id not in closing.owners
            yield Account(
                *key, opening.balance(*key), received[key], paid[key], closing.balance(*key), is_closed
            )


def holders_in(state: State) -> list[Handle]:
    return list(dict.fromkeys((*state.account_holders(), *state.character_accounts.values(), MESA)))
