"""The one place that prints, to whatever screen, pipe or file the shell has given us."""

import codecs
import errno
import io
import json
import os
import re
import stat
import sys
import unicodedata
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, suppress
from typing import TextIO

from genesys_journal_projections.common import GLUE, Line, Styled

from .layout import rows_for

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
_CONTROL = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff]")


class Terminal:
    """A screen gets styles and wrapped lines. A pipe or a file gets plain, whole lines, for `grep`.

    A reader that leaves early stops no command: it still records all its lines, and ends with its own status.
    """

    def __init__(self, stream: TextIO, *, may_fail: bool = True) -> None:
        """Standard error may not fail, since there is nowhere left to say so."""
        self._stream = stream
        self._may_fail = may_fail
        self._is_utf8 = is_utf8(stream)
        self._is_unread = False
        self.is_screen = stream.isatty()
        is_forced = os.environ.get("FORCE_COLOR", "") not in ("", "0") and (self.is_screen or self.is_pipe)
        takes_styles = is_forced or (self.is_screen and _takes_escape_codes())
        self._styled = takes_styles and not os.environ.get("NO_COLOR")
        columns = _columns(stream)
        self._wraps = self.is_screen or columns is not None
        self.width = min(columns or PLAIN_WIDTH, WIDEST)
        self.make_way: Callable[[], None] = lambda: None
        """Called before anything is shown, to clear a line of progress."""

    @property
    def is_pipe(self) -> bool:
        return stat.S_ISFIFO(self._mode())

    def show(self, lines: Iterable[Line | str], *, always_wrap: bool = False) -> None:
        if self._is_unread:
            return
        with self._writing():
            for line in lines:
                whole = Line(line) if isinstance(line, str) else line
                if not self._is_utf8:  # Before it is fitted, since "->" is wider than "→".
                    whole = whole.respelt(self.writable)
                for row in rows_for(whole, self.width, wrap=self._wraps or always_wrap):
                    self._write("".join(map(self._painted, row)).replace(GLUE, " ").rstrip(" ") + "\n")

    def show_text(self, text: str) -> None:
        """A document, such as Markdown, with its own line breaks and no others. In a file it is UTF-8."""
        document = _CONTROL.sub("\ufffd", text.removesuffix("\n")) + "\n"
        with self._writing():
            if not self._is_utf8 and stat.S_ISREG(self._mode()):
                self.show_bytes(document.encode())
            else:
                self._write(document)

    def show_bytes(self, content: bytes) -> None:
        """A file whose encoding and line ends must not follow the system's. It raises if nobody reads it."""
        self.make_way()
        self._stream.flush()
        self._stream.buffer.write(content)
        self._stream.buffer.flush()

    def show_json(self, value: object) -> None:
        """JSON is UTF-8 or nothing, so any other encoding gets escapes."""
        text = json.dumps(value, ensure_ascii=not self._is_utf8, indent=2)
        self.show_text(json.dumps(value, indent=2) if _CONTROL.search(text) else text)

    def overwrite(self, text: str) -> None:
        """Text that the next will replace. The cursor stays at its start."""
        with self._writing():
            self._stream.write(f"\r{self.writable(text)}\r")

    def writable(self, text: str) -> str:
        """With a lookalike for each character that the encoding lacks."""
        return writable(text, self._stream.encoding or "utf-8")

    def _painted(self, piece: Styled) -> str:
        if self._styled and piece.style and piece.text.strip():
            return f"\x1b[{_CODES[piece.style]}m{piece.text}\x1b[0m"
        return piece.text

    def _write(self, text: str) -> None:
        self.make_way()
        self._stream.write(self.writable(text))

    @contextmanager
    def _writing(self) -> Iterator[None]:
        try:
            yield
            self._stream.flush()
        except OSError as error:
            if self._may_fail and not is_closed_pipe(error):
                raise
            self._is_unread = True
            silence(self._stream)

    def _mode(self) -> int:
        try:
            return os.fstat(self._stream.fileno()).st_mode
        except (OSError, ValueError):
            return 0


def is_closed_pipe(error: OSError) -> bool:
    return isinstance(error, BrokenPipeError) or (os.name == "nt" and error.errno == errno.EINVAL)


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


def prepare_streams() -> None:
    # Python leaves None for a closed one. In this order, each gets its own descriptor back.
    for name, mode in (("stdin", "r"), ("stdout", "w"), ("stderr", "w")):
        if getattr(sys, name) is None:
            setattr(sys, name, open(os.devnull, mode, encoding="utf-8"))  # noqa: PTH123, SIM115
    if isinstance(sys.stdin, io.TextIOWrapper) and not (is_utf8(sys.stdin) or sys.stdin.isatty()):
        encoding = sys.stdin.encoding
        sys.stdin = _LikelyUtf8(sys.stdin.detach(), encoding, "surrogateescape")


def is_utf8(stream: TextIO) -> bool:
    return codecs.lookup(stream.encoding or "utf-8").name == "utf-8"


def silence(stream: TextIO) -> None:
    """For a stream that has failed. Python would complain again when it flushes at exit."""
    with suppress(OSError), open(os.devnull, "wb") as nowhere:  # noqa: PTH123
        os.dup2(nowhere.fileno(), stream.fileno())


class _LikelyUtf8(io.TextIOWrapper):
    """A file is UTF-8 whatever the console's code page, which would read it too, and garble every accent."""

    def __next__(self) -> str:  # type: ignore[override]
        line = super().__next__()
        with suppress(UnicodeError):
            return line.encode(self.encoding, "surrogateescape").decode()
        return line


_STANDS_FOR = {
    "-": "−–—‐‑─",
    "=": "═━",
    "|": "·│▌▏",
    "*": "•★",
    "#": "■",
    ".": "□",
    '"': "“”„«»",
    "'": "‘’",
    "v": "✓↓",
    "^": "↑",
    ">": "→",
    "<": "←",
    "~": "…±",
    "x": "✗×",
    "S": "♠",
    "H": "♥",
    "D": "♦",
    "C": "♣",
}
_ONE_COLUMN = {fancy: plain for plain, fancies in _STANDS_FOR.items() for fancy in fancies}
_CLEAREST = _ONE_COLUMN | {"→": "->", "←": "<-", "…": "...", "±": "+/-"}


def writable(text: str, encoding: str, *, same_width: bool = False) -> str:
    """`same_width` is for text that has been laid out already."""
    if _fits(text, encoding):
        return text
    known, composed = _ONE_COLUMN if same_width else _CLEAREST, unicodedata.normalize("NFC", text)
    return "".join(c if _fits(c, encoding) else known.get(c) or _unaccented(c) or "?" for c in composed)


def _fits(text: str, encoding: str) -> bool:
    try:
        text.encode(encoding)
    except UnicodeEncodeError:
        return False
    return True


def _unaccented(character: str) -> str:
    return unicodedata.normalize("NFKD", character).encode("ascii", "ignore").decode()
