"""An event-sourced journal for tabletop role-playing sessions.

`__all__` is the whole public API, and docs/library.md says what is promised of each name.
"""

from typing import TYPE_CHECKING

from genesys_journal.errors import (
    AmbiguousName,
    Damaged,
    JournalError,
    LineError,
    LinesRejected,
    Malformed,
    Refused,
    StoreError,
    UnknownName,
    Unmet,
)
from genesys_journal.journal import Journal
from genesys_journal.language import Message, Voice
from genesys_journal.lazy import lazy_names
from genesys_journal.model.entries import View
from genesys_journal.model.events import Event
from genesys_journal.model.names import MESA, Handle, Part
from genesys_journal.model.state import Session, State
from genesys_journal.receipts import Receipt, Retry
from genesys_journal.table.ledger import Transfer
from genesys_journal.timeline.moment import Moment
from genesys_journal.timeline.steps import Step

if TYPE_CHECKING:
    from genesys_journal.importing.summary import ImportedSpeaker, ImportSummary
    from genesys_journal.safety.copies import Copied, backup, export_jsonl, restore, salvage
    from genesys_journal.safety.text import export_text
    from genesys_journal.safety.verifying import Verified, verify
else:
    __getattr__ = lazy_names(
        __name__,
        {
            ".importing.summary": ["ImportedSpeaker", "ImportSummary"],
            ".safety.copies": ["Copied", "backup", "export_jsonl", "restore", "salvage"],
            ".safety.text": ["export_text"],
            ".safety.verifying": ["Verified", "verify"],
        },
    )

__all__ = [
    "MESA",
    "AmbiguousName",
    "Copied",
    "Damaged",
    "Event",
    "Handle",
    "ImportSummary",
    "ImportedSpeaker",
    "Journal",
    "JournalError",
    "LineError",
    "LinesRejected",
    "Malformed",
    "Message",
    "Moment",
    "Part",
    "Receipt",
    "Refused",
    "Retry",
    "Session",
    "State",
    "Step",
    "StoreError",
    "Transfer",
    "UnknownName",
    "Unmet",
    "Verified",
    "View",
    "Voice",
    "backup",
    "export_jsonl",
    "export_text",
    "restore",
    "salvage",
    "verify",
]
