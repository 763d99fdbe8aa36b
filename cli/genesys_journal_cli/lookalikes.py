"""Text for a console whose encoding lacks some of its characters."""

from __future__ import annotations

import unicodedata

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
