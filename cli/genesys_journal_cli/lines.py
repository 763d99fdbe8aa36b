"""Output as values: styled pieces of text, and how they are fitted to a width. There is no markup."""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import Literal, NamedTuple

Style = Literal["", "bold", "dim", "italic", "struck", "title", "good", "bad", "notice"]


class Styled(NamedTuple):
    text: str
    style: Style = ""


Piece = str | Styled

GLUE = "\u00a0"
"""A space at which no line is broken. It is printed as a plain one."""
NARROWEST = 14
"""The least room for text beside a lead."""

# Escape codes, line breaks, and the marks that reorder what a screen shows.
_UNSAFE = re.compile("[\x00-\x1f\x7f-\x9f\u2028\u2029\u202a-\u202e\u2066-\u2069\ud800-\udfff]")
_UNSAFE_IN_TEXT = re.compile(f"(?!\n){_UNSAFE.pattern}")


class Line:
    """What does not fit, or follows a line break, goes on under the end of `lead`. `aside` is at the right.

    A lead that is all of the line is never broken, so that it can be copied. On a narrow screen, one that
    leaves too little room stands above the rest.
    """

    __slots__ = ("aside", "lead", "pieces")

    def __init__(self, *pieces: Piece, lead: Piece = "", aside: Piece = "") -> None:
        self.pieces = [_safe(piece, _UNSAFE_IN_TEXT) for piece in pieces]
        self.lead, self.aside = _safe(lead), _safe(aside)

    def respelt(self, spell: Callable[[str], str]) -> Line:
        lead, aside, *pieces = (
            Styled(GLUE.join(map(spell, text.split(GLUE))), style)
            for text, style in (self.lead, self.aside, *self.pieces)
        )
        return Line(*pieces, lead=lead, aside=aside)

    def rows(self, width: int, *, wrap: bool = True) -> list[list[Styled]]:
        indent, aside = cells(self.lead.text), cells(self.aside.text)
        if wrap and indent > 4 and width - indent < NARROWEST and (self.pieces or aside):
            return self._stacked(width)
        beside = aside + 2 if aside and indent + aside + 2 + 30 <= width else 0
        rows = _broken(self.pieces)
        if wrap:
            rows = [part for row in rows for part in _wrapped(row, max(width - indent - beside, 10))]
        rows = [[Styled(" " * indent) if index else self.lead, *row] for index, row in enumerate(rows)]
        if not aside:
            return rows
        if wrap and not beside:
            below = _wrapped([self.aside], max(width - indent, 10))
            return [*rows, *([Styled(" " * indent), *row] for row in below)]
        gap = width - aside - sum(cells(piece.text) for piece in rows[0])
        rows[0] += [Styled(" " * max(gap, 2)), self.aside]
        return rows

    def _stacked(self, width: int) -> list[list[Styled]]:
        above = Styled(re.sub(" {3,}", "  ", self.lead.text.rstrip()), self.lead.style)
        below = Line(*self.pieces, lead="    ", aside=self.aside).rows(width)
        return [*_wrapped([above], width), *below] if above.text else below


def cells(text: str) -> int:
    """How many columns a text takes on a screen."""
    if text.isascii():
        return len(text)
    return sum(
        2 if unicodedata.east_asian_width(c) in "WF" else unicodedata.category(c) not in ("Mn", "Me", "Cf")
        for c in text
    )


def padded(text: str, width: int, *, right: bool = False) -> str:
    space = " " * (width - cells(text))
    return space + text if right else text + space


def column_width(texts: Iterable[str], most: int) -> int:
    """The width that lines up all but the texts that are too long for it."""
    return max((width for width in map(cells, texts) if width <= most), default=0)


def _safe(piece: Piece, unsafe: re.Pattern[str] = _UNSAFE) -> Styled:
    text, style = Styled(piece) if isinstance(piece, str) else piece
    return Styled(unsafe.sub("\ufffd", text), style)


def _broken(pieces: Sequence[Styled]) -> list[list[Styled]]:
    rows: list[list[Styled]] = [[]]
    for text, style in pieces:
        first, *others = text.split("\n")
        rows[-1].append(Styled(first, style))
        rows += [[Styled(other, style)] for other in others]
    return rows


def _wrapped(pieces: Sequence[Styled], width: int) -> list[list[Styled]]:
    if sum(cells(piece.text) for piece in pieces) <= width:
        return [list(pieces)]
    rows: list[list[Styled]] = [[]]
    used = 0
    for space, word in _words(pieces, width):
        if used and used + len(space) + cells(word.text) > width:
            rows.append([])
            used, space = 0, ""
        rows[-1].append(Styled(space + word.text, word.style))
        used += len(space) + cells(word.text)
    return rows


def _words(pieces: Sequence[Styled], width: int) -> Iterator[tuple[str, Styled]]:
    """Each word with the space before it. One that is wider than a row comes in parts."""
    space = ""
    for text, style in pieces:
        for word in re.findall(r" +|[^ ]+", text):
            if word.startswith(" "):
                space += word
                continue
            size = len(word) if cells(word) <= width else width // 2 if cells(word) > len(word) else width
            for start in range(0, len(word), size):
                yield space, Styled(word[start : start + size], style)
                space = ""
