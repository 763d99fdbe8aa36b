"""Tests: plain, opposed, automatic, partial, and only supposed."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from typing import Self

from genesys_journal.core import Event, LineError, Malformed, Message, Refused, no_dice
from genesys_journal.core.names import MESA, Handle, Keyword, Part, is_secret
from genesys_journal.games import Command, Context, Past, Turn
from genesys_journal.games.common import check_balances
from genesys_journal.notation import DiceClause, Reader, accept_four_fudge
from genesys_journal.notation.tokens import ON, VS, check_characters, tidy
from ..model import Effort, GenesysState, Level, Roll, RollKind
from ..rules import GenesysTurn, Mention, TrackMention, lookup, next_stage, read_track
from ..rules.clauses import accept_difficulty, fail_for_difficulty, read_mention
from ..rules.rolls import RollMade, TestMade, follow_through
from .uses import COMPEL, EVOKE, USES, UseClause, make_uses

AUTO = Keyword("auto", "automático", "automática", "automatic")
IMPOSSIBLE = Keyword("impossible", "impossível")


IN_A_SCALE = "[~<scale:@scale:bracketed>]"
DICE_AND_INTENT = "[dice <dice:fudge>] [-- <intent:text>]"


class Side:
    """What a line says of one who rolls: the descriptor, its uses and the dice."""

    def __init__(self, line: Reader) -> None:
        self.descriptor = read_mention(line)
        self.uses: list[UseClause] = []
        self.dice = DiceClause(None, line.here)

    def accept_clause(self, line: Reader) -> bool:
        start = line.peek().span
        if verb := line.accept(EVOKE, COMPEL):
            self.uses.append(UseClause(line, compelled=verb is COMPEL))
            line.may_cost(start)
            return True
        if self.dice.throw is None:
            self.dice = accept_four_fudge(line) or DiceClause(None, line.here)
            return self.dice.throw is not None
        return False

    def read_clauses(self, line: Reader) -> Self:
        while self.accept_clause(line):
            pass
        return self

    def prepare(self, turn: GenesysTurn) -> Part:
        part = lookup.tested(turn, self.descriptor)
        for owner in dict.fromkeys((part.owner, turn.state.actor(part.owner))):
            if turn.state.sheet(owner).defeated_at:
                turn.soft("genesys.refusal.defeated_tests", self.descriptor.ref.owner.span, owner=owner)
        if self.uses:
            make_uses(turn, part, self.uses)
        return part


def _effort_of(turn: GenesysTurn, part: Part) -> Effort:
    working = turn.state.working(part)
    return Effort(part, working, None, working.level)


def set_up(turn: GenesysTurn, kind: RollKind, part: Part, bar: Level | Mention | Part, intent: str) -> Roll:
    """A roll that has its levels, and as yet no dice."""
    rival, diceless = None, turn.state.contract.get("diceless") == "yes"
    if not isinstance(bar, Level):
        rival = _effort_of(turn, bar if isinstance(bar, Part) else lookup.standing_for_level(turn, bar))
        bar = rival.attempt
    return Roll(turn.number, kind, _effort_of(turn, part), bar, False, intent, rival, diceless)


def make_roll(turn: GenesysTurn, made: Callable[..., RollMade], roll: Roll, *dice: DiceClause) -> None:
    """Throws each side's dice, and emits the roll and what follows from it."""
    roll = roll.thrown(*(turn.four_fudge(clause, needed=roll.counts_dice) for clause in dice)).judged()
    if not roll.counts_dice and any(effort.throw for effort in roll.efforts):
        cause = "verdict" if roll.kind in ("auto", "impossible") else "scales"
        if roll.diceless:
            cause = "diceless"
        turn.notice(f"genesys.notice.dice_not_counted.{cause}")
    turn.emit(made(roll=roll))
    follow_through(turn, roll)


def _make_test(turn: GenesysTurn, roll: Roll, track: TrackMention | None, *dice: DiceClause) -> None:
    if track:
        part, _ = lookup.track(turn, track)
        next_stage(turn, part, track.name.span)  # Refuses a Track that is full.
        roll = replace(roll, track=part)
    make_roll(turn, TestMade, roll, *dice)


