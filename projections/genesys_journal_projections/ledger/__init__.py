"""The audit: every movement of points with its cause, and the arguments about them. It names no game."""

from .bookkeeping import books_of
from .cases import Case, case_of, statement_of
