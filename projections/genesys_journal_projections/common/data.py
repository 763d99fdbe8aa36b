"""Output as plain data, for `--json`."""

import datetime as dt
from dataclasses import fields, is_dataclass
from typing import Any

from genesys_journal import Handle, Message, Part, Voice
from genesys_journal.core import Json


def plain(value: Any, voice: Voice) -> Any:
    """Names and messages are put in words, dates in ISO 8601, and a dataclass gives what its repr shows."""
    match value:
        case dict():
            return {plain(key, voice): plain(it, voice) for key, it in value.items()}
        case list() | tuple():
            return [plain(it, voice) for it in value]
        case Handle() | Part() | Message():
            return voice.text(value, "bare")
        case dt.date():
            return value.isoformat()
    if is_dataclass(value):
        return {it.name: plain(getattr(value, it.name), voice) for it in fields(value) if it.repr}
    return value


def picked(value: object, *names: str) -> Json:
    """The attributes that keep their names."""
    return {name: getattr(value, name) for name in names}


def if_any(**values: object) -> Json:
    """The keys that are left out when they have nothing to say."""
    return {name: value for name, value in values.items() if value}
