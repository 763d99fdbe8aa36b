"""The case file of one entry: what it answers, everything that answered it, and what it bought."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass

from genesys_journal import Moment, Step, Transfer
from genesys_journal.rules.accounting import Effect, Rule
from genesys_journal.table.disputes import DisputeOpened, DisputeSettled
from genesys_journal.table.ledger import ContestStep
from genesys_journal.timeline.revisions import EntryReplaced
from genesys_journal.timeline.steps import Superseded
from genesys_journal_projections.ledger.books import Books
from genesys_journal_projections.ledger.posting import posted, source_of
from genesys_journal_projections.ledger.records import Move, Source


@dataclass(frozen=True, slots=True)
class Exhibit:
    at: Source
    superseded: tuple[Superseded, ...]
    corrected_by: str | None
    is_struck: bool
    answers: frozenset[str]
    """The earlier entries that it is about, in any of its versions."""

    def successor(self, old: Superseded) -> str | None:
        """The line that took this version's place, unless the correction struck it."""
        versions = {version.corrected_by: version.line for version in self.superseded}
        if not self.is_struck:
            versions[self.corrected_by] = self.at.line
        return versions.get(old.undone_by)


@dataclass(frozen=True)
class Case:
    subject: Exhibit
    exhibits: list[Exhibit]
    """The subject among the entries that bear on it, in order."""
    effects: list[Effect]
    books: Books
    """Only what those entries took part in, but everyone's accounts."""

    def moves_of(self, exhibit: Exhibit) -> list[Move]:
        return [move for move in self.books.moves if move.at.entry == exhibit.at.entry]

    @property
    def rules(self) -> list[Rule]:
        """Those of the moves that stand. If none does, those that applied before the correction."""
        moves = [move for move in self.books.moves if not move.undone_by] or self.books.moves
        return list(dict.fromkeys(rule for move in moves for rule in move.rules))


def case_of(moment: Moment, entry: str) -> Case:
    number = next(moment.steps_from(entry)).number
    exhibits: dict[str, Exhibit] = {}
    whole = posted(moment.state, _filing(moment.steps(), exhibits))
    # An entry only ever answers earlier ones: one pass back finds the origins, and one forward the answers.
    wanted = {number}
    for exhibit in reversed(exhibits.values()):
        if exhibit.at.entry in wanted:
            wanted |= exhibit.answers
    for exhibit in exhibits.values():
        if exhibit.answers & wanted:
            wanted.add(exhibit.at.entry)
    found = whole.only(lambda at: at.entry in wanted)
    spends = dict.fromkeys(move.at.entry for move in found.moves if not move.undone_by)
    effects = [effect for spend in spends for effect in _effects(moment, spend)]
    related = [exhibit for exhibit in exhibits.values() if exhibit.at.entry in wanted]
    return Case(exhibits[number], related, effects, found)


def _filing(steps: Iterator[Step], exhibits: dict[str, Exhibit]) -> Iterator[Step]:
    """Notes each step on its way to the books, so that the journal is read once."""
    for order, step in enumerate(steps):
        answers = frozenset(_answered(step)) - {step.number}
        exhibits[step.number] = Exhibit(
            source_of(step, order), step.superseded, step.corrected_by, step.is_struck, answers
        )
        yield step


def _answered(step: Step) -> Iterator[str]:
    for events in (step.events, *(old.events for old in step.superseded)):
        for event in events:
            if isinstance(event, Transfer | DisputeOpened) and event.about:
                yield event.about
            elif isinstance(event, ContestStep):
                yield event.creation
            elif isinstance(event, DisputeSettled):
                yield event.dispute
            elif isinstance(event, EntryReplaced) and event.reason != "carried":
                yield event.entry


def _effects(moment: Moment, entry: str) -> list[Effect]:
    steps = moment.steps_from(entry)
    return list(moment.state.game.accounting.effects(next(steps), steps))
