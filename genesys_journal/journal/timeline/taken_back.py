"""The players' steps and states, which hold only the words that stand today.

A secret typed in public by mistake must be gone once it is undone or amended, even from an earlier moment.
Of what was taken back they keep only that it was, with its dice and the points that it moved.
"""

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import partial

from genesys_journal.core import MESA, Event, Handle, State, Throw, Version, is_secret, simple
from genesys_journal.core.hidden import TakenBack
from genesys_journal.games.common import Remarked, Transfer
from .counterparts import counterparts, name_in, with_names_of
from .events import Correction, EntryAmended, EntryInserted, EntryReplaced
from .order import Order
from .steps import Step, steps
from .timeline import Timeline

_CASCADE = ("cascade", "cascata")


def players_state(timeline: Timeline, position: int) -> State:
    """As today's corrections leave it, but with the balances that the table had then."""
    then, now = timeline.state("players", position, position), told_as_of(timeline, position)
    return then if now == position else _with_balances(timeline.state("players", position, now), then)


def told_as_of(timeline: Timeline, as_of: int) -> int:
    """The last correction that players are told of at an earlier moment. A late line takes nothing back."""
    index = timeline.index
    later = reversed(index.corrections_between(as_of, index.length))
    reaching = (by for by, scope in later if scope.start.position <= as_of and by not in index.follows)
    return next((by for by in reaching if not is_secret(index.number_at(by))), as_of)


def players_steps(timeline: Timeline, order: Order, after: int, until: int) -> Iterator[Step]:
    now = told_as_of(timeline, until)
    today = steps(timeline, order, after, until, now)
    if now == until:
        return (_masked(timeline, step) for step in today)
    then = steps(timeline, order, after, until, until)
    return (_with_points(timeline, *pair) for pair in zip(today, then, strict=True))


def _as_seen(timeline: Timeline, number: str) -> Step:
    position = timeline.index.position(number)
    step = next(players_steps(timeline, Order(timeline.index, "players", 0), position - 1, position))
    return replace(step, before=players_state(timeline, position - 1))


def _masked(timeline: Timeline, step: Step) -> Step:
    if step.read_as_seen:
        step = replace(step, read_as_seen=partial(_as_seen, timeline, step.number))
    if not (step.superseded or step.is_correction):
        return step
    position = timeline.index.position(step.number)
    if step.is_correction:
        return _masked_correction(timeline, step, position)
    superseded = []
    for old in step.superseded:
        as_of = timeline.index.position(old.undone_by) - 1
        shown = _shown(timeline, position, Version(old.line, "", old.events), as_of, step.after)
        superseded.append(replace(old, line=shown.line, events=shown.events))
    line = superseded[-1].line if step.is_struck else step.line
    return replace(step, line=line, superseded=tuple(superseded))


def _masked_correction(timeline: Timeline, step: Step, position: int) -> Step:
    asked, *effects = step.events
    assert isinstance(asked, Correction)
    replaced = [event for event in effects if isinstance(event, EntryReplaced)]
    named = (timeline.index.position(it.entry) for it in replaced if it.reason == "named")
    stands = any(version and version.line == asked.line for version in map(timeline.standing_at, named))
    is_undone = position in timeline.index.named_by
    if is_undone:
        effects = [event for event in effects if not isinstance(event, Remarked)]
    if isinstance(asked, EntryAmended | EntryInserted):
        line = step.line if stands else re.sub(r"(?<=\d)\D.*", " …", step.line, count=1)
    else:
        cascades = any(it.reason == "dependent" and not it.version for it in replaced)
        # With no dependent in sight, `cascade` would tell of a secret one.
        command, *remark = re.split(r"(?<!\S)(--|[—–])(?!\S)", step.line, maxsplit=1)
        words = [word for word in command.split() if cascades or simple(word) not in _CASCADE]
        line = " ".join([*words, "" if is_undone else "".join(remark)]).rstrip()
    events: list[Event] = [asked if stands else asked.model_copy(update={"line": ""})]
    for event in effects:
        if isinstance(event, EntryReplaced) and event.version:
            at = timeline.index.position(event.entry)
            shown = _shown(timeline, at, event.version, position, step.after)
            event = event.model_copy(update={"version": shown})
        events.append(event)
    return replace(step, line=line, events=tuple(events))


def _shown(timeline: Timeline, position: int, version: Version, as_of: int, state: State) -> Version:
    """A version that an entry had as of some time: what stands, if it says the same, and else its trace."""
    today = timeline.standing_at(position)
    is_typed_alike = today is not None and today.line == version.line
    if today and is_typed_alike and today.substance() == version.substance():
        return replace(today, events=with_names_of(state, today.events), aside=None)
    events = _trace(version.events, state, partial(timeline.state, "players", position, as_of))
    line = version.line if is_typed_alike else events[0].line
    return Version(line, line, events)


def _trace(
    events: Sequence[Event], today: State, then: Callable[[], State]
) -> tuple[TakenBack, *tuple[Transfer, ...]]:
    """The state of the time takes a fold, so it is asked for only when a name has changed."""
    throws = tuple(throw for event in events for throw in event.mentions(Throw))
    moves = [event for event in events if isinstance(event, Transfer)]
    sides = [side for move in moves for side in (move.payer, move.payee) if side != MESA]
    names = {side: side for side in sides}
    if any(name_in(today, side.id) != side.name for side in sides):
        names = counterparts(sides, then(), today)

    def bare(move: Transfer) -> Transfer:
        extras = dict.fromkeys(type(move).model_fields.keys() - Transfer.model_fields.keys())
        accounts = {"payer": _account(move.payer, names), "payee": _account(move.payee, names)}
        return move.model_copy(update=extras | accounts)

    return TakenBack(throws=throws), *map(bare, moves)


def _with_points(timeline: Timeline, today: Step, then: Step) -> Step:
    """A step of an earlier moment: today's words, with the points that it moved at the time."""
    before, after = _with_balances(today.before, then.before), _with_balances(today.after, then.after)
    step = replace(_masked(timeline, today), before=before, after=after)
    if today.is_correction or today.is_withdrawn or today.superseded == then.superseded:
        return step
    trace, *moves = _trace(then.events, today.after, lambda: then.after)
    if _amounts(moves) != _amounts(step.events):
        story = tuple(event for event in step.events if not isinstance(event, Transfer))
        step = replace(step, line=trace.line, events=(*story, trace, *moves) if moves else story)
    if step.events or then.is_struck:
        superseded = step.superseded[: len(then.superseded)]
        step = replace(step, corrected_by=then.corrected_by, superseded=superseded)
    return step


def _with_balances(today: State, then: State) -> State:
    holders = [*(player.handle for player in then.players.values()), *then.character_accounts.values()]
    names = counterparts(holders, then, today)
    state = today.fork()
    state.balances = {}
    for key, amount in then.balances.items():
        currency, _, holder = key.partition("/")
        account = _account(Handle(holder, ""), names)
        state.balances[f"{currency}/{account.id}"] = amount
        if holder in then.character_accounts:
            state.character_accounts.setdefault(account.id, account)
    return state


def _account(holder: Handle, names: dict[Handle, Handle]) -> Handle:
    """Somebody who was taken back has no name."""
    return MESA if holder.id == MESA.id else names.get(holder, Handle(f"{holder.id}?", "?"))


def _amounts(events: Sequence[Event]) -> list[object]:
    return [(e.currency, e.payer, e.payee, e.amount) for e in events if isinstance(e, Transfer)]
