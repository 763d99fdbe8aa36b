"""The books: every movement with its cause, and the arguments about them. It names no game."""

from .books import Books
from .cases import Case, Statement, case_of, statement_of
from .posting import books_of

__all__ = ["Books", "Case", "Statement", "books_of", "case_of", "statement_of"]
