"""Dice as the table types them."""

from __future__ import annotations

import re
from typing import NamedTuple

from genesys_journal.errors import Malformed, Span
from genesys_journal.model.dice import FUDGE, FUDGE_FACES, Throw
from genesys_journal.notation.keywords import DICE, ROLLED
from genesys_journal.notation.reader import Reader, Slot

_FOUR_FACES = re.compile(r" *+\[? *+([-+0–−](?: *+[-+0–−]){3})(?: *+\])?(?= |$)")


class DiceClause(NamedTuple):
    """The dice that a line gives, or the place where those rolled for it will be pinned."""

    throw: Throw | None
    span: Span


def fudge_faces(word: str) -> tuple[int, ...] | None:
    # A word processor turns two minus faces into one long dash.
    plain = word.replace("—", "--").replace("–", "-").replace("−", "-").replace(" ", "")
    return tuple(FUDGE_FACES[face] for face in plain) if re.fullmatch(r"[-+0]+", plain) else None


def accept_four_fudge(line: Reader) -> DiceClause | None:
    """Reads `dice +0-+`, `dice +2`, or four faces alone. `rolled` marks dice that the program threw."""
    start = line.peek().span
    keyword = line.accept(DICE, ROLLED)
    physical = keyword is not ROLLED
    faces = fudge_faces(line.word())
    if faces and len(faces) == 4:
        line.advance()
        return DiceClause(Throw(FUDGE, faces, sum(faces), physical), line.since(start))
    if keyword is None:
        if faces and len(faces) > 2:
            raise Malformed("notation.fudge_dice", line.peek().span)
        return None
    if (spaced := _FOUR_FACES.match(line.text, line.position)) and len(spaced[1].split()) in (1, 4):
        line.position = spaced.end()
        faces = fudge_faces(spaced[1]) or ()
        return DiceClause(Throw(FUDGE, faces, sum(faces), physical), line.since(start))
    if line.at_end:
        line.fail(Slot("faces"))
    if not re.fullmatch(r"[+-]?[0-4]", line.word()):
        raise Malformed("notation.fudge_dice", line.peek().span)
    return DiceClause(Throw(FUDGE, (), line.number(least=-4), physical), line.since(start))
