"""What the books are made of, and the proof that they balance."""

from __future__ import annotations

import datetime as dt
from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field, replace

from genesys_journal import MESA, Handle, Session
from genesys_journal.core import Frozen
from genesys_journal.games.common import ContestStatus
from genesys_journal.journal.timeline.steps import Late
from genesys_journal_projections.common import Rule, Said


class Account(Frozen):
    """`opening` and `closing` are read from the game's state, and the rest is added up from the moves."""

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


class Books(Frozen):
    currencies: tuple[str, ...]
    session: int | None = None
    holder: Handle | None = None
    """In a statement, whom they concern. Everyone's accounts stay, since they balance only together."""
    accounts: list[Account] = field(default_factory=list)
    """One for each holder and currency, and the Mesa's last."""
    moves: list[Move] = field(default_factory=list)
    contests: list[Contest] = field(default_factory=list)
    uncontested: list[Source] = field(default_factory=list)
    """The creations that nobody contested."""
    disputes: list[BookedDispute] = field(default_factory=list)
    tallies: list[Tally] = field(default_factory=list)
    rulings: list[Ruling] = field(default_factory=list)
    corrections: list[BookedCorrection] = field(default_factory=list)
    overdrafts: list[Overdraft] = field(default_factory=list)

    def accounts_in(self, currency: str) -> list[Account]:
        return [account for account in self.accounts if account.currency == currency]

    def players_in(self, currency: str) -> list[Account]:
        """The open accounts but the Mesa's: the players', or the characters'."""
        return [it for it in self.accounts_in(currency) if it.holder != MESA and not it.is_closed]

    def postings(self, account: Account) -> list[Move | Tally]:
        """The rows of an account's statement, in order."""
        holder, currency = account.holder, account.currency
        rows: list[Move | Tally] = [m for m in self.moves if m.currency == currency and m.change(holder)]
        rows += [t for t in self.tallies if t.player == holder and t.currency in (None, currency)]
        return sorted(rows, key=lambda row: row.at.place)

    def balances_in(self, currency: str) -> bool:
        accounts = self.accounts_in(currency)
        return all(a.adds_up for a in accounts) and sum(account.closing for account in accounts) == 0

    @property
    def is_balanced(self) -> bool:
        """Each currency by itself: a surplus of one never covers for another."""
        return all(map(self.balances_in, self.currencies))

    def only(self, wanted: Callable[[Source], bool]) -> Books:
        """The part that these entries took part in. A contest or a dispute is kept whole, to its end."""
        return replace(
            self,
            moves=[move for move in self.moves if wanted(move.at)],
            contests=[c for c in self.contests if any(wanted(step.at) for step in c.rounds)],
            uncontested=[at for at in self.uncontested if wanted(at)],
            disputes=[d for d in self.disputes if wanted(d.at) or (d.settlement and wanted(d.settlement.at))],
            tallies=[tally for tally in self.tallies if wanted(tally.at)],
            rulings=[ruling for ruling in self.rulings if wanted(ruling.at)],
            corrections=[c for c in self.corrections if wanted(c.at) or any(wanted(m.at) for m in c.moves)],
            overdrafts=[overdraft for overdraft in self.overdrafts if wanted(overdraft.at)],
        )


class Source(Frozen):
    """The entry that something in the books comes from: its last line, and who typed it when."""

    entry: str
    place: int
    line: str
    author: str
    time: dt.datetime
    session: Session | None
    scene: str | None
    sessions_begun: int
    late: Late | None = None

    @property
    def booked_in(self) -> int:
        """A session's books run until the next one starts, and the first's include the preparation."""
        return max(self.sessions_begun, 1)


class Move(Frozen):
    """One transfer of points."""

    at: Source
    currency: str
    payer: Handle
    payee: Handle
    amount: int
    cause: str
    words: Said
    left: tuple[int, int] | None
    """The payer's balance and the payee's, just after it. An undone move has none."""
    rules: tuple[Rule, ...] = ()
    about: str | None = None
    is_refusal: bool = False
    remark: str = ""
    corrected_by: str | None = None
    undone_by: str | None = None

    @property
    def balances(self) -> dict[Handle, int]:
        return {self.payer: self.left[0], self.payee: self.left[1]} if self.left else {}

    @property
    def players(self) -> list[Handle]:
        return [account for account in (self.payer, self.payee) if account.id != MESA.id]

    def change(self, account: Handle) -> int:
        return self.amount * ((account.id == self.payee.id) - (account.id == self.payer.id))


def net(moves: Iterable[Move]) -> Counter[tuple[Handle, str]]:
    """What these moves add to each player's account, by currency."""
    changes: Counter[tuple[Handle, str]] = Counter()
    for move in moves:
        for player in move.players:
            changes[player, move.currency] += move.change(player)
    return changes


class Round(Frozen):
    """One step of a contest."""

    at: Source
    status: ContestStatus
    players: tuple[Handle, ...]
    remark: str
    creation: str
    subject: str


@dataclass(slots=True)
class Contest:
    """A creation that players contested or the Mesa vetoed."""

    at: Source
    creator: Handle
    subject: str
    rounds: list[Round] = field(default_factory=list)
    moves: list[Move] = field(default_factory=list)

    @property
    def outcome(self) -> ContestStatus:
        return self.rounds[-1].status

    @property
    def is_open(self) -> bool:
        return self.outcome == "contested"

    @property
    def contesters(self) -> list[Handle]:
        return [player for step in self.rounds if step.status == "contested" for player in step.players]

    @property
    def paid(self) -> dict[Handle, int]:
        """Net, without those who paid nothing."""
        return {player: -change for (player, _), change in net(self.moves).items() if change}


class Tally(Frozen):
    """A player's count of their own tokens."""

    at: Source
    player: Handle
    counted: int
    booked: int
    """What the ledger said at the time."""
    balance: int
    """What it says of that moment now, after corrections."""
    currency: str | None = None
    """Only in a game that has several."""


class Settlement(Frozen):
    at: Source
    dispute: str
    player: Handle
    decision: str
    remedy: str | None
    """The entry of a correction, or its own for a refund."""


@dataclass(slots=True)
class BookedDispute:
    at: Source
    player: Handle
    about: str | None
    claim: str
    tally: Tally | None
    """The count that opened it."""
    last_agreed: Tally | None = None
    evidence: Sequence[Move] = ()
    """The moves in question, or else the player's latest refusal, which is what tables misremember."""
    settlement: Settlement | None = None


class Ruling(Frozen):
    at: Source
    words: Said
    players: tuple[Handle, ...]


@dataclass(slots=True)
class BookedCorrection:
    """An `undo`, an `amend` or a late line, with what it did to the books."""

    at: Source
    target: str
    is_late: bool
    """Whether the game had gone on since the entry that it names."""
    undone_by: str | None = None
    moves: Sequence[Move] = ()
    """Those that it struck, and those that it put in their place."""

    @property
    def changes(self) -> dict[tuple[Handle, str], int]:
        changes = net(move for move in self.moves if move.corrected_by == self.at.entry)
        changes.subtract(net(move for move in self.moves if move.undone_by == self.at.entry))
        return {account: change for account, change in changes.items() if change}


class Overdraft(Frozen):
    at: Source
    player: Handle
    currency: str
    balance: int
