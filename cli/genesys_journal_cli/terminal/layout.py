"""Arranging lines, and fitting them to a width. It is without Rich, which `gj do` must not wait for."""

import re
import unicodedata
from collections.abc import Iterable, Iterator, Sequence

from genesys_journal_projections.common import GLUE, Line, Piece, Style, Styled

NARROWEST = 14
"""The least room for text beside a lead."""
_MAYBE_NOT_ONE_CELL = re.compile("[^\x00-\xac\xae-\u02ff]")

Labelled = tuple[str, *tuple[Piece, ...]]
"""A label, and the text that goes beside it."""
Figures = tuple[Style, Sequence[object]]
"""A table's row: its style, and a name with its figures."""


def cells(text: str) -> int:
    """How many columns a text takes on a screen."""
    if text.isascii():
        return len(text)
    return len(text) + sum(
        1 if unicodedata.east_asian_width(c) in "WF" else -(unicodedata.category(c) in ("Mn", "Me", "Cf"))
        for c in _MAYBE_NOT_ONE_CELL.findall(text)
    )


def padded(text: str, width: int, *, right: bool = False) -> str:
    space = " " * (width - cells(text))
    return space + text if right else text + space


def cut(text: str, width: int, mark: str = "…") -> str:
    if cells(text) <= width:
        return text
    text = text[: max(width, 0)]
    while text and cells(text + mark) > width:
        text = text[:-1]
    return text + mark


def column_width(texts: Iterable[str], most: int) -> int:
    """The width that lines up all but the texts that are too long for it."""
    return max((width for width in map(cells, texts) if width <= most), default=0)


def aligned(rows: Sequence[Labelled], most: int, style: Style = "") -> Iterator[Line]:
    """The labels are in a column at most `most` wide."""
    width = column_width((row[0] for row in rows), most)
    for label, *pieces in rows:
        yield Line(*pieces, lead=Styled(f"  {padded(label, width)}  ", style))


def table(header: Sequence[str], rows: Sequence[Figures], width: int) -> Iterator[Line]:
    """On a screen that is too narrow for the columns, each figure is named instead."""
    columns = zip(header, *(row for _, row in rows), strict=True)
    names, *others = (max(cells(str(cell)) for cell in column) + 2 for column in columns)
    if names + sum(others) > width:
        for _, (name, *figures) in rows:
            named = (f"{heading}{GLUE}{figure}" for heading, figure in zip(header[1:], figures, strict=True))
            yield Line(str(name), lead="  ")
            yield Line(", ".join(named), lead="    ")
        return
    headings: Figures = ("dim", header)
    for style, (name, *figures) in (headings, *rows):
        lined_up = (padded(str(it), room, right=True) for it, room in zip(figures, others, strict=True))
        yield Line(Styled(padded(f"  {name}", names) + "".join(lined_up), style))


def rows_for(line: Line, width: int, *, wrap: bool = True) -> list[list[Styled]]:
    indent, aside = cells(line.lead.text), cells(line.aside.text)
    if wrap and indent > 4 and width - indent < NARROWEST and (line.pieces or aside):
        # With the lead above the text, where there is no room beside it.
        above = Styled(re.sub(" {3,}", "  ", line.lead.text.rstrip()), line.lead.style)
        below = rows_for(Line(*line.pieces, lead="    ", aside=line.aside), width)
        return [*_wrapped([above], width), *below] if above.text else below
    beside = aside + 2 if aside and indent + aside + 2 + 30 <= width else 0
    # At its own line breaks.
    rows: list[list[Styled]] = [[]]
    for text, style in line.pieces:
        first, *others = text.split("\n")
        rows[-1].append(Styled(first, style))
        rows += [[Styled(other, style)] for other in others]
    if wrap:
        rows = [part for row in rows for part in _wrapped(row, max(width - indent - beside, 10))]
    if aside and wrap and not beside:
        rows += _wrapped([line.aside], max(width - indent, 10))
    elif aside:
        gap = width - indent - aside - sum(cells(piece.text) for piece in rows[0])
        rows[0] += [Styled(" " * max(gap, 2)), line.aside]
    return [[Styled(" " * indent) if index else line.lead, *row] for index, row in enumerate(rows)]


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
