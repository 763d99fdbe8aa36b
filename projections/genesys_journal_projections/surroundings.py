"""What stands beside a step of the replay: the balances, the sheets of those involved, what is in force."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from genesys_journal import Handle, Message, Moment, Part, State, Step
from genesys_journal.core import Frozen
from genesys_journal.games import game_of
from genesys_journal.journal.timeline.counterparts import counterparts
from genesys_journal_projections import telling
from .common import Boxes, Reading, view_of
from .status import LATELY, named_lately, order_line


class Glance(Frozen):
    """A row of a sheet. If the step changed it, `was` is the row before, or None for a new one."""

    reading: Reading
    is_changed: bool
    was: Reading | None


class Surroundings(Frozen):
    balances: tuple[telling.BalanceChange, ...]
    """Everybody's, before the step and after it."""
    sheets: dict[Handle, list[Glance]]
    """What matters most comes first: changes, conditions, the rows that the step used, and Tracks."""
    in_force: tuple[Message, ...]
    awaiting: tuple[Message, ...]


def surroundings(steps: Sequence[Step]) -> Surroundings:
    before, after = steps[0].before, steps[-1].after
    events = [event for step in steps for event in step.events]
    used = {part for event in events for part in event.mentions(Part)}

    def importance(row: Glance) -> tuple[bool, ...]:
        reading = row.reading
        return row.is_changed, reading.part is None, reading.part in used, isinstance(reading.value, Boxes)

    if steps[0].is_correction:
        changes = list(telling.corrected_sheets(before, after))
        owners = tuple(dict.fromkeys(change.owner for change in changes))
    else:
        owners = telling.owners_mentioned(events, after)
        changes = list(telling.sheet_changes(before, after, owners))
    sheets = {}
    for owner in owners:
        was = {change.part: change.before for change in changes if change.owner == owner}
        readings = view_of(after).readings(after, after.owners[owner.id])
        rows = (Glance(reading, reading.part in was, was.get(reading.part)) for reading in readings)
        sheets[owner] = sorted(rows, key=importance, reverse=True)
    involved = [owner for owner in sheets if owner.id in after.character_accounts]
    holders = list(dict.fromkeys((*after.seated_holders(), *involved)))
    return Surroundings(
        tuple(telling.balances_across(before, after, holders)),
        dict(sorted(sheets.items(), key=lambda sheet: not any(row.is_changed for row in sheet[1]))),
        (*view_of(after).in_force(after), *order_line(after)),
        tuple(game_of(after).awaiting(after)),
    )


Points = list[tuple[int, int | None]]
"""The places where an account changed, and its new amounts. None hides it."""


@dataclass(slots=True)
class SurroundingsLog:
    """The balances and who is involved at every step of a replay, for a page that has no journal to ask.

    A place is an index into `entries`, and means just after that entry. The start is -1.
    """

    entries: list[str] = field(default_factory=list)
    typed: list[str] = field(default_factory=list)
    """Each entry's line, for the search."""
    involved: list[list[str]] = field(default_factory=list)
    balances: list[tuple[Handle, str, Points]] = field(default_factory=list)
    named_at: dict[str, int] = field(default_factory=dict)

    def add(self, step: Step, moment: Moment) -> None:
        if not self.entries:
            self.named_at = named_lately(moment, step.place - 1)
            self._note_balances(-1, step.before)
        if step.is_correction:
            # It may hand an id to somebody else, whose balances must not go on from another's.
            now = counterparts((holder for holder, *_ in self.balances), step.before, step.after)
            self.balances = [
                (now.get(holder, Handle(f"{holder.id}?", holder.name)), currency, points)
                for holder, currency, points in self.balances
            ]
        self._note_balances(len(self.entries), step.after)
        self.involved.append(self._involved_in(step))
        self.entries.append(step.number)
        self.typed.append(step.line)

    def extend(self, later: "SurroundingsLog") -> None:
        start, known = len(self.entries), {(holder, currency): it for holder, currency, it in self.balances}
        for holder, currency, points in later.balances:
            known.setdefault((holder, currency), []).extend((start + at, amount) for at, amount in points)
        self.balances = [(*account, points) for account, points in known.items()]
        self.entries += later.entries
        self.typed += later.typed
        self.involved += later.involved

    def _involved_in(self, step: Step) -> list[str]:
        """Those that it names; else the players' characters when a scene opens; else whoever was there."""
        before, after = step.before, step.after
        if named := telling.owners_mentioned(() if step.is_correction else step.events, after):
            self.named_at.update((owner.id, step.place) for owner in named)
            return [owner.id for owner in named]
        if not self.involved or (before.session, before.scene) != (after.session, after.scene):
            return after.owners.in_order(self._party(after, since=step.place - LATELY))
        return [owner for owner in self.involved[-1] if owner in after.owners]

    def _party(self, state: State, since: int) -> Iterator[str]:
        """Each player's newest character, and their others that were named lately."""
        for player in state.players:
            characters = [owner.id for owner in state.owners.kept_by(player)]
            yield from characters[-1:]
            yield from (key for key in characters if self.named_at.get(key, since - 1) >= since)

    def _note_balances(self, place: int, state: State) -> None:
        now = {(held.holder, held.currency): held.amount for held in telling.balances(state)}
        for holder, currency, points in self.balances:
            amount = now.pop((holder, currency), None)
            if amount != points[-1][1]:
                points.append((place, amount))
        self.balances += [(*account, [(place, amount)]) for account, amount in now.items()]
