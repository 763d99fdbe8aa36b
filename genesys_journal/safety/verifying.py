"""`verify`: the chain, the numbering, the ledger, the snapshots, and a seal from an earlier night."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice

from genesys_journal.errors import Damaged, StoreError
from genesys_journal.journal import Journal, check_view
from genesys_journal.locations import Where
from genesys_journal.model.entries import View
from genesys_journal.safety.chain import Rows, sound_rows, store_of
from genesys_journal.safety.fold import Fold
from genesys_journal.safety.snapshots import SnapshotCheck
from genesys_journal.safety.survey import Survey
from genesys_journal.seals import Seal, read_seal, seal_of
from genesys_journal.store.application import Store
from genesys_journal.store.rows import Row


@dataclass(frozen=True)
class Verified:
    """What was found sound. The players' view counts nothing secret."""

    entries: int
    events: int
    snapshots: int
    seal: str | None


def verify(
    source: Journal | Where, seal: str | None = None, *, view: View = "mesa", drop_snapshots: bool = False
) -> Verified:
    """Raises `Damaged` at the first bad entry, or else a `StoreError` for a seal or a snapshot that fails.

    The players' view is not told where a fault is, since that may tell of a secret.
    """
    check_view(view)
    sealed = None if seal is None else read_seal(seal)
    try:
        return _verify_or_name_the_entry(source, sealed, view, drop_snapshots)
    except StoreError as error:
        if view == "players" and (isinstance(error, Damaged) or error.message.key == "safety.bad_snapshots"):
            raise StoreError("safety.verify.ask_the_mesa") from None
        raise


def check_rows(rows: Rows) -> None:
    """All that `verify` checks, for rows that have no snapshots."""
    _fold_through(Survey.of(rows), rows())


def _verify_or_name_the_entry(
    source: Journal | Where, sealed: Seal | None, view: View, drop: bool
) -> Verified:
    try:
        with store_of(source) as store:
            if drop:
                store.drop_snapshots()
            return _verify(store, sealed, view)
    except StoreError as error:
        if _is_the_files(error):
            check_rows(lambda: sound_rows(source))  # It looks past what SQLite can read.
        raise


def _verify(store: Store, sealed: Seal | None, view: View) -> Verified:
    journal = Journal(store)
    spacing = journal._timeline.snapshots.spacing
    hashes: dict[int, str] = {}

    def noting_hashes() -> Iterator[Row]:
        for row in sound_rows(journal):
            if row.position % spacing.near == 0:
                hashes[row.position] = row.hash
            yield row

    survey = Survey.of(noting_hashes)
    if survey.damage:
        _fold_through(survey, store.read(0, survey.length))  # The books may go wrong earlier still.
    fold, snapshots, events = Fold(survey), SnapshotCheck(store, spacing, survey, hashes), 0
    for row in store.read(0, survey.length):
        snapshots.before(row, fold)
        entry = fold.add(row)
        snapshots.after(entry, fold)
        if entry.visible_to(view):
            events += len(entry.version.events_for(view))

    outline = fold.outline
    public = outline.public_count(outline.length)
    if sealed and (found := seal_of(outline, store.read, sealed.entry)) != str(sealed):
        key = "safety.seal.rewritten" if found else "safety.seal.cut"
        raise StoreError(key, entry=sealed.entry, count=public, seal=str(sealed))
    if snapshots.bad:
        first = outline.number_at(min(snapshots.bad))
        raise StoreError("safety.bad_snapshots", count=len(snapshots.bad), entry=first)
    seal = seal_of(outline, store.read)
    if view == "players":
        return Verified(public, events, 0, seal)
    return Verified(outline.length, events, snapshots.checked, seal)


def _fold_through(survey: Survey, rows: Iterator[Row]) -> None:
    fold = Fold(survey)
    for row in islice(rows, survey.length):
        fold.add(row)
    if survey.damage:
        raise survey.damage


def _is_the_files(error: StoreError) -> bool:
    if isinstance(error, Damaged):
        return error.fault.key == "safety.fault.file"
    return error.message.key in ("store.damaged_file", "store.not_a_journal")
