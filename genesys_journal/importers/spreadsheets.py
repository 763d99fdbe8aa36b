"""A spreadsheet's tabs, as grids of text."""

import csv
import io
import re
import zlib
from contextlib import suppress
from pathlib import Path
from zipfile import BadZipFile, ZipFile

from genesys_journal.core import JournalError, limits
from genesys_journal.notation.files import decode_notation, read_bytes
from genesys_journal.notation.tokens import printable_lines
from . import discord
from .common.log import refusal

FORMATS = {".csv": "CSV", ".tsv": "CSV", ".xlsx": "XLSX", ".ods": "ODS"}
Grid = list[list[str]]
_HIDDEN = re.compile(rb'<(?:col|row) [^>]*hidden="(?:1|true)"|table:visibility="(?:collapse|filter)"')
# What keeps a spreadsheet from taking a cell for a formula.
_ESCAPE = re.compile(r"(^|[,;])'(?=[\s\"]*[=+\-@＝＋－＠])")


def read_tabs(path: Path) -> dict[str, list[Grid]]:
    """For each tab, the ways to read it. A CSV has one for each separator, and only its headings can tell."""
    data = read_bytes(path, limits.SPREADSHEET_BYTES + 1)
    if discord.CSV.match(data[:200].replace(b"\0", b"").decode("ascii", "ignore")):
        raise JournalError("import.error.not_read", path=path, why=refusal("discord.is_csv").message)
    if len(data) > limits.SPREADSHEET_BYTES:
        raise _too_large(path)
    if FORMATS[path.suffix.lower()] != "CSV":
        return _workbook(path, data)
    text, grids = decode_notation(data, str(path)), []
    if len(text.splitlines()) > limits.SPREADSHEET_ROWS * 10:
        raise _too_large(path)
    for separator in ";,\t":
        with suppress(csv.Error):  # With the wrong separator, a stray quote swallows the rest.
            rows = csv.reader(io.StringIO(text, newline=None), delimiter=separator, skipinitialspace=True)
            grids.append([[_text(cell) for cell in row] for row in rows])
    return {"": grids}


def _workbook(path: Path, data: bytes) -> dict[str, list[Grid]]:
    from python_calamine import CalamineError, SheetVisibleEnum, load_workbook

    with suppress(BadZipFile, zlib.error, RuntimeError), ZipFile(io.BytesIO(data)) as archive:
        if sum(it.file_size for it in archive.infolist()) > limits.SPREADSHEET_BYTES * 10:
            raise _too_large(path)
        # The library does not say which they are, and they may well be the Mesa's secrets.
        if any(_HIDDEN.search(archive.read(it)) for it in archive.namelist() if it.endswith(".xml")):
            raise JournalError("import.sheets.hidden", path=path)
    tabs, has_merges = {}, path.suffix.lower() == ".xlsx"
    try:
        book = load_workbook(io.BytesIO(data))
        for name in (it.name for it in book.sheets_metadata if it.visible == SheetVisibleEnum.Visible):
            tab = book.get_sheet_by_name(name, load_merged_cells=has_merges)
            if max(tab.end or (0,)) >= limits.SPREADSHEET_ROWS:
                raise _too_large(path)
            grid = [[_text(cell) for cell in row] for row in tab.to_python(skip_empty_area=False)]
            merges = tab.merged_cell_ranges if has_merges and grid else None
            for (top, left), (bottom, right) in merges or ():
                if left == right < len(grid[0]):  # Such as one player's, beside two characters.
                    for row in grid[top : bottom + 1]:
                        row[left] = grid[top][left]
            tabs[name] = [grid]
    except CalamineError as error:
        raise JournalError("import.sheets.unreadable", path=path, cause=str(error)) from None
    return tabs


def _text(cell: object) -> str:
    if isinstance(cell, float):
        return f"{cell:.15g}"
    return _ESCAPE.sub(r"\1", printable_lines(str(cell))) if cell != "" else ""


def _too_large(path: Path) -> JournalError:
    size, rows = limits.SPREADSHEET_BYTES // 1_000_000, limits.SPREADSHEET_ROWS
    return JournalError("import.sheets.too_large", path=path, size=size, unpacked=size * 10, rows=rows)
