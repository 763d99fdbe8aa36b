"""An event-sourced journal for tabletop role-playing sessions. `__all__` is the whole public API."""

from genesys_journal.errors import (
    AmbiguousName,
    JournalError,
    LineError,
    LinesRejected,
    Malformed,
    Refused,
    StoreError,
    UnknownName,
    Unmet,
)
from genesys_journal.journal import Journal, Receipt, Retry
from genesys_journal.language import Voice
from genesys_journal.model.events import Event
from genesys_journal.table.ledger import Transfer
from genesys_journal.timeline.moment import Moment
from genesys_journal.timeline.steps import Step

__all__ = [
    "AmbiguousName",
    "Event",
    "Journal",
    "JournalError",
    "LineError",
    "LinesRejected",
    "Malformed",
    "Moment",
    "Receipt",
    "Refused",
    "Retry",
    "Step",
    "StoreError",
    "Transfer",
    "UnknownName",
    "Unmet",
    "Voice",
]
