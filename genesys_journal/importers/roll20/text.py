"""What a Roll20 archive's data and its markup share: a message's id, speaker, time and manner."""

import datetime as dt
import re
import string
from collections.abc import Iterable

from ..common.log import EPOCH, ChatRoll, Manner

MANNERS: dict[str, Manner] = {
    "emote": "action",
    "desc": "narration",
    "ooc": "table_talk",
    "direct": "card",
    "system": "card",
}
_DIGITS = f"-{string.digits}{string.ascii_uppercase}_{string.ascii_lowercase}"
_REAL_ID = re.compile(r"-[-\w]{19}", re.ASCII)
_YEARS = range(2012, 2070)  # Roll20 opened in 2012.
_MONTHS = ("jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec")
_STAMP = re.compile(
    r"(?:([a-z]{3})[a-z]*\.? (\d\d?),? (\d{4}),? (?:at )?)?(\d\d?):(\d\d)(?::(\d\d))? ?(?:([ap])\.?m\.?)?"
)


def identity(message_id: str, speaker: str, text: str, rolls: Iterable[ChatRoll]) -> str:
    if _REAL_ID.fullmatch(message_id):
        return message_id
    outcomes = (f"{roll.formula}={roll.total}" for roll in rolls)
    return "|".join((message_id, speaker, " ".join(text.split()), *outcomes))


def speaker_named(who: str) -> str:
    return " ".join(who.split()).removesuffix(" (GM)")


def time_sent(message_id: str, stated: float | None = None) -> dt.datetime | None:
    """By the milliseconds that are stated, or else by those with which a real id starts."""
    digits = message_id[:8] if _REAL_ID.fullmatch(message_id) else ""
    in_id = sum(_DIGITS.index(digit) * 64**place for place, digit in enumerate(reversed(digits)))
    times = (EPOCH + dt.timedelta(milliseconds=it) for it in (stated, in_id) if it and 0 < it < 1e13)
    return next((time for time in times if time.year in _YEARS), None)


def time_shown(stamp: str, last_shown: dt.datetime | None) -> dt.datetime | None:
    """The time in `June 10, 2025 8:49PM`, or in `9:15PM`, which is the next such time."""
    found = _STAMP.fullmatch(stamp.lower())
    if not found:
        return None
    month, day, year, hour, minute, second, half = found.groups()
    try:
        hours = int(hour) % 12 + 12 * (half == "p") if half else int(hour)
        clock = dt.time(hours, int(minute), int(second or 0))
        if month:
            date = dt.date(int(year), _MONTHS.index(month) + 1, int(day))
            return dt.datetime.combine(date, clock) if date.year in _YEARS else None
    except ValueError:
        return None
    if not last_shown:
        return None
    time = dt.datetime.combine(last_shown.date(), clock)
    # Messages can be a little out of order, so a small step back is not a new day.
    return time + dt.timedelta(days=1) if last_shown - time > dt.timedelta(hours=1) else time


def card_text(name: str, rows: Iterable[Iterable[str]]) -> str:
    lines = (": ".join(cell.removesuffix(":") for cell in row if cell) for row in rows)
    return " — ".join(filter(None, (name, "; ".join(filter(None, lines)))))
