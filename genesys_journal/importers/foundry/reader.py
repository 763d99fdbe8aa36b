"""Foundry VTT's messages as JSON: `messages.db`, `chat.db`, or a list of them."""

import datetime as dt
import json
import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace

from genesys_journal.core import JournalError
from ..common.log import EPOCH, HEAD, ChatDice, ChatLog, ChatMessage, counted, digest_of, in_order, refusal
from ..common.loose_json import Record, is_cut_off, number, string, within
from .message import messages_of
from .rolls import is_of_fate_core, roll_data

TOOL = "Foundry VTT"
_TOKEN = re.compile(r'"(?>(?:[^"\\\n]++|\\.)*)"?|\n\{|[\[\]{}]')
_HALLMARK = re.compile(
    r'"(speaker)"\s*:\s*\{|"(whisper)"\s*:\s*\[|"(rolls)"\s*:\s*\[|"(roll)"\s*:\s*"\{'
    r'|"(blind)"\s*:\s*[tf]|"(timestamp)"\s*:\s*\d{13}|"(user|author)"\s*:\s*"[A-Za-z0-9]{16}"'
)
_PLACES_OF_RECORDS = (["{"], ["[", "{"], ["{", "messages", "{"])
_VISIBLE = re.compile(r"\S")
_RECORD_ON_A_LINE = re.compile(r'\{"(?!messages")')

_YEAR_3000 = 32_503_680_000_000
_TIME_TO_REROLL = dt.timedelta(hours=1)
_FIELDS_OF_A_MESSAGE = frozenset({"content", "flavor", "roll", "rolls", "speaker"})


def recognises(text: str) -> bool:
    """Goes by tokens, since the text may stop anywhere, and an actor's flags may hold a message's keys."""
    head = text[:HEAD]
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


def read(text: str) -> ChatLog:
    return read_records(records_in(text), {})


def read_records(records: Iterable[object], names: Mapping[str, str]) -> ChatLog:
    """`names` are the users', by id."""
    log = ChatLog(TOOL)
    aliases: defaultdict[str, Counter[str]] = defaultdict(Counter)
    nameless: dict[str, None] = {}
    rerolls: dict[tuple[ChatDice, ...], dt.datetime] = {}
    standing = in_order(_standing(records, log).items(), lambda item: _time(item[1]))
    for (key, record), time in counted(standing):
        user = names.get(user := _user(record)) or user
        alias = string(record, "speaker", "alias").strip()
        if not alias:
            nameless[user] = None
        elif not within(record, "flags", "core", "nue"):  # Foundry's welcome comes under the GM's id.
            aliases[user][alias] += 1
        envelope = ChatMessage(f"foundry:{key}:{_milliseconds(record)}", time, alias or user)
        messages = messages_of(record, envelope, log)
        if messages and any(map(is_of_fate_core, roll_data(record))):
            messages[0] = _unless_told(messages[0], rerolls)
        log.messages += messages
    log.other_names = {user: [name for name, _ in aliases[user].most_common()] for user in nameless if user}
    return log


def _unless_told(message: ChatMessage, rerolls: dict[tuple[ChatDice, ...], dt.datetime]) -> ChatMessage:
    """Fate Core Official writes a reroll's bare dice into the first message, and then posts them again."""
    if len(message.rolls) != 1 or not message.time or not message.rolls[0].formula.isalnum():
        return message
    (roll,) = message.rolls
    told = rerolls.pop(roll.dice, None)
    is_bare = roll.total == sum(face for dice in roll.dice for face in dice.faces)
    if told and is_bare and message.time - told < _TIME_TO_REROLL:
        return replace(message, manner="card", text=roll.purpose, rolls=())
    rerolls[roll.dice] = message.time
    return message


def _standing(records: Iterable[object], log: ChatLog) -> dict[str, Record]:
    """The file is only ever added to: the last line for an id holds, and may delete it."""
    standing: dict[str, Record] = {}
    for record in records:
        key = string(record, "_id")
        if within(record, "$$deleted"):
            standing.pop(key, None)
            log.skip("foundry.skipped.deleted")
        elif not isinstance(record, dict) or _FIELDS_OF_A_MESSAGE.isdisjoint(record):
            log.skip("foundry.skipped.no_message")
        else:
            if not key:
                marks = [_user(record), *(string(record, field) for field in ("timestamp", "content"))]
                digest = digest_of(json.dumps(marks))

                key = f"{digest}-{log.copy_number(digest)}"
            if key in standing:
                log.skip("foundry.skipped.superseded")
            standing[key] = record
    return standing


def records_in(text: str) -> Iterator[object]:
    """Whether they are one to a line, in an array, or under `messages`."""
    text = text.rstrip()
    decoder = json.JSONDecoder()
    end = 0
    while start := _VISIBLE.search(text, end):
        try:
            value, end = decoder.raw_decode(text, start.start())
        except (ValueError, RecursionError) as error:
            raise _why_unread(text, start.start(), error) from None
        if isinstance(value, dict) and isinstance(value.get("messages"), list):
            value = value["messages"]
        yield from value if isinstance(value, list) else [value]


def _why_unread(text: str, start: int, error: Exception) -> JournalError:
    if isinstance(error, json.JSONDecodeError):
        if is_cut_off(error):
            return refusal("foundry.cut_off", line=error.lineno)
        # A record that stops short is only noticed on the line after it.
        if not _RECORD_ON_A_LINE.match(text, start):
            start = error.pos
    return refusal("foundry.damaged", line=text.count("\n", 0, start) + 1)


def _time(record: Record) -> dt.datetime | None:
    return EPOCH + dt.timedelta(milliseconds=sent) if (sent := _milliseconds(record)) else None


def _milliseconds(record: Record) -> int:
    sent = number(record.get("timestamp")) or 0
    return int(sent) if 0 < sent < _YEAR_3000 else 0


def _user(record: Record) -> str:
    user = record.get("author") or record.get("user")
    return string(within(user, "name") or within(user, "_id") or user).strip()
