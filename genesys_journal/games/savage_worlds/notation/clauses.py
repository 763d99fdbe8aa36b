"""What a line says of its roll, and words that may be typed as two."""

from __future__ import annotations

import re

from genesys_journal import limits
from genesys_journal.errors import Malformed
from genesys_journal.notation.keywords import DICE, ROLLED, Keyword
from genesys_journal.notation.reader import Reader, Slot


class RollClause:
    """A modifier and the table's dice, or the place where the program's will be pinned."""

    def __init__(self, line: Reader) -> None:
        self.shift = 0
        self.numbers: list[int] = []
        self.physical = True
        self.span = line.here

    def accept(self, line: Reader) -> bool:
        start = line.peek().span
        if (shift := line.accept_shift()) is not None:
            self.shift += shift
        elif not self.numbers and (keyword := line.accept(DICE, ROLLED)):
            self.physical = keyword is DICE
            self._read_numbers(line)
            self.span = line.since(start)
        else:
            self.span = self.span if self.numbers else line.here
            return False
        return True

    def read(self, line: Reader) -> RollClause:
        while self.accept(line):
            pass
        return self

    def _read_numbers(self, line: Reader) -> None:
        while re.fullmatch("[0-9]+", line.word()):
            if len(self.numbers) == limits.DICE:
                raise Malformed("notation.list_too_long", line.peek().span, limit=limits.DICE)
            self.numbers.append(line.number(least=1))
            line.accept_mark(",")
        if not self.numbers:
            line.fail(Slot("savage-worlds.faces"))


def accept_spaced(line: Reader, *keywords: Keyword) -> Keyword | None:
    """Like `accept`, but `a pé` does for `a-pé`."""
    position, first = line.position, line.word()
    if first:
        line.advance()
        for keyword in keywords:
            if f"{first}-{line.word()}" in keyword.spellings:
                line.advance()
                return keyword
    line.position = position
    return line.accept(*keywords)
