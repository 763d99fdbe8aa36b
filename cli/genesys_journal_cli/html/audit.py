"""The books, arranged for a page."""

from __future__ import annotations

from dataclasses import dataclass, field

from genesys_journal import Voice
from genesys_journal_cli.lines import Line
from genesys_journal_cli.render.audit.matters import attention
from genesys_journal_projections.ledger import Books
from genesys_journal_projections.ledger.books import Account
from genesys_journal_projections.ledger.records import Move, Tally


@dataclass(frozen=True)
class Topic:
    heading: str
    is_urgent: bool
    matters: list[tuple[str, list[Line]]] = field(default_factory=list)
    """Each with the number of its entry."""


def topics(books: Books, voice: Voice) -> list[Topic]:
    """The terminal's own lines, so that an argument gets the same words from both."""
    found: list[Topic] = []
    for line in attention(books, voice):
        if entry := line.lead.text.strip():
            found[-1].matters.append((entry, [line]))
        elif line.lead.text:
            found[-1].matters[-1][1].append(line)
        elif line.pieces:
            found.append(Topic(line.pieces[0].text, line.pieces[0].style == "notice"))
    return found


def postings(books: Books, account: Account) -> list[Move | Tally]:
    holder, currency = account.holder, account.currency
    rows: list[Move | Tally] = [m for m in books.moves if m.currency == currency and m.change(holder)]
    rows += [
        tally for tally in books.tallies if tally.player == holder and tally.currency in (None, currency)
    ]
    return sorted(rows, key=lambda row: row.at.order)
