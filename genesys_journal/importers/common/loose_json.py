"""JSON that another tool wrote: it may stop anywhere, and any field may hold anything."""

import json
import re
from typing import Any

Record = dict[str, Any]

_HALF_A_LITERAL = re.compile(r"[\w\\.+-]{0,12}+\s*+")


def is_cut_off(error: json.JSONDecodeError) -> bool:
    """Whether the text only stops short, and is not damaged."""
    ends_early = error.msg.startswith("Unterminated") or _HALF_A_LITERAL.fullmatch(error.doc, error.pos)
    return bool(ends_early) and error.msg != "Extra data"


def within(value: object, *keys: str) -> Any:
    """What lies at that path, or None."""
    for key in keys:
        value = value.get(key) if isinstance(value, dict) else None
    return value


def as_record(value: object) -> Record:
    return value if isinstance(value, dict) else {}


def as_list(value: object) -> list[object]:
    return value if isinstance(value, list) else []
