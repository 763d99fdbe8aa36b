"""The exact chance of a test, and of the same test with each descriptor that could be evoked.

The game's own rules judge the test once for each sum of the dice.
"""

from collections.abc import Iterator

from genesys_journal import Message, Moment, Part, State, Voice
from genesys_journal.core import Frozen, Json, Span, is_secret
from genesys_journal.core.dice import CURVE, OUTCOMES
from genesys_journal.games.genesys.model import Descriptor, Rated, Roll, Shift, of_whom
from genesys_journal.games.genesys.model.levels import level_data
from genesys_journal.games.genesys.model.scene import THROWS
from genesys_journal.games.genesys.subjects.testing import Test, suppose
from genesys_journal.games.genesys.subjects.uses import EVOKE, measure
from genesys_journal.journal.recording.grammar import Reveal, Ruled
from genesys_journal.notation.tokens import RULING, SECRET, TO, quote
from genesys_journal_projections.common import Line, Report, Styled
from . import as_genesys
from .sheets import told_shift

_UNDER = " " * 10


class Chance(Frozen):
    level: Rated
    ways: int
    """Of the `OUTCOMES` in which four dice can fall, those that succeed."""
    needs: int | None
    """The least sum of the dice that succeeds, unless the dice make no difference."""
    lines: tuple[str, ...]
    """What to type to make this test."""


class Evocation(Frozen):
    source: Part
    shift: int | None
    """The most that it may give. A source in another Scale takes none."""
    is_picked: bool
    """The level is the best among which the Mesa would pick."""
    chance: Chance


class Odds:
    """`typed` is what would follow `test`. Nothing is recorded: its uses and `=LEVEL` are only supposed."""

    def __init__(self, state: State, typed: str, voice: Voice) -> None:
        self.turn, self.roll, self.question = suppose(as_genesys(state, "odds"), typed)
        self.state, self.voice = self.turn.state, voice
        self.part, self.working = self.roll.effort.descriptor, self.roll.effort.working
        self.payer = self.state.controller(self.part.owner)
        """None is the Mesa, whose evocations move nothing."""
        self.balance = self.state.balance(self.payer) if self.payer else None
        self.chance = self._chance(self.roll)
        self.evocations = [self._evocation(shift) for shift in self._raising()]
        self.evocations.sort(key=lambda it: (it.chance.ways, it.chance.level.level), reverse=True)

    def _raising(self) -> Iterator[Shift]:
        """The largest shift upward from each descriptor at hand that is not in use on the target already."""
        base, in_use = self.working.sheet, {shift.source for shift in self.working.shifts}
        for source, descriptor in self._at_hand():
            relevance = descriptor.number if descriptor.kind == "predicate" else None
            raises = relevance or (descriptor.on_ladder and self.state.sheet_level(source) > base)
            if raises and source not in in_use:
                yield measure(self.turn, source, relevance, base, self.part, Span(0, 0))

    def _at_hand(self) -> Iterator[tuple[Part, Descriptor]]:
        """The descriptors of the character, of its Elements and of the Mesa's Elements."""
        character = self.state.character_of(self.part.owner)
        keepers = (None, character.id if character else None)
        owners = [it for it in self.state.owners.values() if not it.is_character and it.keeper in keepers]
        for owner in [character, *owners] if character else owners:
            yield from self.state.descriptors_by_part(owner.handle)

    def _evocation(self, shift: Shift) -> Evocation:
        choice = self.working.plus(shift).choice
        pick = choice[1] if choice and not self.working.choice else None
        roll = self.roll.reworked(lambda working: working.plus(shift, pick), of=self.part)
        source = self._typed(shift.source, bare=shift.source.owner == self.part.owner)
        to = TO if pick else None
        use = Message("genesys.odds.use", verb=EVOKE, source=source, shift=shift.amount, to=to, pick=pick)
        chance = self._chance(roll, use, shift.source)
        return Evocation(shift.source, shift.amount or None, pick is not None, chance)

    def _chance(self, roll: Roll, use: Message | None = None, source: Part | None = None) -> Chance:
        totals = [throw.total for throw in THROWS if roll.thrown(throw).judged().success]
        needs = min(totals) if 0 < len(totals) < len(CURVE) else None
        level = Rated(roll.effort.working.level, self.part)
        return Chance(level, sum(CURVE[total] for total in totals), needs, tuple(self._to_type(use, source)))

    def _to_type(self, use: Message | None, source: Part | None) -> Iterator[str]:
        turn, payer = self.turn, self.payer if use else None
        named = dict.fromkeys(part for part in (*turn.found, source) if isinstance(part, Part))
        secrets = [part for part in named if is_secret(part.id) or is_secret(part.owner.id)]
        # A secret line may read anything, but may change nothing public.
        in_secret = (turn.secret or bool(secrets)) and all(event.keeps_secret() for event in turn.events)
        in_secret = in_secret and (use is None or (is_secret(self.part.id) and payer is None))
        if not in_secret:
            yield from (f"{self.voice.text(Reveal.verb)} {self._typed(part)}" for part in secrets)
        needs_ruling = turn.overridden or (payer and self.state.balance(payer) < 1)
        prefixes = {"secret": SECRET if in_secret else None, "ruling": RULING if needs_ruling else None}
        yield self.voice.say("genesys.odds.line", **prefixes, verb=Test.verb, question=self.question, use=use)

    def _typed(self, part: Part, *, bare: bool = False) -> str:
        name = quote(self.voice.text(part, "bare"))
        return name if bare else f"{quote(self.voice.text(part.owner))}.{name}"

    def notes(self) -> Iterator[Message]:
        declared = self.state.declared_level(self.part)
        lost = declared.rank - self.working.sheet.rank
        causes = [Message("genesys.odds.lowered", levels=-lost)] if lost else []
        causes += [told_shift(shift, self.part, "genesys.odds.shift") for shift in self.working.shifts]
        if causes:
            yield Message("genesys.odds.working", level=Rated(declared, self.part), causes=causes)
        if not self.roll.counts_dice:
            yield Message("genesys.odds.diceless" if self.roll.diceless else "genesys.odds.across_scales")
        if checks := tuple(dict.fromkeys(self.turn.overridden)):
            reasons = Ruled(checks=checks).sentence().params["reasons"]
            yield Message("genesys.odds.needs_ruling", reasons=reasons)


