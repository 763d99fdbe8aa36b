"""Games for tests, written in the user's notation."""

from genesys_journal import Journal, LinesRejected
from genesys_journal.backups.chain import store_of
from genesys_journal.journal.timeline.timeline import Timeline


def play(text, dice=None):
    """A journal in memory with these lines recorded. Its `expect` lines are the assertions."""
    journal = Journal.in_memory(dice) if dice else Journal.in_memory()
    try:
        journal.record_all(text)
    except LinesRejected as rejected:
        faults = (f"line {error.line_number}: {error.line.strip()}\n    {error}" for error in rejected.errors)
        raise AssertionError("\n".join(faults)) from None
    return journal


def timeline_of(journal):
    """A second reader of its store, for what no step shows: canonical lines and asides."""
    with store_of(journal) as store:
        timeline = Timeline(store)
    timeline.catch_up()
    return timeline
