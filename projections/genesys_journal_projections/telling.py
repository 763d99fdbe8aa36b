"""One entry in plain sentences, with what it changed on the sheets and in the books."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import pairwise
from typing import Literal

from genesys_journal import MESA, Event, Handle, Message, Part, State, Step, Transfer, Voice
from genesys_journal.core import Frozen, Json, SpelledOut
from genesys_journal.games.common import ChatSaid, Narrated, Quoted, Remarked, TalkedOffGame
from genesys_journal.journal.timeline.counterparts import counterparts, paired
from genesys_journal.journal.timeline.events import EntryReplaced
from .common import Reading, view_of


class Balance(Frozen):
    holder: Handle
    currency: str
    amount: int


class BalanceChange(Frozen):
    holder: Handle
    currency: str
    trail: tuple[int, ...]
    """The balance before, and after each movement: a refusal is two movements, never a net one."""

    def as_json(self, before: str, after: str) -> list[Json]:
        """Each movement, with these keys for its two balances."""
        account = {"player": self.holder, "currency": self.currency}
        return [account | {before: old, after: new} for old, new in pairwise(self.trail)]


class SheetChange(Frozen):
    """A row of a sheet that appeared, went, or has another value."""

    owner: Handle
    part: Part | None
    before: Reading | None
    after: Reading | None

    def in_words(self, voice: Voice) -> list[str]:
        return [voice.text(row.value) if row else "—" for row in (self.before, self.after)]

    def as_json(self, before: str, after: str, voice: Voice) -> Json:
        old, new = (row and voice.text(row.value) for row in (self.before, self.after))
        return {"owner": self.owner, "name": self.part, before: old, after: new}


def balances(state: State, holders: Sequence[Handle] | None = None) -> tuple[Balance, ...]:
    """Of these holders, or else of the players or their characters."""
    holders = state.seated_holders() if holders is None else holders
    accounts = ((holder, currency) for currency in state.currencies for holder in holders)
    return tuple(Balance(*account, state.balance(*account)) for account in accounts)


def balances_across(before: State, after: State, holders: Sequence[Handle]) -> Iterator[BalanceChange]:
    """Each of these holders' balances in both states, changed or not."""
    earlier = counterparts(holders, after, before)
    for now in balances(after, holders):
        was = before.balance(earlier[now.holder], now.currency) if now.holder in earlier else 0
        yield BalanceChange(now.holder, now.currency, (was, now.amount))


def owners_mentioned(events: Iterable[Event], *states: State) -> tuple[Handle, ...]:
    handles = {handle.id: handle for event in events for handle in event.mentions(Handle)}
    return tuple(handle for handle in handles.values() if any(handle.id in s.owners for s in states))


def owners_unlike(before: State, after: State) -> Iterable[str]:
    return after.owners_unlike(before) if type(after) is type(before) else after.owners


def sheet_changes(before: State, after: State, owners: Iterable[Handle]) -> Iterator[SheetChange]:
    """Only for owners that are in both states, since every row differs for one that comes or goes."""
    unlike = set(owners_unlike(before, after))
    for owner in owners:
        if owner.id in unlike and owner.id in before.owners:
            yield from _differences(owner, _rows(before, owner), _rows(after, owner))


def corrected_sheets(before: State, after: State) -> Iterator[SheetChange]:
    """What a correction changed. It may give the same things other ids, or an id to something else."""
    owners = [after.owners[key].handle for key in owners_unlike(before, after)]
    renamed = before.renamed | after.renamed
    for owner, was in counterparts(owners, after, before).items():
        if was.id in before.owners:
            old, new = _rows(before, was), _rows(after, owner)
            names, new_names = _names(old), _names(new)
            pairs = paired(names, new_names).items()
            same = {key: twin for key, twin in pairs if names[key] == new_names[twin] or key in renamed}
            old = {same.get(key, f"{key} gone"): row for key, row in old.items()}
            for change in _differences(owner, old, new):
                said_before, said_after = change.in_words(Voice())
                if said_before != said_after:  # A value may hold ids, but its words do not.
                    yield change


def _differences(owner: Handle, old: dict[str, Reading], new: dict[str, Reading]) -> Iterator[SheetChange]:
    for key, row in (old | new).items():
        if key not in old or key not in new or old[key].value != new[key].value:
            yield SheetChange(owner, row.part, old.get(key), new.get(key))


def _names(rows: dict[str, Reading]) -> dict[str, str]:
    return {key: row.part.name if row.part else key for key, row in rows.items()}


def _rows(state: State, owner: Handle) -> dict[str, Reading]:
    readings = view_of(state).readings(state, state.owners[owner.id])
    return {row.part.id if row.part else row.section: row for row in readings}


Tone = Literal["plain", "success", "failure", "story", "remark"]
_Balances = dict[tuple[Handle, str], int]


class Fact(Frozen):
    """One event as it is told."""

    sentence: Message
    tone: Tone
    balances: tuple[BalanceChange, ...] = ()
    """What it cost or earned."""
    spelled_out: SpelledOut | None = None
    parts: tuple[Part, ...] = ()
    """The rows of sheets that it is about."""
    is_implied: bool = False
    """It only repeats the fact before it and the drawing of a Track."""


class Mistake(Frozen):
    """A version of an entry that no longer stands."""

    line: str
    sentences: tuple[Message, ...]
    correction: str
    was_undone: bool
    """Else it was amended."""
    balances: tuple[BalanceChange, ...] = ()
    """What the table saw it cost or earn, if it is the first version."""