def report(moment: Moment, typed: str, voice: Voice) -> Report:
    odds = Odds(moment.state, typed, voice)
    return odds_json(odds, voice), odds_lines(odds, voice)


def odds_lines(odds: Odds, voice: Voice) -> Iterator[Line]:
    chance, roll, part = odds.chance, odds.roll, odds.part
    rival = roll.rival and Message("genesys.event.owned", part=roll.rival.descriptor)
    tested = {"part": part, "level": chance.level, "difficulty": roll.difficulty}
    yield Line(Styled(voice.say("genesys.odds.title", rival=rival, **tested), "title"))
    yield from (Line(Styled(voice.text(note), "dim")) for note in odds.notes())
    way = "rolled" if chance.needs is not None else "certain" if chance.ways else "hopeless"
    told = voice.say(f"genesys.odds.{way}", ways=chance.ways, outcomes=OUTCOMES, needs=chance.needs)
    yield from _row(chance, told, voice)
    if chance.ways == OUTCOMES:
        return
    better = [evocation for evocation in odds.evocations if evocation.chance.ways > chance.ways]
    yield Line()
    if not better:
        yield Line(voice.say("genesys.odds.nothing_helps"))
        return
    heading = "for_the_mesa" if odds.balance is None else "buys" if odds.balance > 0 else "would_buy"
    yield Line(Styled(voice.say(f"genesys.odds.{heading}", payer=odds.payer, balance=odds.balance), "bold"))
    for evocation in better:
        key = "genesys.odds.picked" if evocation.is_picked else "genesys.odds.evocation"
        source = of_whom(evocation.source, part.owner)
        told = voice.say(key, source=source, shift=evocation.shift, level=evocation.chance.level)
        yield from _row(evocation.chance, told, voice)
    if idle := [of_whom(it.source, part.owner) for it in odds.evocations[len(better) :]]:
        yield Line(Styled(voice.say("genesys.odds.no_better", sources=idle), "dim"))


def odds_json(odds: Odds, voice: Voice) -> Json:
    return {
        "owner": voice.text(odds.part.owner),
        "descriptor": voice.text(odds.part),
        "difficulty": level_data(odds.roll.difficulty),
        "outcomes": OUTCOMES,
        **_chance_json(odds.chance),
        "notes": [voice.text(note) for note in odds.notes()],
        "payer": voice.text(odds.payer) or None,
        "balance": odds.balance,
        "evocations": [
            {
                "owner": voice.text(evocation.source.owner),
                "source": voice.text(evocation.source, "bare"),
                "shift": evocation.shift,
                **_chance_json(evocation.chance),
            }
            for evocation in odds.evocations
        ],
    }


def _chance_json(chance: Chance) -> Json:
    return {
        **level_data(chance.level.level),
        "chance": chance.ways / OUTCOMES,
        "successes": chance.ways,
        "needs": chance.needs,
        "lines": list(chance.lines),
    }


def _row(chance: Chance, text: str, voice: Voice) -> Iterator[Line]:
    whole, tenth = divmod(round(1000 * chance.ways / OUTCOMES), 10)
    percent = voice.say("genesys.odds.percent", whole=whole, tenth=tenth)
    yield Line(text, lead=Styled(percent.rjust(len(_UNDER) - 2) + "  ", "bold"))
    # A lead is never broken, so the line can be copied whole.
    yield from (Line(lead=Styled(_UNDER + line, "dim")) for line in chance.lines)
