"""The one roll of the game, one to three d6 and an attribute, and the PA and PM spent on it."""

import re

from genesys_journal.core import MESA, Frozen, GameWord, Handle, Keyword, Message, Name, Throw, Voice
from genesys_journal.core.errors import Malformed, Refused, Span
from genesys_journal.games.common import OwnerEvent, Transfer
from genesys_journal.games.sheetkit import Stat
from genesys_journal.notation import DICE, ROLLED, Reader, Slot
from . import sheet
from .sheet import ADVANTAGES, ATTRIBUTES, BEYOND, CURRENCY_WORDS, FIGHTING, PA, PM, WORDS, derived, said
from .state import VictoryState, VictoryTurn

SIDES = 6
MOST_DICE = 3
BEYOND_COST = 1

SPEND = GameWord("spend", "gastar", "gasta", "gastando")
GAIN = GameWord("gain", "ganho", "gains", "ganhos")
LOSS = GameWord("loss", "perda", "losses", "perdas")
GO_BEYOND = GameWord("beyond", "além", "mais-além")


def read_spend(line: Reader, *currencies: str) -> tuple[str, int]:
    """What follows `spend`."""
    amount = line.number(least=1)
    word = line.require(*(CURRENCY_WORDS[currency] for currency in currencies))
    return next(currency for currency in currencies if CURRENCY_WORDS[currency] is word), amount


def sheeted(turn: VictoryTurn, name: Name) -> Handle:
    """A character who has attributes. One that was left out is 0."""
    who = turn.character(name).handle
    if not turn.state.stats(who, ATTRIBUTES):
        raise Refused("3det.refusal.no_attributes", name.span, who=who)
    return who


def advantages_of(state: VictoryState, who: Handle) -> list[Stat]:
    """Those that were bought, and those that come with the archetype."""
    innate = (word for word in state.traits(who) if word in sheet.TALENTS and not state.has(who, word))
    return state.stats(who, ADVANTAGES) + [
        Stat(derived(who, word).id, word.english, ADVANTAGES.key, 0, aliases=tuple(word.spellings))
        for word in innate
    ]


def _dice_for(gains: int, losses: int) -> int:
    return max(1, min(MOST_DICE, 1 + gains - losses))


_REASONS = ("fighting", "bought", "beyond", "gains", "losses", "trait", "bonus")


class Effort(Frozen):
    """One roll, with all that went into it."""

    attribute: str
    level: int
    bonus: int
    """From an advantage, as the line gave it."""
    trait: str | None
    """The archetype's trait that adds 1."""
    fighting: bool
    bought: int
    """Ganhos paid with PA."""
    beyond: bool
    gains: int
    """Ganhos that the Mesa gave."""
    losses: int
    throw: Throw

    @property
    def word(self) -> Keyword:
        """That of its attribute."""
        return WORDS[self.attribute]

    @property
    def value(self) -> int:
        return max(0, self.level + self.bonus + bool(self.trait))

    @property
    def sixes(self) -> int:
        return self.throw.faces.count(SIDES)

    @property
    def might(self) -> int:
        """What the attribute adds, which is also the most damage that an attack can do."""
        return self.value * (1 + self.sixes)

    @property
    def total(self) -> int:
        return self.throw.total + self.might

    def spoken(self, voice: Voice, style: str) -> str:
        fields = vars(self) | {"trait": self.trait and said(self.trait)}
        reasons = [Message(f"3det.event.reason.{key}", it=fields[key]) for key in _REASONS if fields[key]]
        key = "3det.event.effort.critical" if self.sixes else "3det.event.effort.plain"
        return voice.say(key, it=self, times=1 + self.sixes, reasons=reasons)


class RollEvent(OwnerEvent):
    effort: Effort

    def apply(self, state: VictoryState) -> None:
        if self.effort.beyond:
            state.went_beyond[self.owner.id] = state.entry


CLAUSES = (
    "[spend <action:1..3> AP] [spend <mana:1..5> MP] "
    "[~gain] [~loss] [~beyond] [~<bonus:shift>] [dice <faces>] [-- <intent:text>]"
)


