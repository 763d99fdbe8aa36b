"""The audit on a terminal."""

from genesys_journal_cli.render.audit.case_file import case_lines
from genesys_journal_cli.render.audit.reports import books_lines, statement_lines

__all__ = ["books_lines", "case_lines", "statement_lines"]
