"""The sessions' books, laid end to end, are the campaign's."""

from collections import Counter

from genesys_journal import Journal
from genesys_journal_projections.ledger import books_of
from properties.random_games import VIEWS, Typed


def with_breaks(played):
    """Its lines again, half of them before or between sessions."""
    journal = Journal.in_memory()
    for index, typed in enumerate(played.typed):
        if index % 20 == 19:
            Typed.into(journal, "session" if index % 40 == 19 else "end")
            Typed.into(journal, "grant all 1")
        Typed.into(journal, typed.line, typed.luck)
    return journal


def ends(books, end):
    return Counter({(a.holder.id, a.currency): getattr(a, end) for a in books.accounts})


def test_each_statement_opens_where_the_last_closed_and_together_they_list_every_movement_once(played):
    for moment in map(with_breaks(played).read, VIEWS):
        whole, closed, moves = books_of(moment), Counter(), []
        for session in range(1, moment.state.sessions + 1):
            books = books_of(moment, session)
            assert books.is_balanced
            assert ends(books, "opening") == closed
            closed = ends(books, "closing")
            moves += books.moves
        assert (closed, moves) == (ends(whole, "closing"), whole.moves)
        if played.game == "genesys":
            assert any(move.at.sessions_begun and not move.at.session for move in moves)
