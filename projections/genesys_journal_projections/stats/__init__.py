"""The campaign in numbers, and whether anybody's dice are odd."""

from genesys_journal_projections.stats.counting import Stats, stats_of

__all__ = ["Stats", "stats_of"]
