"""The messages of a Roll20 archive, from its `msgdata`: JSON in base 64."""

import base64
import datetime as dt
import re
from collections.abc import Iterator
from dataclasses import replace

from genesys_journal.core import FUDGE
from ..common.log import EPOCH, ChatLog, ChatMessage, ChatRoll, Manner, counted, refusal
from ..common.loose_json import Record, as_list, as_record, decoded, number, string, within
from ..common.markup import parse, plain_text
from .rolls import Fall, has_dice, roll_of, settle
from .text import MANNERS, card_text, identity, speaker_named, time_sent

_PUBLIC = {"general", "rollresult", *MANNERS}
_SKIPPED = {"hidden": "roll20.skipped.hidden", "api": "roll20.skipped.script_command"}
_UNREADABLE = "roll20.skipped.unreadable"
_INLINE = re.compile(r"\$\[\[([0-9]{1,6})(\.computed)?\]\]")
_NOT_BASE64 = re.compile(r"\\[nr]|[\\\s]")
_STRAY_BYTE = re.compile("[\udc80-\udcff]")
_NAME_FIELDS = ("name", "rname", "rollname", "roll_name", "title", "header")
_DEEPEST = 20
_TAG = re.compile(r"</[a-z][a-z0-9]*+>|<(?:br|hr|img)\b", re.I)
_LINK = re.compile(r"\[([^\[\]]*+)\]\((?>(?:[^()]++|\([^()]*+\))*)\)")
_CODE = re.compile(r"``([^`]++)``")
_EMPHASIS = re.compile(r"(?<![*\d])(\*{1,3})(?!\s)([^*]++)(?<!\s)\1(?!\*)")
_TRANSLATED = re.compile(r"\^\{([^{}]*+)\}")
_FIELD = re.compile(r"\{\{((?:(?!\{\{).)*?)\}\}(?!\})", re.S)
_LAYOUT_SWITCHES = frozenset({"normal", "always", "query"})


def read_data(encoded: str, log: ChatLog) -> None:
    records: list[tuple[str, object]] = []
    for page in _pages(encoded):
        if isinstance(page, dict):
            records += page.items()
        elif page:
            log.skip(_UNREADABLE)
    time = None
    for message_id, record in counted(records):
        if not isinstance(record, dict):
            log.skip(_UNREADABLE)
            continue
        time = time_sent(message_id, number(record.get(".priority"))) or time
        if reason := _SKIPPED.get(string(record, "type")):
            log.skip(reason)
        elif isinstance(record.get("content"), list | dict) and "origRoll" not in record:
            log.skip(_UNREADABLE)
        else:
            log.messages += _messages(message_id, record, time, log)
        record.clear()
    log.messages.sort(key=lambda message: message.time or EPOCH)


def _pages(encoded: str) -> list[object]:
    try:
        data = base64.b64decode(_NOT_BASE64.sub("", encoded).rstrip("=") + "==")
        text = data.decode(errors="surrogateescape")
        del data
        # A page that a script has made with btoa() holds Latin-1.
        text = _STRAY_BYTE.sub(lambda byte: chr(ord(byte[0]) % 256), text)
        pages = decoded(text)
    except ValueError:
        pages = None
    if not isinstance(pages, list | dict):
        raise refusal("roll20.data_damaged")
    return pages if isinstance(pages, list) else [pages]


def _messages(message_id: str, record: Record, time: dt.datetime | None, log: ChatLog) -> list[ChatMessage]:
    """The message, and after it a private one for what the chat does not show of it."""
    kind = "general" if record.get("type") is None else string(record["type"])
    speaker = speaker_named(string(record, "who"))
    content, hidden = _shown_and_hidden(string(record, "content"))
    inline = as_list(record.get("inlinerolls"))
    is_scripted = record.get("playerid") == "API" and kind in ("general", "whisper")
    manner: Manner = "card" if is_scripted else MANNERS.get(kind, "speech")
    read = [_roll(string(entry, "expression"), within(entry, "results")) for entry in inline]
    log.unread_rolls += read.count(None)
    # The inline rolls with dice, by the number with which the message refers to them.
    thrown = {index: roll for index, roll in enumerate(read) if roll and has_dice(roll)}
    name, rolls = "", list[ChatRoll]()

    def shown(text: str) -> str:
        return _readable(_INLINE.sub(lambda place: _inline_shown(place, inline), text))

    if kind.endswith("rollresult") and not record.get("rolltemplate"):
        typed = _INLINE.sub(lambda place: _inline_shown(place, inline), string(record, "origRoll"))
        result = decoded(content) if content else record.get("content")
        roll = _roll(typed, result)
        rolls += [roll] if roll else []
        log.unread_rolls += not roll
        outcome = _outcome(result) or ("" if typed and content.startswith("{") else shown(content))
        text = "" if roll else " = ".join(filter(None, (typed, outcome)))
    elif (record.get("rolltemplate") or "&{template:" in content) and (fields := _template_fields(content)):
        title = next((fields.pop(key) for key in _NAME_FIELDS if key in fields), "")
        manner, name = "card", " ".join(shown(title).split())
        settle(fields, thrown)
        text = card_text(name, ((shown(key), shown(value)) for key, value in fields.items()))
    else:
        text = shown(content)
        if text.startswith("/ooc "):
            manner, text = "table_talk", text.removeprefix("/ooc ")
        elif kind == "emote" and text:
            text = f"{speaker} {text}".lstrip()
    log.unread_rolls += len({place[1] for place in _INLINE.finditer(content) if int(place[1]) >= len(inline)})
    concealed = {int(place[1]) for place in _INLINE.finditer(hidden)}
    secret_rolls = [thrown.pop(index) for index in sorted(concealed & thrown.keys())]
    rolls += [replace(it, purpose=", ".join(filter(None, (name, it.purpose)))) for it in thrown.values()]
    is_private = kind not in _PUBLIC or bool(record.get("target") or record.get("secret"))
    key = identity(message_id, speaker, text, rolls)
    message = ChatMessage(key, time, speaker, manner, text, tuple(rolls), is_private)
    return message.with_secret(hidden and shown(hidden), secret_rolls)


