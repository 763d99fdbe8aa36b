"""`audit`: the books, one player's statement, or the case file of one entry."""

import re
from collections.abc import Iterator
from itertools import chain, groupby
from typing import Annotated, NamedTuple

from typer import Option

from genesys_journal import MESA, Handle, JournalError, Message, Moment, Voice
from genesys_journal_projections.common.lines import Line, Style, Styled
from genesys_journal_projections.ledger import Case, books_of, case_of, statement_of, wording
from genesys_journal_projections.ledger.books import Books, Move, Source, Tally
from genesys_journal_projections.ledger.case_file import ENTRY_WIDTH, case_lines, detail, headed, numbered
from genesys_journal_projections.ledger.cases import spends_with
from genesys_journal_projections.ledger.formats import as_csv, as_json
from .. import Figures, Invocation, WrongUsage, cells, column_width, padded, table
from .completion import a_name

_WIDEST_NAME = 14
_ENTRY = re.compile(r"#?s?[0-9]+", re.IGNORECASE)


def audit(
    call: Invocation,
    subject: Annotated[str | None, a_name("PLAYER|N|WORD", "audit.help.subject")] = None,
    csv: bool = Option(False, "--csv", help="audit.help.csv"),
) -> None:
    if csv and call.json:
        raise WrongUsage("audit.error.two_formats")
    found, lines = _looked_up(call, call.read(), subject)
    if csv:
        call.out.show_bytes(as_csv(found if isinstance(found, Books) else found.books, call.voice()))
    else:
        call.answer(as_json(found, call.voice()) if call.json else None, lines)


def _looked_up(call: Invocation, moment: Moment, typed: str | None) -> tuple[Books | Case, Iterator[Line]]:
    voice, language = call.voice(), call.language
    if typed is None:
        books = books_of(moment, call.session, language=language)
        return books, books_lines(books, voice, call.out.width)
    if _ENTRY.fullmatch(typed.strip()):
        case = case_of(moment, typed, language=language)
        if call.json:  # Only this form has everyone's accounts, which take the whole ledger.
            case.books.accounts.extend(books_of(moment, language=language).accounts)
        return case, case_lines(case, voice)
    try:
        statement = statement_of(moment, typed, call.session, language=language)
        return statement, statement_lines(statement, voice)
    except JournalError as error:
        spends = spends_with(moment, typed, language)
        spends = [it for it in spends if call.session in (None, it.at.booked_in)]
        if not spends or error.message.key == "refusal.ambiguous":
            raise
    if len({it.at.entry for it in spends}) == 1:
        case = case_of(moment, spends[0].at.entry, language=language)
        return case, case_lines(case, voice)
    books = Books(moment.state.currencies, moves=spends)
    advice = Line(Styled(voice.say("audit.pick_a_spend"), "dim"))
    return books, chain(movements(books, voice), [Line(), advice])


class _Row(NamedTuple):
    at: Source
    name: str
    text: str
    change: str
    balance: str
    style: Style = ""
    note: str = ""
    remark: str = ""


def movements(books: Books, voice: Voice) -> Iterator[Line]:
    """One row for each side of a move that is a player's, or only the holder's, with the tallies between."""
    holder = books.holder
    sides = ((move, side) for move in books.moves for side in ([holder] if holder else move.players))
    rows = [_posting(move, side, books, voice) for move, side in sides]
    rows += [_tally(tally, voice) for tally in books.tallies if holder]
    rows.sort(key=lambda row: row.at.place)
    if not rows:
        return
    columns = ("entry", "who", "what", "amount", "balance")
    entry, who, what, amount, balance = (voice.say(f"audit.column.{name}") for name in columns)
    amount = voice.unit(books.currencies[0]) if len(books.currencies) == 1 else amount
    names = column_width({who, *(row.name for row in rows)}, _WIDEST_NAME)
    changes = max(map(cells, {amount, *(row.change for row in rows)}))
    balances = max(map(cells, {balance, *(row.balance for row in rows)}))

    def lead(number: str, name: str) -> str:
        return f"{number:>{ENTRY_WIDTH}}  " + ("" if holder else padded(name, names) + "  ")

    def figures(change: str, left: str, style: Style) -> Styled:
        return Styled(f"{change:>{changes}}  {left:>{balances}}", style)

    headings = Styled(lead(entry, who), "dim")
    yield Line(Styled(what, "dim"), lead=headings, aside=figures(amount, balance, "dim"))
    said = None
    for session, in_session in groupby(rows, key=lambda row: wording.session_of(row.at)):
        yield Line(Styled(voice.text(session), "bold"))
        scene = None
        for row in in_session:
            if row.at.scene and row.at.scene != scene:
                yield Line(Styled(row.at.scene, "dim"), lead="  ")
            yield Line(
                Styled(row.text, row.style),
                Styled("" if (row.at.place, row.remark) == said else row.remark, row.style or "italic"),
                Styled(row.note, "notice"),
                lead=lead(row.at.entry, row.name),
                aside=figures(row.change, row.balance, row.style),
            )
            scene, said = row.at.scene, (row.at.place, row.remark)


