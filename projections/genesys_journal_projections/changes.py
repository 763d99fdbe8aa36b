"""What differs between two states, in the terms of the sheets and the ledger."""

from collections.abc import Iterable, Iterator, Sequence

from genesys_journal import Event, Handle, Part, State, Voice
from genesys_journal.core import Frozen
from genesys_journal.journal import counterparts, paired
from genesys_journal_projections.common import Reading, view_of


class Balance(Frozen):
    holder: Handle
    currency: str
    amount: int


class BalanceChange(Frozen):
    holder: Handle
    currency: str
    trail: tuple[int, ...]
    """The balance before, and after each movement: a refusal is two movements, never a net one."""


class SheetChange(Frozen):
    """A row of a sheet that appeared, went, or has another value."""

    owner: Handle
    part: Part | None
    before: Reading | None
    after: Reading | None


def balances(state: State, holders: Sequence[Handle] | None = None) -> tuple[Balance, ...]:
    """Of these holders, or else of the players or their characters."""
    holders = state.seated_holders() if holders is None else holders
    return tuple(
        Balance(holder, currency, state.balance(holder, currency))
        for currency in state.currencies
        for holder in holders
    )


def balances_across(before: State, after: State, holders: Sequence[Handle]) -> Iterator[BalanceChange]:
    """Each of these holders' balances in both states, changed or not."""
    earlier = counterparts(holders, after, before)
    for now in balances(after, holders):
        was = before.balance(earlier[now.holder], now.currency) if now.holder in earlier else 0
        yield BalanceChange(now.holder, now.currency, (was, now.amount))


def owners_mentioned(events: Iterable[Event], *states: State) -> tuple[Handle, ...]:
    handles = {handle.id: handle for event in events for handle in event.mentions(Handle)}
    return tuple(handle for handle in handles.values() if any(handle.id in s.owners for s in states))


def reads_alike(before: State, after: State, owner: str) -> bool:
    """A quick test that an owner's own rows did not change. False means that they may have."""
    return before is after or (type(before) is type(after) and after.reads_alike(before, owner))


def sheet_changes(before: State, after: State, owners: Iterable[Handle]) -> Iterator[SheetChange]:
    """Only for owners that are in both states, since every row differs for one that comes or goes."""
    for owner in owners:
        is_in_both = owner.id in before.owners and owner.id in after.owners
        if is_in_both and not reads_alike(before, after, owner.id):
            yield from _differences(owner, _rows(before, owner), _rows(after, owner))


def corrected_sheets(before: State, after: State) -> Iterator[SheetChange]:
    """What a correction changed. It may give the same things other ids, or an id to something else."""
    unlike = after.owners_unlike(before) if type(after) is type(before) else after.owners
    owners = [after.owners[key].handle for key in unlike]
    renamed = before.renamed | after.renamed
    for owner, was in counterparts(owners, after, before).items():
        if was.id in before.owners:
            old, new = _rows(before, was), _rows(after, owner)
            names, new_names = _names(old), _names(new)
            pairs = paired(names, new_names).items()
            same = {key: twin for key, twin in pairs if names[key] == new_names[twin] or key in renamed}
            old = {same.get(key, f"{key} gone"): row for key, row in old.items()}
            yield from (it for it in _differences(owner, old, new) if _said(it.before) != _said(it.after))


def _differences(owner: Handle, old: dict[str, Reading], new: dict[str, Reading]) -> Iterator[SheetChange]:
    for key, row in (old | new).items():
        if key not in old or key not in new or old[key].value != new[key].value:
            yield SheetChange(owner, row.part, old.get(key), new.get(key))


def _said(row: Reading | None) -> str | None:
    """A value may hold ids, but its words do not."""
    return Voice().text(row.value) if row else None


def _names(rows: dict[str, Reading]) -> dict[str, str]:
    return {key: row.part.name if row.part else key for key, row in rows.items()}


def _rows(state: State, owner: Handle) -> dict[str, Reading]:
    readings = view_of(state).readings(state, state.owners[owner.id])
    return {row.part.id if row.part else row.section: row for row in readings}
