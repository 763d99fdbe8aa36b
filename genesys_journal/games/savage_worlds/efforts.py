"""A trait roll, as it is typed and thrown: the die aces, and a Wild Card keeps the higher of two."""

import re
from dataclasses import replace
from itertools import zip_longest
from typing import Any, Literal

from genesys_journal.core import Frozen, Handle, Keyword, Malformed, Part, Pool, Refused, Throw, limits
from genesys_journal.core.events import Event, SpelledOut
from genesys_journal.core.messages import Message, Voice
from genesys_journal.games import Turn
from genesys_journal.games.sheetkit import SheetState, find_stat
from genesys_journal.notation import DICE, ROLLED, Reader, Ref, Slot
from .cards import JOKER
from .state import TRAITS, SavageTurn

TARGET = 4
RAISE = 4
WILD_DIE = 6
JOKER_BONUS = 2
PENALTY = -2
"""Against a higher card, and in a complication."""

ROLL = "[~<bonus:shift>] [dice <faces>]"


def accept_spaced(line: Reader, *keywords: Keyword) -> Keyword | None:
    """Like `accept`, but `a pé` does for `a-pé`."""
    position = line.position
    first = line.word()
    if first:
        line.advance()
        for keyword in keywords:
            if f"{first}-{line.word()}" in keyword.spellings:
                line.advance()
                return keyword
    line.position = position
    return line.accept(*keywords)


def find_trait(turn: Turn[SheetState], ref: Ref) -> Part:
    return find_stat(turn, turn.character(ref.owner), ref.name, TRAITS)[0]


class Modifier(Frozen):
    cause: Literal["situation", "joker", "higher_card", "complication"]
    amount: int

    def spoken(self, voice: Voice, style: str) -> str:
        return voice.say(f"savage-worlds.event.modifier.{self.cause}", amount=self.amount)


class Effort(Frozen):
    trait: Part
    throws: tuple[Throw, ...]
    """The trait's die, then a Wild Card's d6."""
    modifiers: tuple[Modifier, ...]
    total: int

    def spoken(self, voice: Voice, style: str) -> str:
        dice = [Message("savage-worlds.event.die", sides=throw.sides, throw=throw) for throw in self.throws]
        modifiers = "".join(f" {voice.text(modifier)}" for modifier in self.modifiers)
        return voice.say("savage-worlds.event.effort", dice=dice, modifiers=modifiers, total=self.total)


class RollEvent(Event):
    """A trait roll, and what came of it."""

    effort: Effort
    against: int
    success: bool
    raises: int
    intent: str

    @property
    def owner(self) -> Handle:
        return self.effort.trait.owner

    def verdict(self) -> bool:
        return self.success

    def action(self) -> Message:
        return self._says("action", owner=self.owner, trait=self.effort.trait)

    def result(self) -> Message:
        return self._says("success" if self.success else "failure", owner=self.owner)

    def bar(self) -> int | Effort:
        """What the roll had to meet, as its sentence shows it."""
        return self.against

    def spelled_out(self) -> SpelledOut:
        working = Message(
            "savage-worlds.event.working", effort=self.effort, against=self.bar(), result=self.result()
        )
        return SpelledOut(self.action(), self.intent, working)


def judged(made: Effort, bar: int = TARGET) -> dict[str, Any]:
    """The fields of a `RollEvent` that succeeds by meeting the bar."""
    raises = max(made.total - bar, 0) // RAISE
    return {"effort": made, "against": bar, "success": made.total >= bar, "raises": raises}


class RollClause:
    """A modifier and the table's dice, or the place where the program's will be pinned."""

    def __init__(self, line: Reader) -> None:
        self.shift = 0
        self.numbers: list[int] = []
        self.physical = True
        self.read(line)

    def read(self, line: Reader) -> None:
        """A verb calls it again after each clause of its own."""
        while True:
            start = line.peek().span
            if (shift := line.accept_shift()) is not None:
                self.shift += shift
            elif not self.numbers and (keyword := line.accept(DICE, ROLLED)):
                self.physical = keyword is DICE
                while re.fullmatch("[0-9]+", line.word()):
                    if len(self.numbers) == limits.DICE:
                        raise Malformed("notation.list_too_long", line.peek().span, limit=limits.DICE)
                    self.numbers.append(line.number(least=1))
                    line.accept_mark(",")
                if not self.numbers:
                    line.fail(Slot("savage-worlds.faces"))
                self.span = line.since(start)
            else:
                break
        if not self.numbers:
            self.span = line.here

    def effort(self, turn: SavageTurn, trait: Part, modifiers: list[Modifier], *, side: int = 0) -> Effort:
        """`side` says which of an opposed test's two rolls it is."""
        state = turn.state
        stat = state.stat(trait.owner, trait)
        assert stat
        sides = (stat.number, WILD_DIE) if state.is_wild_card(trait.owner) else (stat.number,)
        pools = [Pool(1, each, explodes=True) for each in sides]
        throws = self._given(pools, trait) if self.numbers else self._thrown(turn, pools, side)
        runner = state.runners.get(trait.owner.id)
        if runner and state.driver_of(runner).card == JOKER:
            modifiers = [Modifier("joker", JOKER_BONUS), *modifiers]
        every = (*modifiers, Modifier("situation", self.shift))
        total = max(throw.total for throw in throws) + sum(modifier.amount for modifier in every)
        return Effort(trait, throws, tuple(modifier for modifier in every if modifier.amount), total)

    def _given(self, pools: list[Pool], trait: Part) -> tuple[Throw, ...]:
        """Each die's faces in turn. The table may give a die that aced as its sum."""
        numbers = list(self.numbers)
        throws = []
        for pool in pools:
            faces: list[int] = []
            while numbers and pool.goes_on(faces):
                faces.append(numbers.pop(0))
            total = sum(faces)
            if self.physical and len(faces) == 1 and pool.sides < total <= pool.bounds[1]:
                aces, last = divmod(total - 1, pool.sides)
                faces = [pool.sides] * aces + [last + 1]
            throws.append(Throw(pool.sides, tuple(faces), total, self.physical))
        if numbers or not all(pool.fits(throw) for pool, throw in zip(pools, throws, strict=True)):
            key = f"savage-worlds.refusal.dice.{'wild_card' if len(pools) > 1 else 'extra'}"
            raise Refused(key, self.span, owner=trait.owner, trait=trait, sides=pools[0].sides)
        return tuple(throws)

    def _thrown(self, turn: SavageTurn, pools: list[Pool], side: int) -> tuple[Throw, ...]:
        """The dice of the entry that is being amended, where they fit, and else fresh ones."""
        efforts = next(
            (found for e in turn.context.earlier_events if (found := list(e.mentions(Effort)))), []
        )
        earlier = list(efforts[side].throws) if side < len(efforts) else []
        earlier += [] if efforts or side else turn.context.earlier_throws
        pairs = zip_longest(pools, earlier[: len(pools)])
        kept = [throw if throw and throw.faces and pool.fits(throw) else None for pool, throw in pairs]
        if earlier and None in kept:
            turn.notice("dice.rolled_afresh")
        # One word marks both dice, so they are the table's only if both are.
        physical = all(throw and throw.physical for throw in kept)
        throws = tuple(
            replace(throw, physical=physical) if throw else pool.roll(turn.context.dice)
            for pool, throw in zip(pools, kept, strict=True)
        )
        turn.pin(self.span, DICE if physical else ROLLED, ", ".join(throw.notation for throw in throws))
        return throws
