"""The one roll of the game: one to three d6, and an attribute that counts again for each 6."""

from __future__ import annotations

from dataclasses import dataclass, replace

from genesys_journal.errors import Refused
from genesys_journal.games.game_3det.model.state import LatestRoll, VictoryState, VictoryTurn
from genesys_journal.games.game_3det.model.words import BEYOND, FIGHTING, PA, PM, RAISED_BY, said
from genesys_journal.games.game_3det.notation.clauses import MOST_DICE, SIDES, Clauses
from genesys_journal.games.game_3det.rules.points import adjust
from genesys_journal.language import Message, Voice
from genesys_journal.model.dice import Throw
from genesys_journal.model.names import Handle
from genesys_journal.notation.keywords import DICE, ROLLED, Keyword
from genesys_journal.table.cast import OwnerEvent

BEYOND_COST = 1


def dice_for(gains: int, losses: int) -> int:
    return max(1, min(MOST_DICE, 1 + gains - losses))


@dataclass(frozen=True, slots=True)
class Effort:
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
    """Those that the Mesa gave."""
    losses: int
    throw: Throw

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
        reasons = {
            "fighting": self.fighting,
            "bought": self.bought,
            "beyond": self.beyond,
            "gains": self.gains,
            "losses": self.losses,
            "trait": said(self.trait) if self.trait else None,
            "bonus": self.bonus,
        }
        return voice.say(
            "3det.event.effort.critical" if self.sixes else "3det.event.effort.plain",
            it=self,
            attribute=said(self.attribute),
            times=1 + self.sixes,
            reasons=[Message(f"3det.event.reason.{key}", it=it) for key, it in reasons.items() if it],
        )


class RollEvent(OwnerEvent):
    effort: Effort

    def apply(self, state: VictoryState) -> None:
        state.latest_rolls[self.owner.id] = self.result()
        if self.effort.beyond:
            state.went_beyond[self.owner.id] = state.entry

    def result(self) -> LatestRoll:
        return LatestRoll(self.effort.total)


def roll_effort(
    turn: VictoryTurn,
    clauses: Clauses,
    who: Handle,
    attribute: Keyword,
    skill: Keyword | str,
    earlier: Throw | None,
) -> Effort:
    """A combat test's skill is Luta, whether or not the character has it."""
    state, bought = turn.state, clauses.spent[PA]
    fighting = skill is FIGHTING and state.stat(who, FIGHTING) is not None
    gains = fighting + bought + clauses.beyond + clauses.gains
    dice = dice_for(gains, clauses.losses)
    if clauses.beyond:
        _check_beyond(turn, who)
    if (bought or clauses.beyond) and dice == dice_for(gains - 1, clauses.losses):
        turn.soft("3det.refusal.adds_no_die", who=who, gains=gains - 1, losses=clauses.losses, dice=dice)
    throw = _throw(turn, clauses, dice, earlier)
    if len(throw.faces) != dice:
        given = len(throw.faces)
        raise Refused(
            "3det.refusal.dice_count", clauses.faces_at, who=who, dice=dice, given=given, gains=gains,
            losses=clauses.losses, fighting=FIGHTING if fighting else None,
        )  # fmt: skip
    trait = RAISED_BY.get(skill) if isinstance(skill, Keyword) else None
    return Effort(
        attribute.english,
        state.attribute(who, attribute),
        clauses.bonus,
        trait.english if trait and trait in state.traits(who) else None,
        fighting,
        bought,
        clauses.beyond,
        clauses.gains,
        clauses.losses,
        throw,
    )


def pay_for(turn: VictoryTurn, clauses: Clauses, who: Handle) -> None:
    adjust(PA, turn, who, -clauses.spent[PA], "gain")
    adjust(PM, turn, who, -BEYOND_COST * clauses.beyond, "beyond")
    adjust(PM, turn, who, -clauses.spent[PM], "power")


def _throw(turn: VictoryTurn, clauses: Clauses, dice: int, earlier: Throw | None) -> Throw:
    """An amended line keeps the dice that it had, and only those that it lacks are rolled."""
    if clauses.throw:
        return clauses.throw
    kept = earlier.faces[:dice] if earlier else ()
    faces = (*kept, *(turn.occasion.dice(SIDES) for _ in range(dice - len(kept))))
    throw = Throw(SIDES, faces, sum(faces), physical=False)
    if earlier and faces == kept:
        throw = replace(throw, physical=earlier.physical)
    turn.pin(clauses.end, DICE if throw.physical else ROLLED, throw.notation)
    return throw


def _check_beyond(turn: VictoryTurn, who: Handle) -> None:
    if BEYOND not in turn.state.traits(who):
        turn.soft("3det.refusal.not_human", who=who)
    if entry := turn.state.went_beyond.get(who.id):
        turn.soft("3det.refusal.beyond_again", who=who, entry=entry)