class Test(Command):
    verb = Keyword("test", "teste", "t", "testar")
    asks = (
        f"<tested:.descriptor!> <difficulty:@level:vs|^auto|^impossible> {IN_A_SCALE} [~on "
        f"<progress:.track~>] {USES} {DICE_AND_INTENT}"
    )

    def __init__(self, line: Reader) -> None:
        self.side = Side(line)
        self.track: TrackMention | None = None
        bar: Level | Mention | Keyword | None = None
        while True:
            if self.track is None and line.accept(ON):
                self.track = read_track(line)
            elif bar is None and (bar := line.accept(AUTO, IMPOSSIBLE) or accept_difficulty(line)):
                continue
            elif not self.side.accept_clause(line):
                break
        self.bar = bar or fail_for_difficulty(line)
        self.intent = line.free_text()

    def decide(self, turn: GenesysTurn) -> None:
        part = self.side.prepare(turn)
        if isinstance(self.bar, Keyword):
            kind: RollKind = "auto" if self.bar is AUTO else "impossible"
            roll = set_up(turn, kind, part, turn.state.level(part), self.intent)
        else:
            roll = set_up(turn, "test", part, self.bar, self.intent)
        _make_test(turn, roll, self.track, self.side.dice)


class Oppose(Command):
    verb = Keyword("oppose", "opor")
    asks = (
        f"<tested:.descriptor> {USES} [dice <dice:fudge>] vs <rival:.descriptor> {USES} [~on "
        f"<progress:.track>] {DICE_AND_INTENT}"
    )

    def __init__(self, line: Reader) -> None:
        self.first = Side(line).read_clauses(line)
        line.require(VS)
        self.second = Side(line).read_clauses(line)
        self.track = read_track(line) if line.accept(ON) else None
        self.second.read_clauses(line)
        self.intent = line.free_text()

    def decide(self, turn: GenesysTurn) -> None:
        roll = set_up(turn, "opposed", self.first.prepare(turn), self.second.prepare(turn), self.intent)
        _make_test(turn, roll, self.track, self.first.dice, self.second.dice)


class ToldAsPartial(Event):
    topic = "genesys.told_as_partial.v1"
    incidental = frozenset({"intent"})
    touches = ()
    returns_to = ("entry",)
    entry: str
    descriptor: Part
    intent: str
    text: str

    def apply(self, state: GenesysState) -> None:
        state.lock_uses_of(self.entry)

    def agents(self) -> tuple[Handle, ...]:
        return self.descriptor.owner, MESA


class Partial(Command):
    verb = Keyword("partial", "parcial")
    asks = "on <entry> [-- <text>]"

    def __init__(self, line: Reader) -> None:
        self.entry = line.on_entry()
        self.text = line.free_text()

    def decide(self, turn: GenesysTurn) -> None:
        roll = turn.state.rolls.get(turn.state.series)
        span = self.entry.span if self.entry.number else None
        if roll is None or self.entry.number not in (None, roll.entry):
            raise Refused("genesys.refusal.no_latest_test", span)
        if roll.success:
            raise Refused("genesys.refusal.partial_of_success", span, entry=roll.entry)
        turn.pin_entry(self.entry, roll.entry)
        part = roll.effort.descriptor
        turn.emit(ToldAsPartial(entry=roll.entry, descriptor=part, intent=roll.intent, text=self.text))


def suppose(game: GenesysState, typed: str) -> tuple[GenesysTurn, Roll, str]:
    """A test that is set up on a fork of the state and never rolled, from what would follow `test`.

    With the roll comes that text, with its names in full.
    """
    text = tidy(typed)
    try:
        check_characters(typed, text)
        side, bar, question = _read(Reader(text, game))
        turn, roll = _supposed(game, "0", side, bar)
        if is_secret(roll.effort.descriptor.owner.id):
            with suppress(Refused):
                turn, roll = _supposed(game, "s0", side, bar)
    except LineError as error:
        error.line, error.state = text, game
        raise
    for span in sorted(turn.edits, reverse=True):
        question = question[: span.start] + turn.edits[span] + question[span.end :]
    return turn, roll, question.strip()


def _read(line: Reader) -> tuple[Side, Level | Mention, str]:
    """Who tests, against what, and the line without its free text."""
    try:
        side, bar = Side(line), None
        while (bar is None and (bar := accept_difficulty(line))) or side.accept_clause(line):
            pass
        if side.dice.throw:
            raise Malformed("genesys.odds.takes_no_dice", side.dice.span)
        asked = side, bar or line.fail(), line.text[: line.position]
        line.free_text()
    except Malformed as error:
        error.hint = Message("notation.form", form=Message("genesys.odds.form"))
        raise
    return asked


def _supposed(state: GenesysState, number: str, side: Side, bar: Level | Mention) -> tuple[GenesysTurn, Roll]:
    turn = Turn(state, Context(number, Past(), no_dice))
    turn.ruling = True  # A soft check is told rather than enforced.
    roll = set_up(turn, "test", side.prepare(turn), bar, "")
    check_balances(turn)
    return turn, roll
