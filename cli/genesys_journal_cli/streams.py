"""The process's standard streams, made fit for use however the shell left them."""

from __future__ import annotations

import codecs
import io
import os
import sys
from contextlib import suppress
from typing import TextIO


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
