"""What stands beside a step of the replay: the balances, the sheets of those involved, what is in force."""

from collections.abc import Sequence
from dataclasses import dataclass

from genesys_journal import Handle, Message, Part, Step
from genesys_journal.games import game_of

from .changes import BalanceChange, balances_across, corrected_sheets, owners_mentioned, sheet_changes
from .common import Boxes, Reading, view_of
from .status import order_line


@dataclass(frozen=True, slots=True)
class Glance:
    """A row of a sheet. If the step changed it, `was` is the row before, or None for a new one."""

    reading: Reading
    is_changed: bool
    was: Reading | None


@dataclass(frozen=True, slots=True)
class Surroundings:
    balances: tuple[BalanceChange, ...]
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
        changes = list(corrected_sheets(before, after))
        owners = tuple(dict.fromkeys(change.owner for change in changes))
    else:
        owners = owners_mentioned(events, after)
        changes = list(sheet_changes(before, after, owners))
    sheets = {}
    for owner in owners:
        was = {change.part: change.before for change in changes if change.owner == owner}
        readings = view_of(after).readings(after, after.owners[owner.id])
        rows = (Glance(reading, reading.part in was, was.get(reading.part)) for reading in readings)
        sheets[owner] = sorted(rows, key=importance, reverse=True)
    involved = [owner for owner in sheets if owner.id in after.character_accounts]
    holders = list(dict.fromkeys((*after.seated_holders(), *involved)))
    return Surroundings(
        tuple(balances_across(before, after, holders)),
        dict(sorted(sheets.items(), key=lambda sheet: not any(row.is_changed for row in sheet[1]))),
        (*view_of(after).in_force(after), *order_line(after)),
        tuple(game_of(after).awaiting(after)),
    )
