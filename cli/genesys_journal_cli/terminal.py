"""The one place that prints."""

from __future__ import annotations

import json
import os
import re
import stat
import unicodedata
from collections.abc import Callable, Iterable
from typing import TextIO

from genesys_journal_cli.lines import GLUE, Line, Styled

PLAIN_WIDTH = 80
WIDEST = 100

_CODES = {
    "bold": "1",
    "dim": "2",
    "italic": "3",
    "struck": "2;9",
    "title": "1;36",
    "good": "32",
    "bad": "31",
    "notice": "33",
}
_LOOKALIKES = dict(zip("→←−–—·•■□“”‘’«»★─═│✓✗×", '><---|*#.""\'\'""*-=|vxx', strict=True)) | {
    "→": "->",
    "←": "<-",
    "…": "...",
}
_CONTROL = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff]")


class Terminal:
    """A screen gets styles and wrapped lines. A pipe or a file gets plain, whole lines, for `grep`."""

    def __init__(self, stream: TextIO) -> None:
        self._stream = stream
        self._encoding = stream.encoding or "utf-8"
        self.is_screen = stream.isatty()
        self._styled = self.is_screen and not os.environ.get("NO_COLOR") and _takes_escape_codes()
        columns = _columns(stream)
        self._wraps = self.is_screen or columns is not None
        self.width = min(columns or PLAIN_WIDTH, WIDEST)
        self.make_way: Callable[[], None] = lambda: None
        """Called before anything is shown, to clear a line of progress."""

    @property
    def is_pipe(self) -> bool:
        try:
            return stat.S_ISFIFO(os.fstat(self._stream.fileno()).st_mode)
        except (OSError, ValueError):
            return False

    def show(self, lines: Iterable[Line | str], *, always_wrap: bool = False) -> None:
        for line in lines:
            whole = Line(line) if isinstance(line, str) else line
            for row in whole.rows(self.width, wrap=self._wraps or always_wrap):
                self._write("".join(map(self._painted, row)).replace(GLUE, " ").rstrip(" ") + "\n")
        self._stream.flush()

    def show_text(self, text: str) -> None:
        """A document, such as Markdown, with its own line breaks and no others."""
        self._write(_CONTROL.sub("\ufffd", text.removesuffix("\n")) + "\n")
        self._stream.flush()

    def show_bytes(self, content: bytes) -> None:
        """A file whose encoding and line ends must not follow the system's."""
        self.make_way()
        self._stream.flush()
        self._stream.buffer.write(content)
        self._stream.buffer.flush()

    def show_json(self, value: object) -> None:
        text = json.dumps(value, ensure_ascii=False, indent=2)
        if _CONTROL.search(text) or not self._can_write(text):
            text = json.dumps(value, indent=2)
        self.show_text(text)

    def overwrite(self, text: str) -> None:
        """Text that the next will replace. The cursor stays at its start."""
        self._stream.write(f"\r{self._writable(text)}\r")
        self._stream.flush()

    def _painted(self, piece: Styled) -> str:
        if self._styled and piece.style and piece.text.strip():
            return f"\x1b[{_CODES[piece.style]}m{piece.text}\x1b[0m"
        return piece.text

    def _write(self, text: str) -> None:
        self.make_way()
        self._stream.write(self._writable(text))

    def _writable(self, text: str) -> str:
        if self._can_write(text):
            return text
        return "".join(c if self._can_write(c) else _lookalike(c) for c in text)

    def _can_write(self, text: str) -> bool:
        try:
            text.encode(self._encoding)
        except UnicodeEncodeError:
            return False
        return True


def _lookalike(character: str) -> str:
    unaccented = unicodedata.normalize("NFKD", character).encode("ascii", "ignore").decode()
    return _LOOKALIKES.get(character) or unaccented or "?"


def _takes_escape_codes() -> bool:
    if os.name == "nt":  # The old Windows console would print them.
        return any(name in os.environ for name in ("WT_SESSION", "TERM_PROGRAM", "TERM"))
    return os.environ.get("TERM") != "dumb"


def _columns(stream: TextIO) -> int | None:
    asked = os.environ.get("COLUMNS", "")
    if re.fullmatch("[1-9][0-9]{0,3}", asked):
        return int(asked)
    try:
        return os.get_terminal_size(stream.fileno()).columns or None
    except (OSError, ValueError):
        return None
