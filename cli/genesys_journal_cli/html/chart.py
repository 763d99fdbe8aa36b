"""The chart of each account's balance over the campaign."""

from itertools import pairwise
from math import ceil

from genesys_journal import Handle
from genesys_journal.core import Frozen
from .replay import Replay

_MOST_LABELS = 10
_MOST_LEVELS = 4


class Plot(Frozen):
    player: Handle
    amounts: list[int]
    line: str
    area: str


class Chart(Frozen):
    """Places and paths are in hundredths of a plot's width and height."""

    currency: str
    levels: list[tuple[int, float]]
    sessions: list[tuple[int, float]]
    plots: list[Plot]


def charts(replay: Replay) -> list[Chart]:
    series: dict[str, dict[Handle, list[tuple[int, int]]]] = {}
    for holder, currency, points in replay.log.balances:
        held = [(max(place, 0), amount) for place, amount in points if amount is not None]
        series.setdefault(currency, {})[holder] = held
    return [_chart(currency, of_holders, replay) for currency, of_holders in series.items()]


def _chart(currency: str, series: dict[Handle, list[tuple[int, int]]], replay: Replay) -> Chart:
    amounts = [amount for points in series.values() for _, amount in points]
    low, high = min(0, *amounts), max(1, *amounts)

    def x(place: int) -> float:
        return round(100 * place / len(replay.log.entries), 3)

    def y(amount: int) -> float:
        return round(100 * (high - amount) / (high - low), 2)

    plots = []
    for player, points in series.items():
        steps = "".join(f"H{x(place)}V{y(amount)}" for _, (place, amount) in pairwise(points))
        line = f"M{x(points[0][0])} {y(points[0][1])}{steps}H100"
        plots.append(Plot(player, [n for _, n in points], line, f"{line}V{y(0)}H{x(points[0][0])}Z"))
    gap = ceil((high - low) / _MOST_LEVELS)
    levels = [(amount, y(amount)) for amount in range(-(-low // gap) * gap, high + 1, gap)]
    starts = [(it.session.number, it.first) for it in replay.chapters if it.session]
    labelled = starts[:: ceil(len(starts) / _MOST_LABELS) or 1]
    return Chart(currency, levels, [(n, x(replay.log.entries.index(first))) for n, first in labelled], plots)