def trial_balance(books: Books, voice: Voice, width: int) -> Iterator[Line]:
    fields = ("opening", "received", "paid", "closing")
    for currency in books.currencies:
        accounts = books.accounts_in(currency)
        header = [voice.unit(currency), *(voice.say(f"audit.column.{field}") for field in fields)]
        rows: list[Figures] = []
        for account in accounts:
            figures = (getattr(account, field) for field in fields)
            rows.append(("" if account.adds_up else "bad", [wording.account_name(account, voice), *figures]))
        sums = (sum(getattr(it, field) for it in accounts) for field in fields)
        yield from table(header, [*rows, ("bold", [voice.say("audit.column.sum"), *sums])], width)


def _posting(move: Move, side: Handle, books: Books, voice: Voice) -> _Row:
    text, remark = voice.text(wording.words_for(move, side)), f" — {move.remark}" if move.remark else ""
    unit = f" {voice.unit(move.currency)}" if len(books.currencies) > 1 else ""
    change = voice.text(move.change(side), "+") + unit
    if move.undone_by:
        note = voice.say("audit.move.undone", by=move.undone_by)
        return _Row(move.at, voice.text(side), text, f"({change})", "", "struck", f" {note}", remark)
    note = f" {voice.say('audit.move.corrected', by=move.corrected_by)}" if move.corrected_by else ""
    return _Row(move.at, voice.text(side), text, change, str(move.balances[side]), note=note, remark=remark)


def _tally(tally: Tally, voice: Voice) -> _Row:
    agrees = tally.counted == tally.booked
    text = voice.say("audit.tally.agrees" if agrees else "audit.tally.differs", it=tally)
    return _Row(tally.at, voice.text(tally.player), text, "", str(tally.balance), "" if agrees else "notice")


def books_lines(books: Books, voice: Voice, width: int) -> Iterator[Line]:
    if not books.currencies:
        yield from (_nothing(books, voice), *_attention(books, voice))
        return
    if not any(account.holder != MESA for account in books.accounts) and not books.rulings:
        yield _nothing(books, voice)
        return
    for currency in books.currencies:
        held = " · ".join(f"{wording.account_name(a, voice)} {a.closing}" for a in books.players_in(currency))
        label = voice.say("audit.held", currency=currency, session=books.session)
        yield Line(Styled(label, "bold"), " ", held)
    yield from list(_attention(books, voice)) or [Line(), Line(voice.say("audit.all_quiet"))]
    yield from headed(voice, "moves", movements(books, voice))
    yield from headed(voice, "accounts", trial_balance(books, voice, width))
    yield Line()
    by_character = voice.state and voice.state.characters_hold_accounts
    more = voice.say("audit.more_for_characters" if by_character else "audit.more")
    yield Line(wording.verdict(books, voice), " ", Styled(more, "dim"))


def statement_lines(books: Books, voice: Voice) -> Iterator[Line]:
    holder = books.holder
    accounts = [account for account in books.accounts if account.holder == holder]
    if not accounts:
        yield _nothing(books, voice)
        return
    held = [Message("audit.statement.amount", amount=a.closing, currency=a.currency) for a in accounts]
    key = "audit.statement.had" if books.session else "audit.statement.has"
    yield Line(Styled(voice.say(key, holder=holder, held=held, session=books.session), "bold"))
    yield Line()
    if rows := list(movements(books, voice)):
        yield from (*rows, Line())
    yield from (Line(voice.say("audit.statement.sum", it=account)) for account in accounts)
    # A refusal is already in the table, as its two movements.
    yield from _attention(books, voice, but="refusals")
    yield Line()
    touched = books.rulings or any(move.undone_by or move.corrected_by for move in books.moves)
    untouched = "" if touched else voice.say("audit.statement.untouched", holder=holder) + " "
    yield Line(untouched, wording.verdict(books, voice))


def _nothing(books: Books, voice: Voice) -> Line:
    if not books.currencies:
        return Line(voice.say("audit.no_currency"))
    if voice.state and voice.state.characters_hold_accounts and not books.session:
        return Line(voice.say("audit.no_accounts"))
    return Line(voice.say("audit.nothing_in" if books.session else "audit.nothing", session=books.session))


def _attention(books: Books, voice: Voice, but: str = "") -> Iterator[Line]:
    for name, matters in wording.findings(books, voice):
        lines = []
        for entry, headline, details in matters if name != but else ():
            lines += [numbered(entry, headline), *(detail(*said) for said in details)]
        yield from headed(voice, name, lines)
