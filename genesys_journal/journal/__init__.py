"""A campaign's journal: `recording/` writes it, `timeline/` reads it at any moment, `importing/` fills it."""

from genesys_journal.journal.recording.deciding import Ruled
from genesys_journal.journal.recording.grammar import Reveal, Undo
from genesys_journal.journal.recording.handler import Receipt, Retry
from genesys_journal.journal.recording.reveal import EntryRevealed, OwnerRevealed
from genesys_journal.journal.timeline.counterparts import counterparts, paired
from genesys_journal.journal.timeline.index import Correction, EntryReplaced
from genesys_journal.journal.timeline.moment import Moment
from genesys_journal.journal.timeline.steps import Step, Superseded
from .journal import Journal