class Clauses:
    """What a line says of its roll, in any order: `spend 1 AP gain loss 2 beyond +1 dice 3 6`."""

    def __init__(self, line: Reader) -> None:
        self.spent = {PA: 0, PM: 0}
        self.gains = self.losses = self.bonus = 0
        self.beyond = False
        self.throw: Throw | None = None
        self.faces_at: Span | None = None
        while True:
            start = line.peek().span
            if (shift := line.accept_shift()) is not None:
                self.bonus += shift
            elif line.accept(SPEND):
                currency, amount = read_spend(line, PA, PM)
                self.spent[currency] += amount
                line.may_cost(start)
            elif line.accept(GAIN):
                self.gains += line.number(least=1) if line.word().isdecimal() else 1
            elif line.accept(LOSS):
                self.losses += line.number(least=1) if line.word().isdecimal() else 1
            elif line.accept(GO_BEYOND):
                self.beyond = True
                line.may_cost(start)
            elif not self.throw and (keyword := line.accept(DICE, ROLLED)):
                self._read_faces(line, physical=keyword is DICE)
            else:
                break
        self.end = line.here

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
        self.throw = Throw(SIDES, tuple(faces), sum(faces), physical)
        self.faces_at = line.since(start)

    def roll(
        self, turn: VictoryTurn, who: Handle, attribute: Keyword, skill: Keyword | str, earlier: Throw | None
    ) -> Effort:
        """A combat test's skill is Luta, whether or not the character has it."""
        state = turn.state
        bought = self.spent[PA]
        fighting = skill is FIGHTING and state.has(who, FIGHTING)
        gains = fighting + bought + self.beyond + self.gains
        dice = _dice_for(gains, self.losses)
        if self.beyond and BEYOND not in state.traits(who):
            turn.soft("3det.refusal.not_human", who=who)
        if self.beyond and (entry := state.went_beyond.get(who.id)):
            turn.soft("3det.refusal.beyond_again", who=who, entry=entry)
        if (bought or self.beyond) and dice == _dice_for(gains - 1, self.losses):
            turn.soft("3det.refusal.adds_no_die", who=who, gains=gains - 1, losses=self.losses, dice=dice)
        throw = self._throw(turn, dice, earlier)
        if len(throw.faces) != dice:
            figures = {"dice": dice, "given": len(throw.faces), "gains": gains, "losses": self.losses}
            luta = FIGHTING if fighting else None
            raise Refused("3det.refusal.dice_count", self.faces_at, who=who, fighting=luta, **figures)
        trait = sheet.RAISED_BY.get(skill) if isinstance(skill, Keyword) else None
        return Effort(
            attribute.english,
            state.attribute(who, attribute),
            self.bonus,
            trait.english if trait and trait in state.traits(who) else None,
            fighting,
            bought,
            self.beyond,
            self.gains,
            self.losses,
            throw,
        )

    def pay(self, turn: VictoryTurn, who: Handle) -> None:
        adjust(PA, turn, who, -self.spent[PA], "gain")
        adjust(PM, turn, who, -BEYOND_COST if self.beyond else 0, "beyond")
        adjust(PM, turn, who, -self.spent[PM], "power")

    def _throw(self, turn: VictoryTurn, dice: int, earlier: Throw | None) -> Throw:
        """An amended line keeps the dice that it had, and only those that it lacks are rolled."""
        if self.throw:
            return self.throw
        kept = earlier.faces[:dice] if earlier else ()
        faces = (*kept, *(turn.context.dice(SIDES) for _ in range(dice - len(kept))))
        physical = bool(earlier and earlier.physical and faces == kept)
        throw = Throw(SIDES, faces, sum(faces), physical)
        turn.pin(self.end, DICE if throw.physical else ROLLED, throw.notation)
        return throw


class PointsMoved(Transfer):
    topic = "3det.points_moved.v1"


def adjust(currency: str, turn: VictoryTurn, who: Handle, change: int, cause: str) -> None:
    """Moves points from the Mesa's account to a character's, or back if the change is negative."""
    payer, payee = (MESA, who) if change > 0 else (who, MESA)
    PointsMoved.pay(turn, payer, payee, abs(change), cause, currency=currency)
