"""One character's roll: as a line asks for it, as its dice explode, and as events record it."""

import re
from collections.abc import Callable, Mapping, Sequence
from typing import Any, ClassVar, Literal, NamedTuple

from genesys_journal.core import (
    Event,
    Frozen,
    Keyword,
    Malformed,
    Message,
    Refused,
    Span,
    State,
    Voice,
    limits,
)
from genesys_journal.core.dice import MIXED, Expression, Pool, Throw
from genesys_journal.core.events import SpelledOut
from genesys_journal.core.hidden import PublicOwner, public_owner
from genesys_journal.core.names import MESA, GameWord, Handle, Name, Part
from genesys_journal.games.common import Transfer
from genesys_journal.notation import DICE, ROLLED, WITH, Reader, checked_name
from .state import LudoState, LudoTurn, Outcome

SYNERGY = GameWord("synergy", "sinergia")
HELP = GameWord("help", "ajuda")
D20 = GameWord("d20", "d20")
DRIVING = GameWord("driving", "pilotando")
MOST_CLAUSES = 20

Read = Callable[[Reader], object]

_PLUS_A_NAME = re.compile(r" *\+(?! *[dD][0-9])(?= *(?:[^\W\d]|[\"“”„«»)]|$))")


class Face(NamedTuple):
    value: int
    physical: bool


AIDS = (
    "[with <aid:/aid>]* [~<bonus:shift>] [~synergy <skill:/skill>] [~help <helper:character>] "
    "[~d20 <swapped:/trait>] [~driving <vehicle:owner>] [dice <faces>]"
)
ROLL = f"{AIDS} [-- <intent:text>]"
"""Pieces of the verbs' forms."""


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
        self.said: dict[Keyword, Any] = {}
        """What was read of the verb's own clauses."""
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

    def read_clauses(self, line: Reader, own: Mapping[Keyword, Read] = {}) -> "Asked":
        """The verb's own may come among them. One that has a value may come once."""
        while True:
            if word := line.accept(*(word for word in own if not self.said.get(word))):
                self.said[word] = own[word](line)
            elif not self.accept_clause(line):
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


DieKind = Literal["attribute", "skill", "item", "feat"]
WON: tuple[Outcome, ...] = ("success", "decisive")
LOST: tuple[Outcome, ...] = ("failure", "grave")
ASPECT_COST = 1


class Die(Frozen):
    source: Part
    kind: DieKind
    sheet_sides: int
    sides: int

    def spoken(self, voice: Voice, style: str) -> str:
        changed = f"→d{self.sides}" if self.sides != self.sheet_sides else ""
        return f"{voice.text(self.source)} d{self.sheet_sides}{changed}"


class Bonus(Frozen):
    source: Part | None
    amount: int

    def spoken(self, voice: Voice, style: str) -> str:
        return f" {self.amount:+}" + (f" ({voice.text(self.source)})" if self.source else "")


class Effort(Frozen):
    who: Handle
    dice: tuple[Die, ...]
    synergy: Part | None
    helpers: tuple[Handle, ...]
    aspects: tuple[Part, ...]
    bonuses: tuple[Bonus, ...]
    throws: tuple[Throw, ...]
    total: int

    @property
    def main(self) -> Part:
        """What the story says was rolled."""
        return next((die for die in self.dice if die.kind == "skill"), self.dice[0]).source

    def spoken(self, voice: Voice, style: str) -> str:
        dice = " + ".join(map(voice.text, self.dice))
        faces = " ".join("+".join(map(str, throw.faces or [throw.total])) for throw in self.throws)
        bonuses = "".join(map(voice.text, self.bonuses))
        return voice.say("ludosystem.event.effort", it=self, dice=dice, faces=faces, bonuses=bonuses)


def judged(state: LudoState, effort: Effort, bar: int | None, *, opposed: bool = False) -> dict[str, Any]:
    """The fields of a `RollEvent`. With no bar it has no outcome."""
    outcome = None if bar is None else _outcome(state, effort.total, bar, opposed)
    return {"effort": effort, "against": bar, "outcome": outcome}


def _outcome(state: LudoState, total: int, bar: int, opposed: bool) -> Outcome:
    if opposed and total == bar:
        return "tie"
    margin = int(state.contract.get("decisive" if total >= bar else "grave", 0))
    if margin and abs(total - bar) >= margin:
        return "decisive" if total >= bar else "grave"
    return "success" if total >= bar else "failure"


def outcome_in_words(outcome: Outcome | None) -> Message | None:
    return Message(f"ludosystem.event.outcome.{outcome}") if outcome else None


