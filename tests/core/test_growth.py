"""One correction does no more work for those that came before it. Work is counted, and never timed."""

import sys
from contextlib import contextmanager

import pytest

from genesys_journal import Journal
from genesys_journal.journal.timeline import timeline
from genesys_journal.journal.timeline.snapshots import Spacing

# Each gives a correction from how many came before it, and how many notes the story has.
CORRECTIONS = {
    "oldest first": lambda made, notes: f"undo {made + 1}",
    "newest first": lambda made, notes: f"undo {notes - made}",
    "bare undos": lambda made, notes: "undo",
    "amendments": lambda made, notes: f"amend {notes} note Version {made}",
    "amended and undone": lambda made, notes: "undo" if made % 2 else f"amend {notes} note Version {made}",
    "undone and redone": lambda made, notes: f"undo {notes + made}" if made % 2 else f"undo {notes}",
    "late lines apart": lambda made, notes: f"after {made + 1} note Late",
    "late lines in a row": lambda made, notes: f"after {notes + made} note Late",
}


@contextmanager
def lines_run():
    """Of the library's source."""
    lines, other = [], sys.gettrace()

    def trace(frame, event, argument):
        lines.append(event)
        return trace if frame.f_globals["__name__"].startswith("genesys_journal.") else None

    sys.settrace(trace)
    try:
        yield lines
    finally:
        sys.settrace(other)


def work_after(earlier, correction):
    notes = earlier + 4
    lines = [correction(made, notes) for made in range(notes)]
    with Journal.in_memory() as journal:
        journal.record_all("\n".join([*(f"note Note {note}" for note in range(notes)), *lines[:earlier]]))
        with lines_run() as work:
            journal.record(lines[-4])
            journal.record(lines[-3])
            journal.record_all("\n".join(lines[-2:]))
    return len(work)


@pytest.mark.parametrize("apart", [1000, 2], ids=["no snapshots", "many snapshots"])
@pytest.mark.parametrize("correction", CORRECTIONS.values(), ids=CORRECTIONS)
def test_a_correction_does_no_more_work_after_many_than_after_few(correction, apart, monkeypatch):
    monkeypatch.setattr(timeline, "SPACING", Spacing(far=apart, near=apart))
    monkeypatch.setattr(timeline, "STATES_KEPT", 10)
    assert work_after(120, correction) < 1.2 * work_after(30, correction)
