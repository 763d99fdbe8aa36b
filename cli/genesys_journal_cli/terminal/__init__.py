"""The program on a terminal: its commands, the prompt, the replay's viewer, and how they all print."""

from genesys_journal_projections.common import section
from .invocation import DONE, INTERRUPTED, Invocation, WrongUsage, as_usage
from .layout import Figures, aligned, cells, column_width, cut, padded, rows_for, table
from .names import COMMANDS, command_spelt, is_a_verb
from .output import WIDEST, painted, writable
from .problems import report, report_lines
from .progress import stop_progress
from .quoting import with_quotes_back