class ToldEntry(Frozen):
    number: str
    line: str
    facts: tuple[Fact, ...]
    changes: tuple[SheetChange, ...]
    """The rows of sheets that took another value."""
    owners: tuple[Handle, ...]
    corrected_by: str | None
    mistakes: tuple[Mistake, ...] = ()
    """Only when told as recorded. The changes are then those that the first of them made."""
    is_late: bool = False

    @property
    def balances(self) -> list[BalanceChange]:
        moved = (*(mistake.balances for mistake in self.mistakes), *(fact.balances for fact in self.facts))
        return [change for changes in moved for change in changes]

    def retracted(self, mistake: Mistake, voice: Voice) -> list[Message]:
        """The sentences of a mistake that the entry no longer says."""
        standing = [voice.text(fact.sentence) for fact in self.facts]
        return [sentence for sentence in mistake.sentences if voice.text(sentence) not in standing]


def tell(step: Step, *, as_recorded: bool = False) -> ToldEntry:
    if as_recorded:
        return tell_as_recorded(step, step.as_seen())
    before, after, is_late = step.before, step.after, bool(step.late and not step.is_correction)
    if step.is_correction:
        changes = tuple(corrected_sheets(before, after))
        owners = tuple(dict.fromkeys(change.owner for change in changes))
        facts = tuple(_correction_facts(step))
    else:
        owners = owners_mentioned(step.events, before, after)
        changes = tuple(c for c in sheet_changes(before, after, owners) if c.part and c.before and c.after)
        facts = _facts(step.events, before)
    return ToldEntry(step.number, step.line, facts, changes, owners, step.corrected_by, is_late=is_late)


def tell_as_recorded(step: Step, seen: Step) -> ToldEntry:
    """Balances and sheets move as the table saw them move: at the mistake, and again at its correction."""
    told = tell(seen)
    if not step.superseded:
        return told
    first, *later = _mistakes(step)
    first = replace(first, balances=tuple(change for fact in told.facts for change in fact.balances))
    facts = tuple(replace(fact, balances=()) for fact in _facts(step.events, step.before))
    owners = owners_mentioned(step.events, step.before, step.after)
    return ToldEntry(step.number, step.line, facts, told.changes, owners, step.corrected_by, (first, *later))


def sentences(events: Sequence[Event]) -> Iterator[Message]:
    """A sentence for each event, but none for an entry that a correction names or merely carries along."""
    reworked = set()
    for event in events:
        if not isinstance(event, EntryReplaced):
            yield event.sentence()
        elif event.reason == "dependent" and event.entry not in reworked:
            reworked.add(event.entry)
            yield event.sentence()


def _mistakes(step: Step) -> Iterator[Mistake]:
    makers = {step.corrected_by if step.events else None, *(old.corrected_by for old in step.superseded)}
    for old in step.superseded:
        said = tuple(fact.sentence for fact in _facts(old.events, step.before) if not fact.is_implied)
        yield Mistake(old.line, said, old.undone_by, old.undone_by not in makers)


def _facts(events: Sequence[Event], before: State) -> tuple[Fact, ...]:
    """A transfer stands beside its cause, the event before it. With no cause there, it tells its own."""
    caused: list[tuple[Event, list[Transfer]]] = []
    for event in events:
        if not isinstance(event, Transfer):
            caused.append((event, []))
        elif caused and not isinstance(caused[-1][0], Transfer):
            caused[-1][1].append(event)
        else:
            caused.append((event, [event]))
    running: _Balances = {}
    facts = []
    for index, (event, transfers) in enumerate(caused):
        trails, parts = _trails(transfers, running, before), tuple(event.mentions(Part))
        is_implied = index > 0 and caused[index - 1][0].implies(event)
        facts.append(Fact(event.sentence(), _tone(event), trails, event.spelled_out(), parts, is_implied))
    return tuple(facts)


def _trails(transfers: Sequence[Transfer], running: _Balances, before: State) -> tuple[BalanceChange, ...]:
    """`running` has the balances that the entry's earlier transfers left, and is kept up to date."""
    trails: dict[tuple[Handle, str], list[int]] = {}
    for transfer in transfers:
        for account, change in ((transfer.payer, -transfer.amount), (transfer.payee, transfer.amount)):
            if account != MESA:
                key = account, transfer.currency
                trail = trails.setdefault(key, [running.get(key, before.balance(*key))])
                running[key] = trail[-1] + change
                trail.append(running[key])
    return tuple(BalanceChange(*key, tuple(trail)) for key, trail in trails.items())


def _correction_facts(step: Step) -> Iterator[Fact]:
    asked, *effects = step.events
    everyones = balances_across(step.before, step.after, step.after.account_holders())
    yield Fact(asked.sentence(), "plain", tuple(it for it in everyones if it.trail[0] != it.trail[1]))
    told = set()
    for event in effects:
        if not isinstance(event, EntryReplaced):
            yield Fact(event.sentence(), _tone(event))
        elif event.reason != "carried" and event.entry not in told:
            told.add(event.entry)
            if event.reason == "dependent":
                yield Fact(event.sentence(), "plain")
            events = event.version.events if event.version else ()
            for index, standing in enumerate(events):
                is_implied = index > 0 and events[index - 1].implies(standing)
                yield Fact(standing.sentence(), "remark", is_implied=is_implied)


def _tone(event: Event) -> Tone:
    if isinstance(event, ChatSaid):
        return "remark" if event.manner in ("table_talk", "card") else "story"
    if isinstance(event, Narrated | Quoted):
        return "story"
    if isinstance(event, Remarked | TalkedOffGame):
        return "remark"
    verdict = event.verdict()
    return "plain" if verdict is None else "success" if verdict else "failure"
