"""An import is undone, and brought back, as a whole. Its entries are tried like any, but are not listed."""

from collections.abc import Iterator, Mapping

from genesys_journal.core import Version, is_secret
from genesys_journal.games.common import ImportedSessionResumed, ImportEnded
from genesys_journal.journal.timeline.corrections import ImportUndone
from genesys_journal.journal.timeline.index import UndoneImport
from genesys_journal.journal.timeline.timeline import Timeline
from .trial import Trial


def end_of(timeline: Timeline, position: int) -> int | None:
    """Of the import that begins or ends at a position, if one stands there."""
    imports, stands = timeline.index.imports, timeline.index.stands
    return next((last for last, first in imports.items() if position in (first, last) and stands(last)), None)


def undone(timeline: Timeline, last: int) -> ImportUndone:
    entry = timeline.entry(last)
    ended = entry.version.events[0]
    assert isinstance(ended, ImportEnded)
    return ImportUndone(entry=entry.number, line=entry.version.line, since=ended.since, tool=ended.tool)


def within(timeline: Timeline, last: int) -> Iterator[int]:
    index = timeline.index
    stretch = UndoneImport(index.imports[last], last, is_secret(index.number_at(last)), by=0)
    for at in range(stretch.first, last):
        if stretch.takes(at, is_secret=is_secret(index.number_at(at))) and at not in index.corrections:
            yield at


def as_it_stood(timeline: Timeline, undoing: int) -> dict[int, Version]:
    """What the correction at `undoing` took along with an import, if it took one."""
    withdrawal = next((it for it in timeline.index.withdrawals if it.by == undoing), None)
    if withdrawal is None:
        return {}
    taken = set(within(timeline, withdrawal.last))
    entries = (it for it in timeline.entries(withdrawal.first - 1, withdrawal.last) if it.position in taken)
    return {it.position: version for it in entries if (version := timeline.standing(it, undoing - 1))}


def leave_unlisted(
    trial: Trial, timeline: Timeline, last: int, restored: Mapping[int, Version] | None
) -> None:
    """Only an entry that comes back otherwise than it stood needs an event of its own."""
    implied = {timeline.index.number_at(at): (restored or {}).get(at) for at in within(timeline, last)}
    trial.replacements = [
        event
        for event in trial.replacements
        if event.entry not in implied or event.version != implied[event.entry]
    ]


def is_a_seam(was: Version, becomes: Version) -> bool:
    """A longer export's first session goes on from the import before it, or else starts by itself."""
    return ImportedSessionResumed in (type(was.events[0]), type(becomes.events[0]))
