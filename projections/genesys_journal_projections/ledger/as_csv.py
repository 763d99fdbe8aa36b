"""The moves as a file that a spreadsheet opens with a double click."""

from __future__ import annotations

import csv
import io
import re

from genesys_journal import Voice
from genesys_journal_projections.ledger.books import Books
from genesys_journal_projections.ledger.records import Move

# A spreadsheet that splits on another separator than ours would start a cell after any of them.
_FORMULA = re.compile(r"(^|[,;])(?=[\s\"]*[=+\-@＝＋－＠])")
_CONTROL = re.compile("[\x00-\x1f\x7f-\x9f\u2028\u2029\ud800-\udfff]")


def as_csv(books: Books, voice: Voice) -> bytes:
    """With a byte order mark, without which Excel garbles accents, and the language's own separator."""
    text = io.StringIO()
    writer = csv.writer(text, delimiter=voice.say("audit.csv.separator"))
    writer.writerow(voice.say("audit.csv.columns").split())
    writer.writerows([_inert(cell) for cell in _row(move, voice)] for move in books.moves)
    return text.getvalue().encode("utf-8-sig")


def _row(move: Move, voice: Voice) -> list[str | int | None]:
    at = move.at
    return [
        at.entry,
        at.session.number if at.session else None,
        at.scene,
        f"{at.time:%Y-%m-%d %H:%M:%S}",
        at.author,
        voice.text(move.payer),
        voice.text(move.payee),
        None if move.undone_by else move.amount,
        move.currency,
        move.cause,
        voice.text(move.words),
        move.remark,
        *(move.balances.get(side) if side in move.players else None for side in (move.payer, move.payee)),
        move.undone_by,
        move.corrected_by,
        move.amount if move.undone_by else None,  # Apart, so that the amounts can simply be added up.
    ]


def _inert(cell: str | int | None) -> str | int | None:
    return _FORMULA.sub(r"\1'", _CONTROL.sub(" ", cell)) if isinstance(cell, str) else cell
