"""Dates as people type them: the year first, or else the day."""

import datetime as dt
import re

from genesys_journal.core import Malformed, Span, simple
from genesys_journal.core.messages import LANGUAGES, template
from .reader import Reader

_DAY, _YEAR = r"(?P<day>[0-9]{1,2})", r"(?P<year>[0-9]{4})"
_MONTH_NUMBER = r" ?(?P<mark>[-/.–−‑]) ?(?P<month>[0-9]{1,2}) ?(?P=mark) ?"
_MONTH_NAME = r"(?P<month>[^\W\d]{3,})\.?"
_ORDINAL = "(?:[º°]|st|nd|rd|th)?"
_BETWEEN = "(?: ++(?:de|of) ++| ++|[-/.–])"
_END = r"[)\]]?(?:[,:]|\.(?= |$)| +[-–—](?= |$)|(?= |$))"
_SHAPES = (
    rf"{_YEAR}{_MONTH_NUMBER}{_DAY}",
    rf"{_DAY}{_MONTH_NUMBER}(?P<year>[0-9]{{4}}|[0-9]{{2}})",
    rf"{_DAY}{_ORDINAL}{_BETWEEN}{_MONTH_NAME},?{_BETWEEN}{_YEAR}",
    rf"{_DAY}[-/]{_MONTH_NAME}[-/](?P<year>[0-9]{{2}})",
    rf"{_MONTH_NAME} ++{_DAY}{_ORDINAL},? ++{_YEAR}",
)
_YEARLESS = (
    rf"{_DAY}/(?P<month>[0-9]{{1,2}})",
    rf"{_DAY}{_ORDINAL}(?: de | of | |/){_MONTH_NAME}",
    rf"(?P<month>[^\W\d]{{4,}}|may) {_DAY}{_ORDINAL}",
)


def accept_date(line: Reader) -> dt.date | None:
    for shape in _SHAPES:
        found = re.compile(rf" *+[(\[]?({shape}){_END}", re.IGNORECASE).match(line.text, line.position)
        if found and (month := _month(found["month"])) is not None:
            year = int(found["year"]) + (2000 if len(found["year"]) == 2 else 0)
            try:
                date = dt.date(year, month, int(found["day"]))
            except ValueError:
                raise Malformed("notation.impossible_date", Span(*found.span(1)), date=found[1]) from None
            line.position = found.end()
            return date
    return None


def day_and_month(text: str) -> tuple[int, int, int] | None:
    """If the text starts with a date that has no year: its day, its month, and where it ends."""
    for shape in _YEARLESS:
        found = re.match(rf"[(\[]?{shape}{_END}", text, re.IGNORECASE)
        if found and (month := _month(found["month"], whole=len(found["month"]) > 3)) is not None:
            return int(found["day"]), month, found.end()
    return None


def _month(typed: str, *, whole: bool = False) -> int | None:
    if typed.isdecimal():
        return int(typed)
    for language in LANGUAGES:
        for number, name in enumerate(template(language, "word.months").split(), 1):
            if simple(name) == simple(typed) or (not whole and simple(name).startswith(simple(typed))):
                return number
    return None
