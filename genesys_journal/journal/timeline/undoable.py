"""Which entries can be undone, and which of them a bare `undo` means."""

from genesys_journal.core import Message, is_secret
from .events import AmendmentReverted, EntryAmended, UndoReverted
from .index import run_around
from .timeline import Timeline


def last_done(timeline: Timeline, author: str, *, among: int, secret: bool = False) -> int | None:
    """The position of an author's last entry, or last secret one, that can be undone.

    A bare `undo` does not count, so that the next one goes further back.
    """
    index = timeline.index
    position = index.length
    while position > max(index.length - among, 0):
        if passed_over := run_around(index.spent, position):
            position = passed_over.start - 1
            continue
        is_of_its_kind = is_secret(index.number_at(position)) or not secret
        may_be_undone = is_of_its_kind and not obstacle_to_undoing(timeline, position)
        if may_be_undone and timeline.entry(position).author == author:
            return position
        position -= 1
    return None


def obstacle_to_undoing(timeline: Timeline, position: int) -> Message | None:
    index, now = timeline.index, timeline.index.length
    entry = index.number_at(position)

    def if_struck(at: int) -> Message | None:
        change = index.change_of(at, now)
        if change is None or change.stands:
            return None
        return Message("refusal.already_undone", entry=entry, by=index.number_at(change.by))

    if not index.is_a_correction(position):
        return if_struck(position)
    scope = index.corrections[position]
    # Bringing an import back would double it, if it was made again since.
    later_imports = (last for last, first in index.imports.items() if first > position)
    would_double = position in index.withdrawals and any(map(index.stands, later_imports))
    if would_double or index.withdrawn_by(scope.target, now):
        return Message("refusal.import_is_undone", entry=entry)
    if scope.topic in (UndoReverted.topic, AmendmentReverted.topic):
        return Message("refusal.undo_of_reversal", entry=entry)
    if by := index.named_by.get(position):
        return Message("refusal.already_undone", entry=entry, by=index.number_at(by))
    if scope.topic != EntryAmended.topic:
        return None
    if struck := if_struck(scope.target):
        return struck
    last = index.amendments[scope.target][-1]
    if last != position:
        return Message("refusal.amended_since", entry=entry, by=index.number_at(last))
    return None
