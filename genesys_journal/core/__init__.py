"""The data model: events, entries, the state that they fold into, names, dice, messages and errors."""

from .dice import FUDGE, FUDGE_FACES, MIXED, Dice, Expression, Pool, RememberedDice, Throw, no_dice
from .entries import FORMAT, NO_HASH, Aside, Entry, Row, Version, View
from .errors import (
    Choice,
    Damaged,
    JournalError,
    LineError,
    Malformed,
    Refused,
    SoftRefusal,
    Span,
    StoreError,
    Unmet,
    cause_of,
)
from .events import Event, Json, SpelledOut, T
from .frozen import Frozen
from .messages import ENGLISH, LANGUAGES, PORTUGUESE, Message, Voice, catalogue_page, language_named, page_of
from .names import MESA, RESERVED, GameWord, Handle, Keyword, Name, Part, is_secret, maker_of, nearest, simple
from .state import Dispute, Owner, Player, Session, State, Thread, evolve
