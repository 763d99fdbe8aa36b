"""A campaign's journal: `recording/` writes it, `timeline/` reads it at any moment, `importing/` fills it."""

from .recording.deciding import Ruled
from .recording.reveal import EntryRevealed, OwnerRevealed
from .timeline.corrections import Correction, EntryReplaced
from .timeline.counterparts import counterparts, paired
from .timeline.steps import Superseded
