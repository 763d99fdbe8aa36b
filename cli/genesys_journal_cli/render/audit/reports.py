"""The whole books, and one player's statement."""

from __future__ import annotations

from collections.abc import Iterator

from genesys_journal import Voice
from genesys_journal.language import Message
from genesys_journal.model.names import MESA
from genesys_journal_cli.lines import Line, Styled
from genesys_journal_cli.render.audit.matters import attention, section
from genesys_journal_cli.render.audit.tables import account_name, movements, trial_balance, verdict
from genesys_journal_projections.ledger import Books, Statement


def books_lines(books: Books, voice: Voice) -> Iterator[Line]:
    if not books.currencies:
        yield Line(voice.say("audit.no_currency"))
        yield from attention(books, voice)
        return
    if not any(account.holder != MESA for account in books.accounts) and not books.rulings:
        yield _nothing(books, voice)
        return
    for currency in books.currencies:
        held = " · ".join(f"{account_name(a, voice)} {a.closing}" for a in books.players_in(currency))
        label = voice.say("audit.held", currency=currency, session=books.session)
        yield Line(Styled(label, "bold"), " ", held)
    yield from list(attention(books, voice)) or [Line(), Line(voice.say("audit.all_quiet"))]
    yield from section(voice, "moves", movements(books, voice))
    yield from section(voice, "accounts", trial_balance(books, voice))
    yield Line()
    by_character = voice.state and voice.state.game.characters_hold_accounts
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
    yield from attention(books, voice, refusals=False)
    yield Line()
    touched = books.rulings or any(move.undone_by or move.corrected_by for move in books.moves)
    untouched = "" if touched else voice.say("audit.statement.untouched", holder=holder) + " "
    yield Line(untouched, verdict(books, voice))


def _nothing(books: Books, voice: Voice) -> Line:
    if not books.currencies:
        return Line(voice.say("audit.no_currency"))
    if voice.state and voice.state.game.characters_hold_accounts and not books.session:
        return Line(voice.say("audit.no_accounts"))
    return Line(voice.say("audit.nothing_in" if books.session else "audit.nothing", session=books.session))
