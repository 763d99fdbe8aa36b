"""The audit: every movement of points with its cause, and the arguments about them. It names no game."""

from .cases import Case, Exhibit, Statement, case_of, statement_of
from .posting import books_of
