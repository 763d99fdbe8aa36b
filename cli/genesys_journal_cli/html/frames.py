"""What stands beside the story at each entry, and the chart of balances. Only changes are kept."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise
from math import ceil

from genesys_journal import Handle, State, Step, Voice
from genesys_journal.journal.timeline.counterparts import counterparts
from genesys_journal_projections.changes import balances, owners_mentioned, reads_alike
from genesys_journal_projections.sheets import Sheet, sheet_of
from genesys_journal_projections.status import LATELY

Edit = tuple[int, int, int, list[int]]
"""At a place, a sheet keeps so many lines at its start and at its end, and has these between them."""

STATES_KEPT = 40


class Frames:
    """A place is an index into `entries`, and means just after that entry. The start is -1."""

    def __init__(self, draw: Callable[[Sheet], str]) -> None:
        self.entries: list[str] = []
        self.sessions: dict[int, int] = {}
        self.balances: dict[tuple[Handle, str], list[tuple[int, int | None]]] = {}
        self.last_state: State | None = None
        self._draw = draw
        self._involved: list[list[str]] = []
        self._lines: dict[str, int] = {}
        self._edits: dict[str, list[Edit]] = {}
        self._latest: dict[str, list[int]] = {}
        self._drawn_from: dict[str, State] = {}
        """For the few whose sheets were looked at last."""
        self._named_at: dict[str, int] = {}

    def for_script(self, voice: Voice) -> dict[str, object]:
        return {
            "balances": [
                {"player": voice.text(player), "currency": voice.unit(currency), "points": points}
                for (player, currency), points in self.balances.items()
            ],
            "involved": self._involved,
            "lines": list(self._lines),
            "edits": self._edits,
        }

    def add(self, step: Step) -> None:
        place = len(self.entries)
        if not place:
            self._note_balances(-1, step.before)
        if step.is_correction:
            self._follow_accounts(step)
        self._note_balances(place, step.after)
        if step.session:
            self.sessions.setdefault(step.session, place)
        involved = self._involved_in(step)
        for owner in involved:
            # A sheet also changes unmentioned, as when a scene ends. That is no change of this step's.
            self._note_sheet(owner, place - 1, step.before)
            self._note_sheet(owner, place, step.after)
        self.last_state = step.after
        self.entries.append(step.number)
        self._involved.append(involved)

    def _involved_in(self, step: Step) -> list[str]:
        """Those that it names; else the players' characters when a scene opens; else whoever was there."""
        before, after = step.before, step.after
        if named := owners_mentioned(() if step.is_correction else step.events, after):
            self._named_at.update((owner.id, len(self.entries)) for owner in named)
            return [owner.id for owner in named]
        if not self._involved or (before.session, before.scene) != (after.session, after.scene):
            return after.owners.in_order(self._party(after))
        return [owner for owner in self._involved[-1] if owner in after.owners]

    def _party(self, state: State) -> Iterator[str]:
        """Each player's newest character and any other named lately. The years leave many behind."""
        since = len(self.entries) - LATELY
        for player in state.players:
            characters = [owner.id for owner in state.owners.kept_by(player)]
            yield from characters[-1:]
            yield from (key for key in characters if self._named_at.get(key, 0) >= since)

    def _follow_accounts(self, correction: Step) -> None:
        """It may hand an id to somebody else, whose line on the chart must not go on from another's."""
        now = counterparts((holder for holder, _ in self.balances), correction.before, correction.after)
        self.balances = {
            (now.get(holder, Handle(f"{holder.id}?", holder.name)), currency): points
            for (holder, currency), points in self.balances.items()
        }

    def _note_balances(self, place: int, state: State) -> None:
        now = {(held.holder, held.currency): held.amount for held in balances(state)}
        for account in now | dict.fromkeys(self.balances):
            points = self.balances.setdefault(account, [])
            if not points or points[-1][1] != now.get(account):
                points.append((place, now.get(account)))

    def _note_sheet(self, owner: str, place: int, state: State) -> None:
        seen_in = self._drawn_from.pop(owner, None)
        self._drawn_from[owner] = state
        if len(self._drawn_from) > STATES_KEPT:
            del self._drawn_from[next(iter(self._drawn_from))]
        if seen_in and _looks_alike(seen_in, state, owner):
            return
        sheet = sheet_of(state, state.owners[owner]) if owner in state.owners else None
        lines = str(self._draw(sheet)).split("\n") if sheet else []
        old = self._latest.get(owner, [])
        new = self._latest[owner] = [self._lines.setdefault(line, len(self._lines)) for line in lines]
        if new != old:
            start = _in_common(old, new)
            end = _in_common(old[start:][::-1], new[start:][::-1])
            self._edits.setdefault(owner, []).append((place, start, end, new[start : len(new) - end]))


def _looks_alike(before: State, after: State, owner: str) -> bool:
    """With its points and all that it holds, which are drawn on its sheet."""
    held = after.owners.kept_by(owner)
    return (
        reads_alike(before, after, owner)
        and (not after.characters_hold_accounts or before.balances == after.balances)
        and held == before.owners.kept_by(owner)
        and all(_looks_alike(before, after, element.id) for element in held)
    )


def _in_common(old: list[int], new: list[int]) -> int:
    pairs = enumerate(zip(old, new, strict=False))
    return next((index for index, (was, now) in pairs if was != now), min(len(old), len(new)))


_MOST_LABELS = 10
_MOST_LEVELS = 4


@dataclass(frozen=True)
class Plot:
    player: Handle
    amounts: Sequence[int]
    line: str
    area: str


@dataclass(frozen=True)
class Chart:
    """Places and paths are in hundredths of a plot's width and height."""

    currency: str
    levels: list[tuple[int, float]]
    sessions: list[tuple[int, float]]
    plots: list[Plot]


def charts(frames: Frames) -> Iterator[Chart]:
    for currency in dict.fromkeys(currency for _, currency in frames.balances):
        accounts = {who: points for (who, kind), points in frames.balances.items() if kind == currency}
        if series := {who: held for who, points in accounts.items() if (held := _held(points))}:
            yield _chart(currency, series, frames)


def _held(points: Sequence[tuple[int, int | None]]) -> list[tuple[int, int]]:
    return [(max(place, 0), amount) for place, amount in points if amount is not None]


def _chart(currency: str, series: dict[Handle, list[tuple[int, int]]], frames: Frames) -> Chart:
    amounts = [amount for points in series.values() for _, amount in points]
    low, high = min(0, *amounts), max(1, *amounts)

    def x(place: int) -> float:
        return round(100 * place / len(frames.entries), 3)

    def y(amount: int) -> float:
        return round(100 * (high - amount) / (high - low), 2)

    plots = []
    for player, points in series.items():
        steps = "".join(f"H{x(place)}V{y(amount)}" for _, (place, amount) in pairwise(points))
        line = f"M{x(points[0][0])} {y(points[0][1])}{steps}H100"
        plots.append(Plot(player, [n for _, n in points], line, f"{line}V{y(0)}H{x(points[0][0])}Z"))
    gap = ceil((high - low) / _MOST_LEVELS)
    levels = [(amount, y(amount)) for amount in range(-(-low // gap) * gap, high + 1, gap)]
    starts = [(number, x(place)) for number, place in frames.sessions.items()]
    return Chart(currency, levels, starts[:: ceil(len(starts) / _MOST_LABELS) or 1], plots)
