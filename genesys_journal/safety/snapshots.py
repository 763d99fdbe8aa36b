"""Every snapshot that a reader could come upon, against a fold from the first row.

One that a later correction has superseded is still read by `--at`. It is checked by a branch: a fork of the
fold that goes on without that correction, from the first entry on which the two differ.
"""

from __future__ import annotations

from collections import defaultdict
from dataclasses import dataclass, field

from genesys_journal.model.entries import Entry, View
from genesys_journal.model.state import State, evolve
from genesys_journal.safety.fold import Fold
from genesys_journal.safety.survey import Survey
from genesys_journal.store.application import Store
from genesys_journal.store.rows import Row
from genesys_journal.timeline.outline import Outline
from genesys_journal.timeline.snapshots import OUTLINE, Key, Spacing, is_outdated, is_snapshot_of

_VIEWS: tuple[View, ...] = ("players", "mesa")


@dataclass
class _Branch:
    view: View
    as_of: int
    keys: dict[int, Key] = field(default_factory=dict)
    """The snapshots that it has yet to check, by position."""


class SnapshotCheck:
    def __init__(self, store: Store, spacing: Spacing, survey: Survey, hashes: dict[int, str]) -> None:
        """`hashes` are those of the rows at which a snapshot may be."""
        self.checked = 0
        self.bad: list[int] = []
        self._store, self._survey = store, survey
        self._due: dict[int, list[Key]] = defaultdict(list)
        self._waiting: dict[int, list[_Branch]] = defaultdict(list)
        self._running: list[tuple[_Branch, State]] = []
        branches: dict[tuple[View, int], _Branch] = {}
        for place in spacing.back_from(survey.length, survey.length):
            reaching = [by for by, earliest in survey.reaches.items() if earliest <= place < by]
            chains = [hashes[place], *(survey.corrections[by] for by in reaching)]
            present = [Key(OUTLINE, place, chains[0]), *(Key(view, place, chains[-1]) for view in _VIEWS)]
            self._due[place] = present
            for chain, superseded_by in zip(chains, reaching, strict=False):
                for view in _VIEWS:
                    if store.read_snapshot((key := Key(view, place, chain)).name, place) is not None:
                        as_of = superseded_by - 1
                        branches.setdefault((view, as_of), _Branch(view, as_of)).keys[place] = key
        for branch in branches.values():
            parting = min(earliest for by, earliest in survey.reaches.items() if by > branch.as_of)
            self._waiting[parting].append(branch)

    def before(self, row: Row, fold: Fold) -> None:
        for branch in self._waiting.pop(row.position, ()):
            self._running.append((branch, fold.state(branch.view).fork()))

    def after(self, entry: Entry, fold: Fold) -> None:
        for key in self._due.pop(entry.position, ()):
            state = fold.state("mesa" if key.subject == "mesa" else "players")
            self._compare(key, fold.outline if key.subject == OUTLINE else state)
        if self._running:
            folded = [(branch, self._follow(branch, state, entry)) for branch, state in self._running]
            self._running = [(branch, state) for branch, state in folded if branch.keys]

    def _follow(self, branch: _Branch, state: State, entry: Entry) -> State:
        if entry.visible_to(branch.view) and (version := self._survey.standing(entry, branch.as_of)):
            state = evolve(state, entry.number, version.events_for(branch.view))
        if key := branch.keys.pop(entry.position, None):
            self._compare(key, state)
        return state

    def _compare(self, key: Key, own: State | Outline) -> None:
        stored = self._store.read_snapshot(key.name, key.position)
        if stored is not None and not is_outdated(stored, own):
            self.checked += 1
            if not is_snapshot_of(stored, own):
                self.bad.append(key.position)
