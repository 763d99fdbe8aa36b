"""The books: every movement with its cause, and the arguments about them. It names no game."""

from genesys_journal_projections.ledger.books import Books
from genesys_journal_projections.ledger.cases import Case, case_of
from genesys_journal_projections.ledger.posting import books_of
from genesys_journal_projections.ledger.statements import Statement, statement_of

__all__ = ["Books", "Case", "Statement", "books_of", "case_of", "statement_of"]
