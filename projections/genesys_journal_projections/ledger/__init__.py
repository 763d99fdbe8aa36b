"""The audit: every movement of points with its cause, and the arguments about them. It names no game."""

from .books import Books, Move, Source, Tally
from .cases import Case, Exhibit, Statement, case_of, statement_of
from .formats import as_csv, as_json
from .posting import books_of
