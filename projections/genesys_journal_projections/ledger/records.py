"""What the books are made of. Whatever has an `at` is listed in the journal's order."""

from __future__ import annotations

import datetime as dt
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field

from genesys_journal import MESA, Handle, Message, Session
from genesys_journal.rules.accounting import Rule
from genesys_journal.table.ledger import ContestStatus


@dataclass(frozen=True, slots=True)
class Source:
    """An entry as evidence: the line that stands, or stood last, and who typed it when."""

    entry: str
    order: int
    """Counts only the entries that this view sees."""
    line: str
    author: str
    time: dt.datetime
    session: Session | None
    scene: str | None
    sessions_begun: int

    @property
    def booked_in(self) -> int:
        """A session's books run until the next one starts, and the first's include the preparation."""
        return max(self.sessions_begun, 1)


@dataclass(frozen=True, slots=True)
class Move:
    at: Source
    currency: str
    payer: Handle
    payee: Handle
    amount: int
    cause: str
    about: str | None
    words: Message
    rules: tuple[Rule, ...]
    is_refusal: bool
    remark: str
    corrected_by: str | None
    undone_by: str | None
    balances: dict[Handle, int]
    """The payer's and the payee's, just after it. An undone move has none."""

    @property
    def players(self) -> list[Handle]:
        return [account for account in (self.payer, self.payee) if account != MESA]

    def change(self, account: Handle) -> int:
        return self.amount * ((account == self.payee) - (account == self.payer))


def net(moves: Iterable[Move]) -> Counter[tuple[Handle, str]]:
    """What these moves add to each player's account, by currency."""
    changes: Counter[tuple[Handle, str]] = Counter()
    for move in moves:
        for player in move.players:
            changes[player, move.currency] += move.change(player)
    return changes


@dataclass(frozen=True, slots=True)
class Round:
    at: Source
    status: ContestStatus
    players: tuple[Handle, ...]
    remark: str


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


@dataclass(frozen=True, slots=True)
class Tally:
    at: Source
    player: Handle
    counted: int
    booked: int
    """What the ledger said at the time."""
    balance: int
    """What it says of that moment now, after corrections."""
    currency: str | None = None
    """Only in a game that has several."""


@dataclass(slots=True)
class Dispute:
    at: Source
    player: Handle
    about: str | None
    claim: str
    tally: Tally | None
    """The count that opened it."""
    last_agreed: Tally | None
    evidence: list[Move]
    """The moves in question, or else the player's latest refusal, which is what tables misremember."""
    settled_at: Source | None = None
    decision: str = ""

    @property
    def is_open(self) -> bool:
        return self.settled_at is None

    def is_open_in(self, session: int) -> bool:
        """At any time in that session's books."""
        return self.at.booked_in <= session <= (self.settled_at.booked_in if self.settled_at else session)


@dataclass(frozen=True, slots=True)
class Ruling:
    at: Source
    words: Message
    players: frozenset[Handle]


@dataclass(frozen=True, slots=True)
class Amendment:
    """An `undo` or an `amend`, with what it did to the books."""

    at: Source
    target: str
    struck: tuple[Move, ...]
    added: tuple[Move, ...]
    is_late: bool
    """Whether the game had gone on since the entry that it names."""
    undone_by: str | None = None

    @property
    def changes(self) -> dict[tuple[Handle, str], int]:
        changes = net(self.added)
        changes.subtract(net(self.struck))
        return {account: change for account, change in changes.items() if change}


@dataclass(frozen=True, slots=True)
class Overdraft:
    at: Source
    player: Handle
    currency: str
    balance: int
