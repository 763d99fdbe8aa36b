"""The line notation: from what a user types to a command. Nothing here changes or judges the game."""

from .dates import InWords, accept_date
from .dice import DiceClause, accept_four_fudge
from .items import at_item_end, read_copies, read_item
from .keywords import (
    ALL,
    AND,
    AS,
    BY,
    DICE,
    FROM,
    INTO,
    NO,
    OF,
    ON,
    PUBLIC,
    ROLLED,
    RULING,
    SECRET,
    THE_MESA,
    TO,
    VS,
    WITH,
    YES,
    quote,
    reference,
    verbatim,
)
from .reader import EntryClause, Reader, Ref, Slot, checked_name
from .tokens import PUNCTUATION, QUOTES, check_characters, printable, printable_lines, tidy, token_at
