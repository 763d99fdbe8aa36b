"""The books: every movement with its cause, and the arguments about them. It names no game."""

from genesys_journal_projections.ledger.books import Books
from genesys_journal_projections.ledger.cases import Case, case
from genesys_journal_projections.ledger.posting import books
from genesys_journal_projections.ledger.statements import Statement, statement

__all__ = ["Books", "Case", "Statement", "books", "case", "statement"]
