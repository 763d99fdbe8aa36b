"""Which Roll20 message this is, whose, and of when."""

import datetime as dt
import re
import string
from collections.abc import Iterable

from genesys_journal.importers.common.log import EPOCH, ChatRoll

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


def time_at(milliseconds: float | None) -> dt.datetime | None:
    if milliseconds is None or not 0 < milliseconds < 1e13:
        return None
    time = EPOCH + dt.timedelta(milliseconds=milliseconds)
    return time if time.year in _YEARS else None


def time_of_id(message_id: str) -> dt.datetime | None:
    if not _REAL_ID.fullmatch(message_id):
        return None
    milliseconds = 0
    for digit in message_id[:8]:
        milliseconds = milliseconds * 64 + _DIGITS.index(digit)
    return time_at(milliseconds)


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
