"""Balances over time. Each player has a plot under their name, all to one scale, so colour tells nothing."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise
from math import ceil

from genesys_journal.model.names import Handle
from genesys_journal_cli.html.frames import Frames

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
