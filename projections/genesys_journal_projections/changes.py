"""What differs between two states, in the terms of the sheets and the ledger."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass

from genesys_journal import Event, Handle, Part, State
from genesys_journal.rules.readings import Reading


@dataclass(frozen=True, slots=True)
class Balance:
    holder: Handle
    currency: str
    amount: int


@dataclass(frozen=True, slots=True)
class BalanceChange:
    holder: Handle
    currency: str
    trail: tuple[int, ...]
    """The balance before, and after each movement: a refusal is two movements, never a net one."""


@dataclass(frozen=True, slots=True)
class SheetChange:
    """A row of a sheet that appeared, went, or has another value."""

    owner: Handle
    part: Part | None
    before: Reading | None
    after: Reading | None


def balances(state: State, holders: Sequence[Handle] | None = None) -> tuple[Balance, ...]:
    """Of these holders, or else of those who are always in sight."""
    holders = state.seated_holders() if holders is None else holders
    return tuple(
        Balance(holder, currency, state.balance(holder, currency))
        for currency in state.game.currencies
        for holder in holders
    )


def balance_changes(before: State, after: State) -> tuple[BalanceChange, ...]:
    return tuple(
        BalanceChange(now.holder, now.currency, (was, now.amount))
        for now in balances(after, after.account_holders())
        if (was := before.balance(now.holder, now.currency)) != now.amount
    )


def owners_mentioned(events: Iterable[Event], *states: State) -> tuple[Handle, ...]:
    handles = {handle.id: handle for event in events for handle in event.mentions(Handle)}
    return tuple(handle for handle in handles.values() if any(handle.id in s.owners for s in states))


def reads_alike(before: State, after: State, owner: str) -> bool:
    """Whether it is plain that an owner's own rows did not change, as after most entries."""
    return before is after or (type(before) is type(after) and after.reads_alike(before, owner))


def sheet_changes(before: State, after: State, owners: Iterable[Handle]) -> Iterator[SheetChange]:
    """Only for owners that are in both states: the whole sheet of one that comes or goes is no news."""
    for owner in owners:
        if (
            owner.id in before.owners
            and owner.id in after.owners
            and not reads_alike(before, after, owner.id)
        ):
            old, new = _rows(before, owner), _rows(after, owner)
            for key, row in (old | new).items():
                if key not in old or key not in new or old[key].value != new[key].value:
                    yield SheetChange(owner, row.part, old.get(key), new.get(key))


def _rows(state: State, owner: Handle) -> dict[str, Reading]:
    readings = state.game.readings(state, state.owners[owner.id])
    return {row.part.id if row.part else row.section: row for row in readings}
