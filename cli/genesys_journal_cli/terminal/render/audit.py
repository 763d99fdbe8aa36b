"""The books and a player's statement: movements with their running balance, and the accounts."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from genesys_journal import MESA, Handle, Message, Voice
from genesys_journal_cli.terminal.layout import cells, column_width, padded
from genesys_journal_projections.common import Line, Piece, Style, Styled
from genesys_journal_projections.ledger.books import Books, Move, Source, Tally
from genesys_journal_projections.ledger.cases import Statement
from genesys_journal_projections.ledger.wording import account_name, findings, session_of, verdict, words_for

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


def _headings(at: Source, previous: Source | None, voice: Voice) -> Iterator[Line]:
    new_session = previous is None or (previous.session, previous.sessions_begun) != (
        at.session,
        at.sessions_begun,
    )
    if new_session:
        yield Line(Styled(voice.text(session_of(at)), "bold"))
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


def books_lines(books: Books, voice: Voice) -> Iterator[Line]:
    if not books.currencies:
        yield Line(voice.say("audit.no_currency"))
        yield from _attention(books, voice)
        return
    if not any(account.holder != MESA for account in books.accounts) and not books.rulings:
        yield _nothing(books, voice)
        return
    for currency in books.currencies:
        held = " · ".join(f"{account_name(a, voice)} {a.closing}" for a in books.players_in(currency))
        label = voice.say("audit.held", currency=currency, session=books.session)
        yield Line(Styled(label, "bold"), " ", held)
    yield from list(_attention(books, voice)) or [Line(), Line(voice.say("audit.all_quiet"))]
    yield from section(voice, "moves", movements(books, voice))
    yield from section(voice, "accounts", trial_balance(books, voice))
    yield Line()
    by_character = voice.state and voice.state.characters_hold_accounts
    more = voice.say("audit.more_for_characters" if by_character else "audit.more")
    yield Line(verdict(books, voice), " ", Styled(more, "dim"))


def statement_lines(statement: Statement, voice: Voice) -> Iterator[Line]:
    books, holder, accounts = statement.books, statement.holder, statement.accounts
    if not accounts:
        yield _nothing(books, voice)
        return
    held = [Message("audit.statement.amount", amount=a.closing, currency=a.currency) for a in accounts]
    key = "audit.statement.had" if books.session else "audit.statement.has"
    yield Line(Styled(voice.say(key, holder=holder, held=held, session=books.session), "bold"))
    yield Line()
    if rows := list(movements(books, voice, holder)):
        yield from (*rows, Line())
    yield from (Line(voice.say("audit.statement.sum", it=account)) for account in accounts)
    # A refusal is already in the table, as its two movements.
    yield from _attention(books, voice, but="refusals")
    yield Line()
    touched = books.rulings or any(move.undone_by or move.corrected_by for move in books.moves)
    untouched = "" if touched else voice.say("audit.statement.untouched", holder=holder) + " "
    yield Line(untouched, verdict(books, voice))


def _nothing(books: Books, voice: Voice) -> Line:
    if not books.currencies:
        return Line(voice.say("audit.no_currency"))
    if voice.state and voice.state.characters_hold_accounts and not books.session:
        return Line(voice.say("audit.no_accounts"))
    return Line(voice.say("audit.nothing_in" if books.session else "audit.nothing", session=books.session))


ENTRY_WIDTH = 7
MARGIN = " " * (ENTRY_WIDTH + 2)


def numbered(entry: str, *pieces: Piece, aside: Piece = "") -> Line:
    return Line(*pieces, lead=Styled(padded(entry, ENTRY_WIDTH, right=True) + "  ", "dim"), aside=aside)


def detail(text: str, style: Style = "") -> Line:
    return Line(Styled(text, style), lead=MARGIN)


def section(voice: Voice, name: str, lines: Iterable[Line], style: Style = "title") -> Iterator[Line]:
    if lines := list(lines):
        yield from (Line(), Line(Styled(voice.say(f"audit.heading.{name}"), style)), *lines)


def _attention(books: Books, voice: Voice, but: str = "") -> Iterator[Line]:
    for name, matters in findings(books, voice):
        lines = (
            line
            for entry, headline, details in matters
            for line in (numbered(entry, headline), *(detail(*said) for said in details))
        )
        yield from section(voice, name, () if name == but else lines, "notice" if name == "open" else "title")
