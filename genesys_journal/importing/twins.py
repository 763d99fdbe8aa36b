"""Foundry's text export and its JSON share no ids, so their messages are matched by the clock.

The text has the time of a zone that it does not name. Messages that say the same in both give the shift.
"""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import NamedTuple

_DAY = 86_400
_QUARTER = 900
"""Of an hour. Any two zones are a whole number of them apart."""
_SHIFTS_TRIED = 3


class Sighting(NamedTuple):
    second: int
    wording: int
    id: str


def twins(new: Sequence[Sighting], held: Sequence[Sighting]) -> Iterator[str]:
    """The ids of the new messages that are held under another id."""
    if not (seconds := {it.second for it in held}):
        return
    first, last, shifts = min(seconds), max(seconds), _shifts(new, held)
    # Day by day, since summer time changes the shift.
    for _, day in groupby(sorted(new), key=lambda it: it.second // _DAY):
        sightings, best = list(day), list[str]()
        for shift in shifts:
            overlap = [it for it in sightings if first <= it.second + shift <= last]
            matched = [it.id for it in overlap if it.second + shift in seconds]
            # Where two exports of one chat overlap, they agree on most. Less than that is chance.
            if 2 * len(matched) > len(overlap):
                best = max(best, matched, key=len)
        yield from best


def _shifts(new: Sequence[Sighting], held: Sequence[Sighting]) -> list[int]:
    alike = defaultdict(list)
    for it in held:
        alike[it.wording, it.second % _QUARTER].append(it.second)
    gaps = (second - it.second for it in new for second in alike.get((it.wording, it.second % _QUARTER), ()))
    votes = Counter(gap for gap in gaps if abs(gap) <= _DAY)
    return [0, *(shift for shift, count in votes.most_common(_SHIFTS_TRIED) if count > 1)]
