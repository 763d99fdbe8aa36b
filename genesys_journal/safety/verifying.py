"""`verify`: the chain, the numbering, the ledger, the snapshots, and a seal from an earlier night."""

from __future__ import annotations

import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice

from genesys_journal.errors import JournalError, StoreError
from genesys_journal.journal import SEAL_DIGITS, Journal
from genesys_journal.model.entries import View
from genesys_journal.safety.chain import Damaged, Source, sound_rows, store_of
from genesys_journal.safety.fold import Fold, Rows, Survey
from genesys_journal.safety.snapshots import SnapshotCheck
from genesys_journal.store.rows import Row

_SEAL = re.compile(rf"#?0*([1-9][0-9]{{0,8}})\s*[-‐‑–—−]\s*([0-9a-f]{{{SEAL_DIGITS}}})\.?")


@dataclass(frozen=True)
class Verified:
    """What was found sound. The players' view counts nothing secret."""

    entries: int
    events: int
    snapshots: int
    seal: str | None


def verify(source: Source, seal: str | None = None, view: View = "mesa") -> Verified:
    """Raises `Damaged` at the first bad entry, or else a `StoreError` for a seal or a snapshot that fails."""
    sealed = None if seal is None else read_seal(seal)
    if isinstance(source, Journal):
        return _verify(source, sealed, view)
    try:
        with Journal.open(source) as journal:
            return _verify(journal, sealed, view)
    except StoreError as error:
        if error.message.key in ("store.damaged_file", "store.not_a_journal") or _is_the_files(error):
            check_rows(lambda: sound_rows(source))  # It looks past what SQLite can read, to name the entry.
        raise


def read_seal(typed: str) -> tuple[str, str]:
    if not (found := _SEAL.fullmatch(typed.strip().lower())):
        raise JournalError("safety.seal.malformed", typed=typed, digits=SEAL_DIGITS)
    return found[1], found[2]


def check_rows(rows: Rows) -> None:
    """All that `verify` checks, for rows that have no snapshots."""
    _fold_through(Survey.of(rows), rows())


def _fold_through(survey: Survey, rows: Iterator[Row]) -> None:
    fold = Fold(survey)
    for row in islice(rows, survey.length):
        fold.add(row)
    if survey.damage:
        raise survey.damage


def drop_snapshots(journal: Journal) -> None:
    """A journal that is opened afterwards builds them again."""
    store_of(journal).write_snapshots([], code="", far=1, recent=0)


def _verify(journal: Journal, sealed: tuple[str, str] | None, view: View) -> Verified:
    store, spacing = store_of(journal), journal._timeline.snapshots.spacing
    hashes: dict[int, str] = {}

    def noting_hashes() -> Iterator[Row]:
        for row in sound_rows(journal):
            if row.position % spacing.near == 0:
                hashes[row.position] = row.hash
            yield row

    survey = Survey.of(noting_hashes)
    fold = Fold(survey)
    if survey.damage:
        _fold_through(survey, store.read(0, survey.length))  # The books may go wrong earlier still.
    snapshots, events = SnapshotCheck(store, spacing, survey, hashes), 0
    for row in store.read(0, survey.length):
        snapshots.before(row, fold)
        entry = fold.add(row)
        snapshots.after(entry, fold)
        if entry.visible_to(view):
            events += len(entry.version.events_for(view))

    outline = fold.outline
    public = outline.public_count(outline.length)

    def digits_of(number: str) -> str | None:
        position = outline.position_of(number)
        return next(store.read(position - 1, position)).hash[:SEAL_DIGITS] if position else None

    if sealed and (digits := digits_of(sealed[0])) != sealed[1]:
        key = "safety.seal.rewritten" if digits else "safety.seal.cut"
        raise StoreError(key, entry=sealed[0], count=public, seal="-".join(sealed))
    if snapshots.bad:
        first = outline.number_at(min(snapshots.bad))
        raise StoreError("safety.bad_snapshots", count=len(snapshots.bad), entry=first)
    seal = f"{public}-{digits_of(str(public))}" if public else None
    if view == "players":
        return Verified(public, events, 0, seal)
    return Verified(outline.length, events, snapshots.checked, seal)


def _is_the_files(error: StoreError) -> bool:
    return isinstance(error, Damaged) and error.fault.key == "safety.fault.file"
