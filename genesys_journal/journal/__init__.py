"""A campaign's journal: `recording/` writes it, `timeline/` reads it at any moment, `importing/` fills it."""

from .journal import Journal
from .recording.deciding import Ruled
from .recording.grammar import Reveal, Undo
from .recording.handler import Receipt, Retry
from .recording.reveal import EntryRevealed, OwnerRevealed
from .timeline.corrections import Correction, EntryReplaced
from .timeline.counterparts import counterparts, paired
from .timeline.moment import Moment
from .timeline.steps import Step, Superseded
