"""Which entries can be undone, and which of them a bare `undo` means."""

from genesys_journal.core import Entry, Message, is_secret
from .index import AmendmentReverted, EntryAmended, EntryInserted, UndoReverted
from .timeline import Timeline


def last_done(timeline: Timeline, author: str, *, among: int, secret: bool = False) -> int | None:
    """The position of an author's last entry, or last secret one, that can be undone.

    A bare `undo` does not count, so that the next one goes further back.
    """
    index = timeline.index
    for position in range(index.length, max(index.length - among, 0), -1):
        if (secret and not is_secret(index.number_at(position))) or obstacle_to_undoing(timeline, position):
            continue
        entry = timeline.entry(position)
        if entry.author == author and not _is_a_bare_undo(timeline, entry):
            return position
    return None


def obstacle_to_undoing(timeline: Timeline, position: int) -> Message | None:
    index, now = timeline.index, timeline.index.length
    entry, scope = (
        index.number_at(position),
        index.corrections[position] if index.is_a_correction(position) else None,
    )

    def taken_back(by: int) -> Message:
        return Message("refusal.already_undone", entry=entry, by=index.number_at(by))

    if scope is None:
        return None if index.stands(position) else taken_back(index.changes_of(position, now)[-1].by)
    if index.withdrawn_by(scope.target, now) or _may_be_imported_again(timeline, position):
        return Message("refusal.import_is_undone", entry=entry)
    if scope.topic in (UndoReverted.topic, AmendmentReverted.topic):
        return Message("refusal.undo_of_reversal", entry=entry)
    since = index.corrections_between(position, now)
    reverted = {later.target: by for by, later in since}
    if position in reverted:
        return taken_back(reverted[position])
    if scope.topic == EntryAmended.topic:
        if not index.stands(scope.target):
            return taken_back(index.changes[scope.target][-1].by)
        for by, later in reversed(since):
            if later[:2] == scope[:2] and by not in reverted:
                return Message("refusal.amended_since", entry=entry, by=index.number_at(by))
    return None


def _may_be_imported_again(timeline: Timeline, undoing: int) -> bool:
    """Then bringing back what the correction at `undoing` took would double it."""
    index = timeline.index
    later = (last for last, first in index.imports.items() if first > undoing)
    return any(it.by == undoing for it in index.withdrawals) and any(map(index.stands, later))


def _is_a_bare_undo(timeline: Timeline, entry: Entry) -> bool:
    """Its canonical line has gained the number."""
    scope = timeline.index.corrections.get(entry.position)
    is_an_undo = scope is not None and scope.topic not in (EntryAmended.topic, EntryInserted.topic)
    return is_an_undo and entry.version.line != entry.version.canonical
