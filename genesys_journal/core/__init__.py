"""The data model: events, entries, the state that they fold into, names, dice, messages and errors."""

from .dice import FUDGE, FUDGE_FACES, MIXED, Dice, Expression, Pool, RememberedDice, Throw, no_dice
from .entries import FORMAT, NO_HASH, Aside, Entry, Row, Version, View
from .errors import (
    AmbiguousName,
    Damaged,
    JournalError,
    LineError,
    LinesRejected,
    Malformed,
    Refused,
    Span,
    StoreError,
    UnknownName,
    Unmet,
    cause_of,
)
from .events import Event, Json, SpelledOut
from .frozen import Frozen
from .messages import (
    ENGLISH,
    LANGUAGES,
    PORTUGUESE,
    Message,
    Voice,
    catalogue_page,
    language_named,
    page_of,
    template,
)
from .names import (
    MESA,
    RESERVED,
    GameWord,
    Handle,
    Keyword,
    Name,
    Named,
    Part,
    exactly,
    is_secret,
    matching,
    nearest,
    simple,
)
from .state import Owner, Player, Session, State, Thread, evolve
