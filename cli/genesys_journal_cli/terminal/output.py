"""The one place that prints, to whatever screen, pipe or file the shell has given us."""

import codecs
import errno
import io
import json
import os
import re
import stat
import tomllib
import unicodedata
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, suppress
from functools import cache
from pathlib import Path
from typing import TextIO

from genesys_journal_projections.common import GLUE, Line, Styled
from .layout import rows_for

PLAIN_WIDTH = 80
WIDEST = 100

# Not Rich's styles: `gj do` prints in colour, and would have to wait for their import.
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
        self._encoding = codecs.lookup(stream.encoding or "utf-8").name
        mode = columns = 0
        # A stream in memory has neither, and only a screen has a size.
        with suppress(OSError, ValueError):
            mode = os.fstat(stream.fileno()).st_mode
            columns = os.get_terminal_size(stream.fileno()).columns
        if re.fullmatch("[1-9][0-9]{0,3}", os.environ.get("COLUMNS", "")):
            columns = int(os.environ["COLUMNS"])
        self.is_screen = stream.isatty()
        self.is_pipe = stat.S_ISFIFO(mode)
        self._is_file = stat.S_ISREG(mode)
        self.is_unread = False
        is_forced = os.environ.get("FORCE_COLOR", "") not in ("", "0") and (self.is_screen or self.is_pipe)
        takes_styles = is_forced or (self.is_screen and _takes_escape_codes())
        self._styled = takes_styles and not os.environ.get("NO_COLOR")
        self._wraps = self.is_screen or bool(columns)
        self.width = min(columns or PLAIN_WIDTH, WIDEST)
        self.make_way: Callable[[], None] = lambda: None
        """Called before anything is shown, to clear a progress bar."""

    def show(self, lines: Iterable[Line | str], *, always_wrap: bool = False) -> None:
        with self._writing():
            for line in lines:
                whole = Line(line) if isinstance(line, str) else line
                if self._encoding != "utf-8":  # Before it is fitted, since "->" is wider than "→".
                    whole = whole.respelt(self.writable)
                for row in rows_for(whole, self.width, wrap=self._wraps or always_wrap):
                    self._write(painted(row, styled=self._styled).rstrip(" ") + "\n")

    def show_text(self, text: str) -> None:
        """A document, such as Markdown, with its own line breaks and no others. In a file it is UTF-8."""
        document = _CONTROL.sub("\ufffd", text.removesuffix("\n")) + "\n"
        with self._writing():
            if self._encoding != "utf-8" and self._is_file:
                self.show_bytes(document.encode())
            else:
                self._write(document)

    def show_bytes(self, content: bytes) -> None:
        """A file whose encoding and line ends must not follow the system's."""
        with self._writing():
            self.make_way()
            self._stream.buffer.write(content)

    def show_json(self, value: object) -> None:
        """JSON is UTF-8 or nothing, so any other encoding gets escapes, as control codes always do."""
        text = io.StringIO()  # On a long campaign, `dumps` takes far more memory.
        json.dump(value, text, ensure_ascii=self._encoding != "utf-8", indent=2)
        self.show_text(_CONTROL.sub(lambda code: json.dumps(code[0]).strip('"'), text.getvalue()))

    def writable(self, text: str) -> str:
        return writable(text, self._encoding)

    def _write(self, text: str) -> None:
        self.make_way()
        self._stream.write(self.writable(text))

    @contextmanager
    def _writing(self) -> Iterator[None]:
        try:
            yield
            self._stream.flush()
        except OSError as error:
            self.is_unread = True
            # From now on it leads nowhere, or Python would complain again when it flushes at exit.
            with suppress(OSError), open(os.devnull, "wb") as nowhere:  # noqa: PTH123
                os.dup2(nowhere.fileno(), self._stream.fileno())
            is_closed_on_windows = os.name == "nt" and error.errno == errno.EINVAL
            if self._may_fail and not (isinstance(error, BrokenPipeError) or is_closed_on_windows):
                raise


def painted(row: Iterable[Styled], *, styled: bool = True) -> str:
    """With the escape codes of its styles."""
    return "".join(
        f"\x1b[{_CODES[style]}m{text}\x1b[0m" if styled and style and text.strip() else text
        for text, style in row
    ).replace(GLUE, " ")


def _takes_escape_codes() -> bool:
    if os.name == "nt":  # The old Windows console would print them.
        return any(name in os.environ for name in ("WT_SESSION", "TERM_PROGRAM", "TERM"))
    return os.environ.get("TERM") != "dumb"


def writable(text: str, encoding: str, *, same_width: bool = False) -> str:
    """With a lookalike for each character that the encoding lacks. `same_width` keeps a layout as it is."""
    try:
        text.encode(encoding)
    except UnicodeEncodeError:
        known = _lookalikes(same_width)
    else:
        return text
    return "".join(
        c if c.encode(encoding, "ignore") else known.get(c) or _unaccented(c) or "?"
        for c in unicodedata.normalize("NFC", text)
    )


@cache
def _lookalikes(same_width: bool) -> dict[str, str]:
    tables = tomllib.loads(Path(__file__).with_name("lookalikes.toml").read_text("utf-8"))
    table = tables["same_width"] | ({} if same_width else tables["wider"])
    return {fancy: plain for plain, fancies in table.items() for fancy in fancies}


def _unaccented(character: str) -> str:
    return unicodedata.normalize("NFKD", character).encode("ascii", "ignore").decode()
