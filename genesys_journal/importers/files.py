"""From a file or a world's folder to a `ChatLog`: its encoding, which tool wrote it, and the limits."""

import os
import re
from pathlib import Path

from genesys_journal.core import JournalError, Message, limits
from genesys_journal.notation.files import other_format, read_bytes, text_of
from . import discord, foundry, roll20
from .common.log import HEAD, ChatLog, as_a_name, ready_to_record, refusal
from .foundry import text_reader
from .foundry.world import is_a_world, read_world

# Those that look at a file's start come first: any message may quote another tool's markup.
_READERS = (text_reader, discord, foundry, roll20)
_OTHER_EXPORTS = {
    "discord.is_csv": discord.CSV,
    "discord.is_text": re.compile(r"\A\s*={20,}\s+Guild: "),
    "discord.is_page": re.compile(r"class=\"?chatlog__|\.chatlog__message"),
    # A time as the archive writes it, the GM's mark, or the heading of a roll.
    "roll20.is_pasted": re.compile(
        r"^ ?[A-Z][a-z]+ \d\d?, \d{4} \d\d?:\d\d[AP]M|^.{1,60} \(GM\):|(?:^|: ?)rolling \d*d[\dFf]", re.M
    ),
}


def read_log(path: Path) -> ChatLog:
    """Its messages are ready to be recorded, each in one part or more."""
    try:
        log = read_world(path) if is_a_world(path) else _read_file(path)
    except JournalError as error:
        if error.message.key.startswith("file."):  # Those name the file already.
            raise
        raise JournalError("import.error.not_read", path=path, why=error.message) from None
    log.title, log.messages = as_a_name(log.title), list(ready_to_record(log))
    return log


def _read_file(path: Path) -> ChatLog:
    text = _text(path)
    reader = next((reader for reader in _READERS if reader.recognises(text)), None)
    if reader is None:
        for key, shape in _OTHER_EXPORTS.items():
            if shape.search(text[:HEAD]):
                raise refusal(key)
        raise _no_log("binary" if "\0" in text else "unknown" if text.strip() else "empty")
    log: ChatLog = reader.read(text)
    if reader is foundry and path.suffix.lower() == ".db" and (path.parent / "messages").is_dir():
        log.warnings.append(Message("foundry.stale_file", folder=path.parent / "messages"))
    return log


def _text(path: Path) -> str:
    if os.path.isdir(path):  # noqa: PTH112 (it never raises)
        raise _no_log("folder")
    data = read_bytes(path, limits.LOG_BYTES + 1)
    if len(data) > limits.LOG_BYTES:
        raise JournalError("import.error.too_large", limit=limits.LOG_BYTES // 1_000_000)
    if (kind := other_format(data)) and kind != "page":
        raise _no_log(kind)
    try:
        text = text_of(data)
    except UnicodeDecodeError as error:
        if b"\0" in data or error.end >= len(data) - 1:
            raise _no_log("binary" if b"\0" in data else "cut") from None
        line = data.count(b"\n", 0, error.start) + 1
        raise JournalError("file.undecodable", path=path, line=line) from None
    return re.sub(r"\r{1,3}\n|\r", "\n", text.lstrip("\ufeff").rstrip("\x1a"))


def _no_log(kind: str) -> JournalError:
    ways = {tool: Message(f"{tool}.how_to_export") for tool in ("foundry", "roll20", "discord")}
    return JournalError("import.error.how_to_export", what=Message(f"import.error.is.{kind}"), **ways)
