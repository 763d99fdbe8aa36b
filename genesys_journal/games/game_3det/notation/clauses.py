"""What a line says of its roll: what it spends, what helps or hinders, and how the dice fell."""

from __future__ import annotations

import re

from genesys_journal.errors import Malformed, Span
from genesys_journal.games.game_3det.model.words import CURRENCY_WORDS, PA, PM
from genesys_journal.model.dice import Throw
from genesys_journal.notation.keywords import DICE, ROLLED, GameWord
from genesys_journal.notation.reader import Reader, Slot

SIDES, MOST_DICE = 6, 3

SPEND = GameWord("spend", "gastar", "gasta", "gastando")
GAIN = GameWord("gain", "ganho", "gains", "ganhos")
LOSS = GameWord("loss", "perda", "losses", "perdas")
GO_BEYOND = GameWord("beyond", "além", "mais-além")


def read_spend(line: Reader, *currencies: str) -> tuple[str, int]:
    """What follows `spend`."""
    amount = line.number(least=1)
    word = line.require(*(CURRENCY_WORDS[currency] for currency in currencies))
    return next(currency for currency in currencies if CURRENCY_WORDS[currency] is word), amount


class Clauses:
    """What a line says of its roll, in any order: `spend 1 AP gain loss 2 beyond +1 dice 3 6`."""

    def __init__(self, line: Reader) -> None:
        self.spent = {PA: 0, PM: 0}
        self.gains = self.losses = self.bonus = 0
        self.beyond = False
        self.throw: Throw | None = None
        self.faces_at: Span | None = None
        while self._read_one(line):
            pass
        self.end = line.here

    def _read_one(self, line: Reader) -> bool:
        if (shift := line.accept_shift()) is not None:
            self.bonus += shift
            return True
        word = line.accept(SPEND, GAIN, LOSS, GO_BEYOND, *(() if self.throw else (DICE, ROLLED)))
        if word is SPEND:
            currency, amount = read_spend(line, PA, PM)
            self.spent[currency] += amount
        elif word is GAIN:
            self.gains += line.number(least=1) if line.word().isdecimal() else 1
        elif word is LOSS:
            self.losses += line.number(least=1) if line.word().isdecimal() else 1
        elif word is GO_BEYOND:
            self.beyond = True
        elif word:
            self._read_faces(line, physical=word is DICE)
        return word is not None

    def _read_faces(self, line: Reader, *, physical: bool) -> None:
        start = line.peek().span
        faces: list[int] = []
        while re.fullmatch(r"\[?[0-9]+\]?", word := line.word()):
            token = line.advance()
            if not re.fullmatch(r"\[?[1-6]\]?", word) or len(faces) == MOST_DICE:
                raise Malformed("3det.notation.faces", token.span)
            faces.append(int(word.strip("[]")))
        if not faces:
            line.fail(Slot("3det.faces"))
        self.throw, self.faces_at = Throw(SIDES, tuple(faces), sum(faces), physical), line.since(start)
