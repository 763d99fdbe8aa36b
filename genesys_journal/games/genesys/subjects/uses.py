"""Evocation and compulsion: one descriptor shifts another, and one PCN moves."""

from collections.abc import Sequence
from typing import ClassVar

from genesys_journal.core import MESA, Event, Handle, Keyword, Message, Name, Part, Refused, Span, is_secret
from genesys_journal.games import Command
from genesys_journal.notation import BY, THE_MESA, TO, WITH, Reader
from ..model import GenesysState, Level, Payment, Rated, Shift, of_whom
from ..rules import GenesysTurn, lookup, pay
from ..rules.clauses import TypedLevel, read_level, read_mention

EVOKE = Keyword("evoke", "evocar", "e")
COMPEL = Keyword("compel", "compelir", "c")
PAY = Keyword("pay", "pagar")
GAIN = Keyword("gain", "ganhar")
FREE = Keyword("free", "grátis")
REWARD = Keyword("reward", "prêmio")


USE = "<source:.descriptor> <shift?>"
TERMS = "[^<payment:pay|gain|free>] [^reward <reward:player>] [^to <pick:@level>]"
USES = f"[evoke {USE} [^by <by:player>] {TERMS}]* [^compel <compelled:.descriptor> <shift?> {TERMS}]*"


class OnTarget(Event):
    touches = ("target",)
    target: Part


class UseMade(OnTarget):
    compelled: ClassVar[bool]
    incidental = frozenset({"source_level", "reach", "was", "becomes"})
    shift: Shift
    raises: bool
    by: Handle | None
    payment: Payment | None
    was: Level
    becomes: Level

    def apply(self, state: GenesysState) -> None:
        state.begin_use(self.target, self.shift, self.payment, compelled=self.compelled)
        if self.compelled and not is_secret(state.entry):
            state.latest_compulsion = state.entry

    def sentence(self) -> Message:
        source, level = self.shift.source, self.shift.source_level
        return self._says(
            "by" if self.by else "plain",
            source=of_whom(source, self.target.owner),
            source_level=Rated(level, source) if level and not self.shift.amount else None,
            was=Rated(self.was, self.target),
            becomes=Rated(self.becomes, self.target),
        )


class Evoked(UseMade):
    topic = "genesys.evoked.v1"
    compelled = False


class Compelled(UseMade):
    topic = "genesys.compelled.v1"
    compelled = True


class LevelPicked(OnTarget):
    """The Mesa's choice, when sources pull from a higher Scale and from a lower one."""

    topic = "genesys.level_picked.v1"
    level: Level

    def apply(self, state: GenesysState) -> None:
        state.picks[f"{self.target.owner.id}/{self.target.id}"] = self.level

    def sentence(self) -> Message:
        return self._says(level=Rated(self.level, self.target))


class UseClause:
    """`SOURCE [SHIFT] [by PLAYER] [pay|gain|free] [reward PLAYER] [to LEVEL]`"""

    shift: int | None = None
    by: Name | None = None
    direction: Keyword | None = None
    reward: Name | None = None
    pick: TypedLevel | None = None

    def __init__(self, line: Reader, *, compelled: bool) -> None:
        start = line.peek().span
        self.compelled, self.source = compelled, read_mention(line)
        while True:
            if self.shift is None and (shift := line.accept_shift()) is not None:
                self.shift = shift
            elif self.by is None and line.accept(BY):
                self.by = None if line.accept(THE_MESA) else line.name("player")
            elif self.direction is None and (direction := line.accept(PAY, GAIN, FREE)):
                self.direction = direction
            elif self.reward is None and line.accept(REWARD):
                self.reward = line.name("player")
            elif self.pick is None and line.accept(TO):
                self.pick = read_level(line, hurried=True)
            else:
                break
        self.span = line.since(start)


def make_uses(turn: GenesysTurn, target: Part, clauses: Sequence[UseClause]) -> None:
    had_choice = turn.state.working(target).choice
    for clause in clauses:
        _make_use(turn, target, clause)
    pick = next((clause.pick for clause in reversed(clauses) if clause.pick), None)
    choice = turn.state.working(target).choice
    if pick and choice is None:
        raise Refused("genesys.refusal.nothing_to_pick", pick.span, target=target)
    if choice:
        low, high = choice
        is_settled = low <= pick.level <= high if pick else had_choice
        if not is_settled:
            span = pick.span if pick else clauses[-1].span
            raise Refused("genesys.refusal.pick_between", span, target=target, low=low, high=high)
    if pick:
        turn.emit(LevelPicked(target=target, level=pick.level))


