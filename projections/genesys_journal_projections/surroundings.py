"""What stands beside a step of the replay: the balances, the sheets of those involved, what is in force."""

from collections.abc import Iterator, Sequence

from genesys_journal import Handle, Message, Moment, Part, State, Step
from genesys_journal.core import Frozen
from genesys_journal.games import game_of
from genesys_journal.journal.timeline.counterparts import counterparts
from genesys_journal_projections import telling
from .common import Boxes, Reading, view_of
from .status import LATELY, order_line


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


class SurroundingsLog:
    """The balances and who is involved at every step of a replay, for a page that has no journal to ask.

    A place is an index into `entries`, and means just after that entry. The start is -1.
    """

    def __init__(self) -> None:
        self.entries: list[str] = []
        self.involved: list[list[str]] = []
        self.session_starts: dict[int, int] = {}
        self.balances: dict[tuple[Handle, str], Points] = {}
        self._named_at: dict[str, int] = {}

    @classmethod
    def after(cls, moment: Moment, place: int) -> "SurroundingsLog":
        """An empty one that knows who was named in the entries just before."""
        log = cls()
        for earlier in range(max(place - LATELY, 0), place):
            handles = (it for event in moment.events_at(earlier + 1) for it in event.mentions(Handle))
            log._named_at.update((handle.id, earlier - place) for handle in handles)
        return log

    def note_balance(self, account: tuple[Handle, str], place: int, amount: int | None) -> None:
        points = self.balances.setdefault(account, [])
        if not points or points[-1][1] != amount:
            points.append((place, amount))

    def add(self, step: Step) -> None:
        place = len(self.entries)
        if not place:
            self._note_balances(-1, step.before)
        if step.is_correction:
            # It may hand an id to somebody else, whose balances must not go on from another's.
            now = counterparts((holder for holder, _ in self.balances), step.before, step.after)
            self.balances = {
                (now.get(holder, Handle(f"{holder.id}?", holder.name)), currency): points
                for (holder, currency), points in self.balances.items()
            }
        self._note_balances(place, step.after)
        if step.session:
            self.session_starts.setdefault(step.session, place)
        self.involved.append(self._involved_in(step))
        self.entries.append(step.number)

    def _involved_in(self, step: Step) -> list[str]:
        """Those that it names; else the players' characters when a scene opens; else whoever was there."""
        before, after = step.before, step.after
        if named := telling.owners_mentioned(() if step.is_correction else step.events, after):
            self._named_at.update((owner.id, len(self.entries)) for owner in named)
            return [owner.id for owner in named]
        if not self.involved or (before.session, before.scene) != (after.session, after.scene):
            return after.owners.in_order(self._party(after))
        return [owner for owner in self.involved[-1] if owner in after.owners]

    def _party(self, state: State) -> Iterator[str]:
        """Each player's newest character, and their others that were named lately."""
        since = len(self.entries) - LATELY
        for player in state.players:
            characters = [owner.id for owner in state.owners.kept_by(player)]
            yield from characters[-1:]
            yield from (key for key in characters if self._named_at.get(key, since - 1) >= since)

    def _note_balances(self, place: int, state: State) -> None:
        now = {(held.holder, held.currency): held.amount for held in telling.balances(state)}
        for account in now | dict.fromkeys(self.balances):
            self.note_balance(account, place, now.get(account))
