"""The story so far, in full or for the group's chat."""

from genesys_journal_projections.recap.composing import recap_of
from genesys_journal_projections.recap.text import Chapter, Passage, Recap, Sentence

__all__ = ["Chapter", "Passage", "Recap", "Sentence", "recap_of"]
