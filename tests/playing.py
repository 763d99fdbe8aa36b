"""Games for tests, written in the user's notation."""

from genesys_journal import Journal, LinesRejected


def play(text, dice=None):
    """A journal in memory with these lines recorded. Its `expect` lines are the assertions."""
    journal = Journal.in_memory(dice) if dice else Journal.in_memory()
    try:
        journal.record_all(text)
    except LinesRejected as rejected:
        faults = (f"line {error.line_number}: {error.line.strip()}\n    {error}" for error in rejected.errors)
        raise AssertionError("\n".join(faults)) from None
    return journal
