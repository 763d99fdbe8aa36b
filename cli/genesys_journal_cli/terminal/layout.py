"""Fitting lines to a width."""

import re
import unicodedata
from collections.abc import Iterable, Iterator, Sequence

from genesys_journal_projections.common import Line, Styled

NARROWEST = 14
"""The least room for text beside a lead."""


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


def rows_for(line: Line, width: int, *, wrap: bool = True) -> list[list[Styled]]:
    indent, aside = cells(line.lead.text), cells(line.aside.text)
    if wrap and indent > 4 and width - indent < NARROWEST and (line.pieces or aside):
        return _stacked(line, width)
    beside = aside + 2 if aside and indent + aside + 2 + 30 <= width else 0
    rows = _broken(line.pieces)
    if wrap:
        rows = [part for row in rows for part in _wrapped(row, max(width - indent - beside, 10))]
    rows = [[Styled(" " * indent) if index else line.lead, *row] for index, row in enumerate(rows)]
    if not aside:
        return rows
    if wrap and not beside:
        below = _wrapped([line.aside], max(width - indent, 10))
        return [*rows, *([Styled(" " * indent), *row] for row in below)]
    gap = width - aside - sum(cells(piece.text) for piece in rows[0])
    rows[0] += [Styled(" " * max(gap, 2)), line.aside]
    return rows


def _stacked(line: Line, width: int) -> list[list[Styled]]:
    above = Styled(re.sub(" {3,}", "  ", line.lead.text.rstrip()), line.lead.style)
    below = rows_for(Line(*line.pieces, lead="    ", aside=line.aside), width)
    return [*_wrapped([above], width), *below] if above.text else below
