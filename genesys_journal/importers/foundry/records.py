"""The records in Foundry's JSON, whether one to a line, in an array, or under `messages`."""

import json
import re
from collections.abc import Iterator
from typing import Any

from genesys_journal.core import JournalError, Message
from genesys_journal.importers.common.loose_json import is_cut_off

# A terminal may wrap it at any space, and JavaScript allows no line break before an arrow.
CONSOLE_SCRIPT = (
    "(foundry.utils.saveDataToFile ?? saveDataToFile)(JSON.stringify(game.messages.map(m=> "
    '({...m.toObject(), speaker: {...m.speaker, alias: m.alias}}))), "application/json", "messages.json")'
)
HOW_TO_EXPORT = Message("foundry.how_to_export", script=CONSOLE_SCRIPT)
_TOKEN = re.compile(r'"(?:[^"\\\n]|\\.)*+"?|\n\{|[\[\]{}]')
_HALLMARK = re.compile(
    r'"(speaker)"\s*:\s*\{|"(whisper)"\s*:\s*\[|"(rolls)"\s*:\s*\[|"(roll)"\s*:\s*"\{'
    r'|"(blind)"\s*:\s*[tf]|"(timestamp)"\s*:\s*\d{13}|"(user|author)"\s*:\s*"[A-Za-z0-9]{16}"'
)
_PLACES_OF_RECORDS = (["{"], ["[", "{"], ["{", "messages", "{"])
_VISIBLE = re.compile(r"\S")
_RECORD_ON_A_LINE = re.compile(r'\{"(?!messages")')


def holds_a_message(head: str) -> bool:
    """Goes by tokens, since the text may stop anywhere, and an actor's flags may hold a message's keys."""
    if not head.lstrip().startswith(("{", "[")):
        return False
    place: list[str] = []
    hallmarks: set[int | None] = set()
    previous = ""
    for match in _TOKEN.finditer(head):
        token = match.group()
        if token == "\n{":
            place, hallmarks = ["{"], set()
        elif token in ("{", "["):
            place.append("messages" if (previous, token) == ('"messages"', "[") else token)
            if place in _PLACES_OF_RECORDS:
                hallmarks = set()
        elif token in ("}", "]"):
            del place[-1:]
        elif place in _PLACES_OF_RECORDS and (hallmark := _HALLMARK.match(head, match.start())):
            hallmarks.add(hallmark.lastindex)
            if len(hallmarks) > 1:
                return True
        previous = token
    return False


def records(text: str) -> Iterator[Any]:
    text = text.rstrip()
    decoder = json.JSONDecoder()
    end = 0
    while start := _VISIBLE.search(text, end):
        try:
            value, end = decoder.raw_decode(text, start.start())
        except (ValueError, RecursionError) as error:
            raise _refusal(text, start.start(), error) from None
        if isinstance(value, dict) and isinstance(value.get("messages"), list):
            value = value["messages"]
        yield from value if isinstance(value, list) else [value]


def _refusal(text: str, start: int, error: Exception) -> JournalError:
    if isinstance(error, json.JSONDecodeError):
        if is_cut_off(error):
            return JournalError("foundry.cut_off", line=error.lineno, how=HOW_TO_EXPORT)
        # A record that stops short is only noticed on the line after it.
        if not _RECORD_ON_A_LINE.match(text, start):
            start = error.pos
    return JournalError("foundry.damaged", line=text.count("\n", 0, start) + 1, how=HOW_TO_EXPORT)


def listed(value: object) -> list[Any]:
    if isinstance(value, list):
        return value
    return [value] if value else []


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


def string(value: object) -> str:
    if isinstance(value, str):
        return value
    return "" if (amount := number(value)) is None else str(amount)
