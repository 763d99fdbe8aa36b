"""The line notation: from what a user types to a command. Nothing here changes or judges the game."""

from .dates import accept_date
from .dice import DiceClause, accept_four_fudge, accept_throws, as_typed, looks_like_dice, read_expression
from .items import at_item_end, read_copies, read_item
from .reader import EntryClause, Reader, Ref, Slot, checked_name
from .tokens import ALL, AND, AS, BY, DICE, FROM, NO, OF, ON, ROLLED, THE_MESA, TO, VS, WITH, YES, quote, tidy