class RollEvent(Event):
    touches: ClassVar[tuple[str, ...]] = ()
    effort: Effort
    against: int | None = None
    """The ND, or the other side's total."""
    outcome: Outcome | None = None
    intent: str = ""

    def action(self) -> Message:
        return self._says(who=self.effort.who)

    def bar(self) -> int | Effort | None:
        """What the roll had to meet, as its sentence shows it."""
        return self.against

    def spelled_out(self) -> SpelledOut:
        outcome = outcome_in_words(self.outcome)
        working = Message("ludosystem.event.sum", effort=self.effort, against=self.bar(), outcome=outcome)
        return SpelledOut(self.action(), self.intent, working)

    def verdict(self) -> bool | None:
        return self.outcome in WON if self.outcome else None

    def disclosure(self, today: State) -> Event:
        # The dice are told without their names, which may be secrets still.
        return RollRevealed(
            who=public_owner(self.effort.who, today),
            throws=self.effort.throws,
            total=self.effort.total,
            against=self.against,
            outcome=self.outcome,
            intent=self.intent,
        )


class RollRevealed(Event):
    topic = "ludosystem.roll_revealed.v1"
    who: PublicOwner
    throws: tuple[Throw, ...]
    total: int
    against: int | None
    outcome: Outcome | None
    intent: str

    def sentence(self) -> Message:
        return self._says(outcome=outcome_in_words(self.outcome))


class PointsTransferred(Transfer):
    topic = "ludosystem.points_transferred.v1"
    on: Part | None = None
    """The die, Façanha or Aspecto that they were spent on."""


def spend(turn: LudoTurn, player: Handle | None, amount: int, cause: str, on: Part | None = None) -> None:
    """The Narrador's characters have no player, and what they spend moves nothing."""
    PointsTransferred.pay(turn, player or MESA, MESA, amount, cause, on=on)


def throw(turn: LudoTurn, asked: Asked, sizes: Sequence[int]) -> tuple[Throw, ...]:
    """One throw to a die, or a single one if the table gave only the sum."""
    pool = Expression(tuple(Pool(1, sides, explodes=True) for sides in sizes))
    if asked.faces:
        throws = _given(asked, pool)
        _earlier(turn, pool)  # They were this roll's, so the next roll of the line must not take them.
        return throws
    had_dice = bool(turn.context.earlier_throws)
    kept = _earlier(turn, pool)
    if had_dice and None in kept:
        turn.notice("dice.rolled_afresh")
    throws = tuple(old or die.roll(turn.context.dice) for old, die in zip(kept, pool.pools, strict=False))
    for index, thrown in enumerate(throws):
        if index == 0 or thrown.physical != throws[index - 1].physical:
            turn.pin(asked.end, DICE if thrown.physical else ROLLED)
        turn.pin(asked.end, thrown.notation if thrown.faces else str(thrown.total))
    return throws


def _earlier(turn: LudoTurn, pool: Expression) -> list[Throw | None]:
    """A die that changed size keeps its face, if it has that face and would not explode on it."""
    earlier = turn.context.earlier_throws
    if earlier and not earlier[0].faces:
        lump = _as_a_sum(pool, (old := earlier.pop(0)).total, old.physical)
        return [lump] if lump else [None] * len(pool.pools)
    kept: list[Throw | None] = []
    for die in pool.pools:
        same = earlier.pop(0) if earlier and earlier[0].faces else None
        resized = same and Throw(die.sides, same.faces, same.total, same.physical)
        kept.append(resized if resized and die.fits(resized) else None)
    return kept


def _given(asked: Asked, pool: Expression) -> tuple[Throw, ...]:
    faces = list(asked.faces)
    throws = []
    for die in pool.pools:
        chain = tuple(next(die.chains([face.value for face in faces]), ()))
        if chain and all(map(die.has_face, chain)):
            throws.append(Throw(die.sides, chain, sum(chain), faces[0].physical))
            del faces[: len(chain)]
    if len(throws) == len(pool.pools) and not faces:
        return tuple(throws)
    if len(asked.faces) == 1 and (lump := _as_a_sum(pool, *asked.faces[0])):
        return (lump,)
    raise Refused("ludosystem.refusal.faces", asked.faces_span, dice=[f"d{die.sides}" for die in pool.pools])


def _as_a_sum(pool: Expression, total: int, physical: bool) -> Throw | None:
    if len(pool.pools) > 1:
        lump = Throw(MIXED, (), total, physical)
        return lump if pool.fits_sum(lump) else None
    die = pool.pools[0]
    lump = Throw(die.sides, (total,) if total < die.sides else (), total, physical)
    return lump if die.fits(lump) else None
