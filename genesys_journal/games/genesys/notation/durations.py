"""Lengths of time in the story, kept in minutes."""

from __future__ import annotations

from typing import NamedTuple

from genesys_journal.language import Voice
from genesys_journal.notation.keywords import Keyword
from genesys_journal.notation.reader import Reader

_DAY = 24 * 60
WEEK = 7 * _DAY
_UNITS = {
    Keyword("years", "anos", "year", "ano"): 365 * _DAY,
    Keyword("months", "meses", "month", "mês"): 30 * _DAY,
    Keyword("weeks", "semanas", "week", "semana"): WEEK,
    Keyword("days", "dias", "day", "dia"): _DAY,
    Keyword("hours", "horas", "hour", "hora", "h"): 60,
    Keyword("minutes", "minutos", "minute", "minuto", "min"): 1,
}


class Duration(NamedTuple):
    minutes: int

    def spoken(self, voice: Voice, style: str) -> str:
        unit, length = next((unit, length) for unit, length in _UNITS.items() if self.minutes % length == 0)
        return voice.say(f"genesys.event.duration.{unit.english}", count=self.minutes // length)


def read_duration(line: Reader) -> int:
    return line.number(least=1) * _UNITS[line.require(*_UNITS)]
