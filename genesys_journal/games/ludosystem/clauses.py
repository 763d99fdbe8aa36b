"""What a line says about one roll: who makes it, with what, helped how, and how its dice fell."""

import re
from collections.abc import Mapping
from typing import NamedTuple, TypeVar

from genesys_journal.core import GameWord, Keyword, Malformed, Name, Span, limits
from genesys_journal.games.sheetkit import DIE_SIZES
from genesys_journal.notation import DICE, ROLLED, VS, WITH, Reader, Slot, checked_name
from .sheet import DIFFICULTIES, Preset

T = TypeVar("T")

SYNERGY = GameWord("synergy", "sinergia")
HELP = GameWord("help", "ajuda")
D20 = GameWord("d20", "d20")
DRIVING = GameWord("driving", "pilotando")
MOST_CLAUSES = 20

_PLUS_A_NAME = re.compile(r" *\+(?! *[dD][0-9])(?= *(?:[^\W\d]|[\"“”„«»)]|$))")


class Face(NamedTuple):
    value: int
    physical: bool


POOL = "[. <trait:/trait?> [+ <added:/trait>]*]"
AIDS = (
    "[with <aid:/aid>]* [~<bonus:shift>] [~synergy <skill:/skill>] [~help <helper:character>] "
    "[~d20 <swapped:/trait>] [~driving <vehicle:owner>] [dice <faces>]"
)
ND = "<difficulty:word|2..30>"
"""Pieces of the verbs' forms."""


def accept_die(line: Reader, prefix: str = "") -> int | None:
    if not (found := re.fullmatch(rf"{re.escape(prefix)}1?d([0-9]{{1,9}})", line.word())):
        line.expect(Slot("ludosystem.added_die" if prefix else "ludosystem.die"))
        return None
    span = line.advance().span
    if int(found[1]) not in DIE_SIZES:
        raise Malformed("ludosystem.notation.no_such_die", span)
    return int(found[1])


def accept_row(line: Reader, table: Mapping[Keyword, T]) -> T | None:
    found = line.accept(*table)
    return table[found] if found else None


def accept_preset(line: Reader, presets: Mapping[str, Preset]) -> Preset | None:
    word = line.accept(*(preset.word for preset in presets.values()))
    return presets[word.english] if word else None


def read_difficulty(line: Reader) -> int:
    if found := re.fullmatch(r"nd([1-9][0-9]{0,5})", line.word()):
        line.advance()
        return int(found[1])
    return accept_row(line, DIFFICULTIES) or line.number(least=1)


def accept_difficulty(line: Reader) -> int | None:
    return read_difficulty(line) if line.accept(VS) else None


class Asked:
    """What a line asks to roll: `NAME[.TRAIT[+TRAIT]]`, and then its clauses in any order."""

    def __init__(self, line: Reader) -> None:
        self.who = line.owner()
        self.traits: list[Name] = []
        self.synergy: list[Name] = []
        self.helpers: list[tuple[Name, Name | None]] = []
        self.used: list[Name] = []
        self.swapped: list[Name] = []
        self.vehicle: Name | None = None
        self.modifiers: list[int] = []
        self.faces: list[Face] = []
        self.faces_span: Span | None = None
        self._clauses = 0
        if line.accept_dot():
            self.traits.append(self._trait(line))
            while plus := _PLUS_A_NAME.match(line.text, line.position):
                line.position = plus.end()
                self.traits.append(self._trait(line))
                self._count(line)
        self.end = line.here
        """Where the dice that are rolled for it are pinned."""

    def _trait(self, line: Reader) -> Name:
        is_bare = line.peek().kind == "word"
        name = line.name("ludosystem.trait", self.who)
        if is_bare and (plus := name.text.find("+")) >= 0:
            line.position = name.span.start + plus
            return checked_name(name.text[:plus], Span(name.span.start, line.position))
        return name

    def read_clauses(self, line: Reader) -> "Asked":
        while self.accept_clause(line):
            pass
        return self

    def accept_clause(self, line: Reader) -> bool:
        start = line.peek().span
        if (modifier := line.accept_shift()) is not None:
            self.modifiers.append(modifier)
        elif line.accept(SYNERGY):
            self.synergy.append(line.name("ludosystem.skill", self.who))
        elif line.accept(HELP):
            helper = line.owner()
            skill = line.name("ludosystem.skill", helper) if line.accept_dot() else None
            self.helpers.append((helper, skill))
        elif line.accept(WITH):
            self.used.append(line.name("ludosystem.aid", self.who))
            line.may_cost(start)
        elif line.accept(D20):
            self.swapped.append(line.name("ludosystem.trait", self.who))
            line.may_cost(start)
        elif not self.vehicle and line.accept(DRIVING):
            self.vehicle = line.owner()
        elif self.faces or not self._accept_faces(line):
            self.end = line.here
            return False
        self._count(line)
        return True

    def _accept_faces(self, line: Reader) -> bool:
        start = line.peek().span
        while keyword := line.accept(DICE, ROLLED):
            self.faces.append(Face(line.number(least=1), keyword is DICE))
            while re.fullmatch("[0-9]+", line.word()):
                self.faces.append(Face(line.number(least=1), keyword is DICE))
            self.faces_span = line.since(start)
            if len(self.faces) > limits.DICE * limits.EXPLOSIONS:
                raise Malformed("notation.list_too_long", self.faces_span, limit=limits.DICE)
        return bool(self.faces)

    def _count(self, line: Reader) -> None:
        self._clauses += 1
        if self._clauses > MOST_CLAUSES:
            raise Malformed("notation.list_too_long", line.peek().span, limit=MOST_CLAUSES)