def _inline_shown(place: re.Match[str], inline: list[object]) -> str:
    entry = as_record(inline[int(place[1])]) if int(place[1]) < len(inline) else {}
    computed = string(entry, "computed") if place[2] else ""
    return computed or _outcome(entry.get("results")) or f"[[{string(entry, 'expression') or '?'}]]"


def _roll(typed: str, result: object) -> ChatRoll | None:
    total = number(within(result, "total"))
    if total is None or not typed.strip() or (not total and _table_items(result)):
        return None
    falls = []
    for throw, is_dropped in _throws(within(result, "rolls")):
        dice = [as_record(die) for die in as_list(throw.get("results"))]
        dropped = [number(die.get("v")) for die in dice if is_dropped or die.get("d")]
        sides = number(throw.get("sides"))
        known = FUDGE if throw.get("fate") else sides if isinstance(sides, int) and sides > 0 else None
        if not throw.get("table"):
            falls.append(Fall([number(die.get("v")) for die in dice], dropped, known))
    return roll_of(plain_text(typed.replace("<", "&lt;")), total, falls)


def _throws(terms: object, is_dropped: bool = False, depth: int = 0) -> Iterator[tuple[Record, bool]]:
    """The dice terms, those within groups such as `{1d8, 1d6}kh1` too, and whether the group dropped them."""
    for term in map(as_record, as_list(terms)):
        if term.get("type") != "G":
            if term.get("type") == "R" or "results" in term:
                yield term, is_dropped
        elif depth < _DEEPEST:
            parts, sums = as_list(term.get("rolls")), as_list(term.get("results"))
            for index, part in enumerate(parts):
                lost = len(sums) == len(parts) > 1 and bool(within(sums[index], "d"))
                yield from _throws(part, is_dropped or lost, depth + 1)


def _table_items(result: object) -> str:
    dice = (die for throw, _ in _throws(within(result, "rolls")) for die in as_list(throw.get("results")))
    return ", ".join(filter(None, (string(die, "tableItem", "name") for die in dice)))


def _outcome(result: object) -> str:
    """What the chat shows: the total, or the items drawn from a table of words."""
    total = within(result, "total")
    return ("" if total else _table_items(result)) or string(total)


def _readable(content: str) -> str:
    text = _CODE.sub(r"\1", _LINK.sub(r"\1", content))
    for _ in ("inner", "outer"):
        text = _EMPHASIS.sub(r"\2", text)
    # Without a sure sign of HTML, `<sighs>` is what a player wrote.
    return parse(text if _TAG.search(text) else text.replace("<", "&lt;")).lines()


def _shown_and_hidden(content: str) -> tuple[str, str]:
    """A script's HTML may conceal a part of itself."""
    if _TAG.search(content):
        shown = parse(content)
        if hidden := shown.take_if(lambda part: part.is_concealed).lines():
            return shown.lines(), hidden
    return content, ""


def _template_fields(content: str) -> dict[str, str]:
    """Each `{{key=value}}`. As in Roll20, the last value of a key wins, and the rest is not shown."""
    content = _TRANSLATED.sub(lambda key: key[1].removesuffix("-u").replace("-", " "), content)
    pairs = (field.partition("=") for field in _FIELD.findall(content))
    fields = {key.strip(): value if equals else None for key, equals, value in pairs}
    return {
        key: value or ""
        for key, value in fields.items()
        if value is None or (value.strip() and not (key in _LAYOUT_SWITCHES and value == "1"))
    }