def measure(
    turn: GenesysTurn, source: Part, asked: int | None, base: Level, target: object, span: Span
) -> Shift:
    """The shift that a source gives to something that stands at `base`."""
    descriptor = turn.state.descriptor_at(source)
    said: dict[str, object] = {"source": source, "target": target, "shift": asked}
    if descriptor.kind == "predicate":
        if descriptor.number == 0:
            raise Refused("genesys.refusal.struck_out", span, part=source)
        if not asked:
            raise Refused("genesys.refusal.predicate_needs_shift", span, relevance=descriptor.number, **said)
        if abs(asked) > descriptor.number:
            turn.soft("genesys.refusal.beyond_relevance", span, relevance=descriptor.number, **said)
        return Shift(turn.new_id(), source, asked)
    level = turn.state.sheet_level(source)
    if level.scale != base.scale:
        if asked is not None:
            raise Refused("genesys.refusal.shift_across_scales", span, **said)
        return Shift(turn.new_id(), source, 0, level)
    gap = level.rank - base.rank
    amount = gap if asked is None else asked
    side = Message(f"genesys.refusal.{'above' if gap > 0 else 'below'}", gap=abs(gap))
    if gap == 0:
        raise Refused("genesys.refusal.same_level", span, level=level, **said)
    if amount * gap <= 0:
        raise Refused("genesys.refusal.shift_away", span, side=side, gap=gap, **said)
    if abs(amount) <= abs(gap):
        return Shift(turn.new_id(), source, amount, level)
    turn.soft("genesys.refusal.beyond_gap", span, side=side, gap=gap, **said)
    return Shift(turn.new_id(), source, amount, level, reach=base.shifted(amount).rank)


def _make_use(turn: GenesysTurn, target: Part, clause: UseClause) -> None:
    source = lookup.source(turn, clause.source, near=turn.state.owners[target.owner.id])
    before = turn.state.working(target)
    try:
        shift = measure(turn, source, clause.shift, before.sheet, target, clause.span)
    except Refused as error:
        if clause.shift is None and (predicate := turn.state.descriptor_at(source)).kind == "predicate":
            sign = "-" if clause.compelled else "+"
            error.fixes = tuple(f"{sign}{amount}" for amount in range(1, min(predicate.number, 9) + 1))
        raise
    if any(earlier.source == source for earlier in before.shifts):
        turn.soft("genesys.refusal.source_in_use", clause.span, source=source, target=target)
    raises = shift.amount > 0 or bool(shift.source_level and shift.source_level.scale > before.sheet.scale)
    by = turn.player(clause.by) if clause.by else None
    payment = _payment(turn, clause, target, by, raises=raises)
    after = before.plus(shift, clause.pick.level if clause.pick else None)
    made = Compelled if clause.compelled else Evoked
    turn.emit(
        made(
            target=target,
            shift=shift,
            raises=raises,
            by=by,
            payment=payment,
            was=before.level,
            becomes=after.level,
        )
    )
    if payment:
        pay(turn, payment.payer, payment.payee, 1, "compulsion" if clause.compelled else "evocation")


def _payment(
    turn: GenesysTurn, clause: UseClause, target: Part, by: Handle | None, *, raises: bool
) -> Payment | None:
    controller = turn.state.controller(target.owner)
    if clause.compelled and by and by == controller:
        raise Refused("genesys.refusal.compels_own", clause.span, player=by, owner=target.owner)
    reward = turn.player(clause.reward) if clause.reward else None
    if clause.direction is FREE:
        if reward:
            raise Refused("genesys.refusal.free_reward", clause.span)
        return None
    player = by or controller or MESA
    against_enemy = bool(clause.compelled and by and controller is None)
    pays = clause.direction is PAY if clause.direction else raises != against_enemy
    payment = Payment(player, reward or MESA) if pays else Payment(MESA, reward or player)
    if payment.payer == reward:
        raise Refused("refusal.pays_self", clause.span, player=reward)
    return None if payment.payer == payment.payee else payment


class Evoke(Command):
    verb = EVOKE
    asks = f"<shifted:.descriptor!> with {USE} [^by <by:player>] {TERMS}"

    def __init__(self, line: Reader) -> None:
        self.target = read_mention(line)
        line.require(WITH)
        self.use = UseClause(line, compelled=self.verb is COMPEL)

    def decide(self, turn: GenesysTurn) -> None:
        make_uses(turn, lookup.tested(turn, self.target), [self.use])


class Compel(Evoke):
    verb = COMPEL
    asks = f"<shifted:.descriptor> with {USE} [~by <by:player!>] {TERMS}"
