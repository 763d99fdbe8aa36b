"""Foundry VTT's messages as JSON: `messages.db`, `chat.db`, or `game.messages` saved to a file."""

from __future__ import annotations

import datetime as dt
import hashlib
import json
from collections import Counter, defaultdict
from typing import Any

from genesys_journal.chat.foundry_json import holds_a_message, number, records, string, within
from genesys_journal.chat.foundry_message import messages_of
from genesys_journal.chat.log import ChatLog, ChatMessage
from genesys_journal.language import Message
from genesys_journal.progress import tracked

TOOL = "Foundry VTT"
HEAD = 100_000

_EPOCH = dt.datetime(1970, 1, 1, tzinfo=dt.UTC)
_YEAR_3000 = 32_503_680_000_000
_FIELDS_OF_A_MESSAGE = frozenset({"content", "flavor", "roll", "rolls", "speaker"})


def recognises(text: str) -> bool:
    return holds_a_message(text[:HEAD])


def read(text: str) -> ChatLog:
    log = ChatLog(TOOL)
    aliases: defaultdict[str, Counter[str]] = defaultdict(Counter)
    nameless: dict[str, None] = {}
    for key, record in tracked("progress.reading_a_log", _in_order(_standing(text, log))):
        user = _user(record)
        alias = string(within(record, "speaker", "alias")).strip()
        if not alias:
            nameless[user] = None
        elif not within(record, "flags", "core", "nue"):  # Foundry's welcome comes under the GM's id.
            aliases[user][alias] += 1
        sent = _milliseconds(record)
        time = _EPOCH + dt.timedelta(milliseconds=sent) if sent else None
        log.messages += messages_of(record, ChatMessage(f"foundry:{key}:{sent}", time, alias or user), log)
    log.other_names = {user: [name for name, _ in aliases[user].most_common()] for user in nameless if user}
    return log


def _standing(text: str, log: ChatLog) -> dict[str, dict[str, Any]]:
    """The file is only ever added to: the last line for an id holds, and may delete it."""
    standing: dict[str, dict[str, Any]] = {}
    copies: Counter[str] = Counter()
    for record in records(text):
        key = string(within(record, "_id"))
        if within(record, "$$deleted"):
            standing.pop(key, None)
            log.skipped[Message("foundry.skipped.deleted")] += 1
        elif not isinstance(record, dict) or _FIELDS_OF_A_MESSAGE.isdisjoint(record):
            log.skipped[Message("foundry.skipped.no_message")] += 1
        else:
            if not key:
                marks = [_user(record), *(string(record.get(field)) for field in ("timestamp", "content"))]
                digest = hashlib.sha256(json.dumps(marks).encode()).hexdigest()[:24]
                copies[digest] += 1
                key = f"{digest}-{copies[digest]}"
            if key in standing:
                log.skipped[Message("foundry.skipped.superseded")] += 1
            standing[key] = record
    return standing


def _in_order(standing: dict[str, dict[str, Any]]) -> list[tuple[str, dict[str, Any]]]:
    """A record with no time stays behind the one before it."""
    times, latest = {}, 0
    for key, record in standing.items():
        times[key] = latest = _milliseconds(record) or latest
    return sorted(standing.items(), key=lambda item: times[item[0]])


def _milliseconds(record: dict[str, Any]) -> int:
    sent = number(record.get("timestamp")) or 0
    return int(sent) if 0 < sent < _YEAR_3000 else 0


def _user(record: dict[str, Any]) -> str:
    user = record.get("author") or record.get("user")
    return string(within(user, "name") or within(user, "_id") or user).strip()
