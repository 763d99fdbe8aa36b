"""The audit's two tables: movements with their running balance, and the accounts that they add up to."""

from __future__ import annotations

from collections.abc import Iterator
from typing import NamedTuple

from genesys_journal import Voice
from genesys_journal.language import Message
from genesys_journal.model.names import MESA, Handle, is_secret
from genesys_journal.notation.dates import InWords
from genesys_journal_cli.lines import Line, Style, Styled, cells, column_width, padded
from genesys_journal_cli.render.audit.matters import ENTRY_WIDTH
from genesys_journal_projections.ledger import Books
from genesys_journal_projections.ledger.books import Account
from genesys_journal_projections.ledger.records import Move, Source, Tally

_WIDEST_NAME = 14


class _Row(NamedTuple):
    at: Source
    holder: Handle
    text: str
    change: str
    balance: str
    style: Style = ""
    note: str = ""
    remark: str = ""


def movements(books: Books, voice: Voice, holder: Handle | None = None) -> Iterator[Line]:
    """One row for each side of a move that is a player's, or only the holder's, with the tallies between."""
    rows = [
        _posting(move, side, books, voice)
        for move in books.moves
        for side in ([holder] if holder else move.players)
    ]
    rows += [_tally(tally, voice) for tally in books.tallies if holder]
    rows.sort(key=lambda row: row.at.order)
    entry, who, what, amount, balance = (
        voice.say(f"audit.column.{name}") for name in ("entry", "who", "what", "amount", "balance")
    )
    amount = voice.unit(books.currencies[0]) if len(books.currencies) == 1 else amount
    names = column_width([who, *(voice.text(row.holder) for row in rows)], _WIDEST_NAME)
    changes = max(map(cells, [amount, *(row.change for row in rows)]))
    balances = max(map(cells, [balance, *(row.balance for row in rows)]))

    def lead(number: str, name: str) -> str:
        named = "" if holder else padded(name, names) + "  "
        return padded(number, ENTRY_WIDTH, right=True) + "  " + named

    def figures(change: str, left: str) -> str:
        return padded(change, changes, right=True) + "  " + padded(left, balances, right=True)

    if rows:
        yield Line(
            Styled(what, "dim"),
            lead=Styled(lead(entry, who), "dim"),
            aside=Styled(figures(amount, balance), "dim"),
        )
    previous = said = None
    for row in rows:
        yield from _headings(row.at, previous, voice)
        yield Line(
            Styled(row.text, row.style),
            Styled("" if (row.at, row.remark) == said else row.remark, row.style or "italic"),
            Styled(row.note, "notice"),
            lead=lead(row.at.entry, voice.text(row.holder)),
            aside=Styled(figures(row.change, row.balance), row.style),
        )
        previous, said = row.at, (row.at, row.remark)


def words_for(move: Move, side: Handle) -> Message:
    """A move between two players names the other one."""
    if len(move.players) < 2 and side != MESA:
        return move.words
    return Message("audit.move.to" if side == move.payer else "audit.move.from", it=move)


def session_title(at: Source) -> Message:
    if at.session is None:
        place = "after" if at.sessions_begun else "preparation"
        return Message(f"audit.place.{place}", number=at.sessions_begun)
    date = at.session.date and InWords(at.session.date)
    return Message("audit.place.session", number=at.session.number, date=date, title=at.session.title)


def account_name(account: Account, voice: Voice) -> str:
    name = voice.text(account.holder)
    name += f" {voice.say('replay.secret')}" if is_secret(account.holder.id) else ""
    return voice.say("audit.closed", name=name) if account.is_closed else name


def trial_balance(books: Books, voice: Voice) -> Iterator[Line]:
    fields = ("opening", "received", "paid", "closing")
    for currency in books.currencies:
        accounts = books.accounts_in(currency)
        rows = [
            [voice.unit(currency), *(voice.say(f"audit.column.{field}") for field in fields)],
            *([account_name(a, voice), *(str(getattr(a, field)) for field in fields)] for a in accounts),
            [voice.say("audit.column.sum"), *(str(sum(getattr(a, f) for a in accounts)) for f in fields)],
        ]
        widths = [column_width(column, 30) for column in zip(*rows, strict=True)]
        styles: list[Style] = ["dim", *("" if a.adds_up else "bad" for a in accounts), "bold"]
        for (name, *figures), style in zip(rows, styles, strict=True):
            text = "  ".join(padded(f, w, right=True) for f, w in zip(figures, widths[1:], strict=True))
            yield Line(Styled(f"{padded(name, widths[0])}  {text}", style), lead="  ")


def verdict(books: Books, voice: Voice) -> Styled:
    if books.is_balanced:
        return Styled(voice.say("audit.verdict.balanced"), "good")
    wrong = [voice.unit(currency) for currency in books.currencies if not books.balances_in(currency)]
    return Styled(voice.say("audit.verdict.unbalanced", currencies=wrong), "bad")


def _headings(at: Source, previous: Source | None, voice: Voice) -> Iterator[Line]:
    new_session = previous is None or (previous.session, previous.sessions_begun) != (
        at.session,
        at.sessions_begun,
    )
    if new_session:
        yield Line(Styled(voice.text(session_title(at)), "bold"))
    if at.scene and (new_session or (previous and previous.scene != at.scene)):
        yield Line(Styled(at.scene, "dim"), lead="  ")


def _posting(move: Move, side: Handle, books: Books, voice: Voice) -> _Row:
    text, remark = voice.text(words_for(move, side)), f" — {move.remark}" if move.remark else ""
    change = voice.text(move.change(side), "+") + (
        f" {voice.unit(move.currency)}" if len(books.currencies) > 1 else ""
    )
    if move.undone_by:
        note = voice.say("audit.move.undone", by=move.undone_by)
        return _Row(move.at, side, text, f"({change})", "", "struck", f" {note}", remark)
    note = f" {voice.say('audit.move.corrected', by=move.corrected_by)}" if move.corrected_by else ""
    return _Row(move.at, side, text, change, str(move.balances[side]), note=note, remark=remark)


def _tally(tally: Tally, voice: Voice) -> _Row:
    agrees = tally.counted == tally.booked
    text = voice.say("audit.tally.agrees" if agrees else "audit.tally.differs", it=tally)
    return _Row(tally.at, tally.player, text, "", str(tally.balance), "" if agrees else "notice")
