"""JSON that another tool wrote: it may stop anywhere, and any field may hold anything."""

import json
import re
from typing import Any

Record = dict[str, Any]

# int() refuses a very long number, and one odd field must not cost the whole log.
_LENIENT = json.JSONDecoder(strict=False, parse_int=float)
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


def as_list(value: object) -> list[Any]:
    return value if isinstance(value, list) else []


def number(value: object) -> int | float | None:
    """An int where it is whole. None for NaN, and for what is too large for JavaScript to count."""
    if isinstance(value, str):
        try:
            value = float(value.replace("−", "-"))
        except ValueError:
            return None
    if isinstance(value, bool) or not isinstance(value, int | float) or not abs(value) <= 2**53:
        return None
    return int(value) if value == int(value) else value


def string(value: object, *keys: str) -> str:
    """The text or the number at that path, or else nothing."""
    if isinstance(value := within(value, *keys), str):
        return value
    return "" if value is None or (amount := number(value)) is None else str(amount)


def decoded(value: object) -> Any:
    """What a field holds, even as JSON in a string. None if that cannot be read."""
    try:
        return _LENIENT.decode(value) if isinstance(value, str) else value
    except (ValueError, RecursionError):
        return None
