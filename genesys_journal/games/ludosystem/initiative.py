"""Initiative, and what each may do in a turn of six seconds. Outside a combat nothing is counted."""

from typing import Literal, cast

from genesys_journal.core import Event, GameWord, Handle, Message, Refused, Span, is_secret
from genesys_journal.games import Command
from genesys_journal.games.common import OwnerEvent
from genesys_journal.notation import Reader
from .efforts import ROLL, Asked, RollEvent
from .pooling import Pooling, check_able
from .sheet import INITIATIVE, MOVING
from .state import LudoState, LudoTurn

Size = Literal["full", "simple", "movement"]
SIZES = (GameWord("full", "completa"), GameWord("simple", "simples"), GameWord("movement", "movimento"))
HALVES = {"full": 2, "simple": 1, "movement": 1}
SECONDS = 6
END = GameWord("end", "fim")


class InitiativeRolled(RollEvent):
    topic = "ludosystem.initiative_rolled.v1"
    touches = ("effort.who",)

    def apply(self, state: LudoState) -> None:
        state.join_combat(self.effort.who, self.effort.total)


class Moved(RollEvent):
    topic = "ludosystem.moved.v1"

    def implies(self, following: Event) -> bool:
        return isinstance(following, ActionTaken)

    def action(self) -> Message:
        return self._says(who=self.effort.who, squares=max(self.effort.total, 0))


class ActionTaken(OwnerEvent):
    topic = "ludosystem.action_taken.v1"
    size: Size
    text: str

    def apply(self, state: LudoState) -> None:
        if state.is_in_combat and not is_secret(self.owner.id):
            state.spent[self.owner.id] = state.spent.get(self.owner.id, 0) + HALVES[self.size]
            state.narrador_may_act = state.controller(self.owner) is not None
            if state.narrador_may_act or not state.has_narrative_turns or state.due == self.owner.id:
                state.acting = self.owner.id
            state.named = "" if state.named == self.owner.id else state.named

    def sentence(self) -> Message:
        return self._says(self.size)


class TurnPassed(Event):
    topic = "ludosystem.turn_passed.v1"
    skipped: Handle | None
    named: Handle | None

    def apply(self, state: LudoState) -> None:
        if self.skipped:
            state.spent[self.skipped.id] = HALVES["full"]
        state.acting = ""
        state.named = self.named.id if self.named else ""

    def sentence(self) -> Message:
        return self._says("named" if self.named else "skipped")


class TurnBegan(Event):
    topic = "ludosystem.turn_began.v1"
    incidental = frozenset({"number"})
    number: int

    def apply(self, state: LudoState) -> None:
        state.begin_turn(self.number)

    def sentence(self) -> Message:
        return self._says(seconds=(self.number - 1) * SECONDS)


class CombatEnded(Event):
    topic = "ludosystem.combat_ended.v1"

    def apply(self, state: LudoState) -> None:
        state.end_combat()


def take_action(turn: LudoTurn, who: Handle, size: Size, span: Span) -> None:
    """Counts an attack or a move against the turn, but only in a public combat."""
    if turn.state.is_in_combat and not turn.secret:
        _check_action(turn, who, size, span)
        turn.emit(ActionTaken(owner=who, size=size, text=""))


def _check_action(turn: LudoTurn, who: Handle, size: Size, span: Span) -> None:
    state = turn.state
    if state.has_narrative_turns and state.controller(who) is None:
        if not state.narrador_may_act and state.due != who.id:
            turn.soft("ludosystem.refusal.one_between", span, owner=who)
    elif who.id not in state.initiative:
        turn.soft("ludosystem.refusal.no_initiative", span, owner=who)
    elif state.spent.get(who.id, 0) + HALVES[size] > HALVES["full"]:
        turn.soft("ludosystem.refusal.no_actions_left", span, owner=who)
    elif who.id not in (state.acting, state.due):
        if state.due:
            turn.soft("ludosystem.refusal.out_of_turn", span, owner=who, due=state.owners[state.due].handle)
        else:
            turn.soft("ludosystem.refusal.not_named", span, owner=who)


class Initiative(Command):
    verb = GameWord("initiative", "iniciativa")
    asks = "(<who:character!> [~with <aid:/aid>] [~<bonus:shift>] [~dice <faces>]),…"

    def __init__(self, line: Reader) -> None:
        self.rolls = line.listed(lambda: Asked(line).read_clauses(line))

    def decide(self, turn: LudoTurn) -> None:
        for asked in self.rolls:
            pooling = Pooling(turn, asked, "initiative")
            who = turn.character(asked.who).handle
            check_able(turn, who, asked.who.span)
            if who.id in turn.state.initiative:
                turn.soft("ludosystem.refusal.has_initiative", asked.who.span, owner=who)
            turn.emit(InitiativeRolled(effort=pooling.roll(INITIATIVE)))


class Act(Command):
    verb = GameWord("act", "agir")
    asks = "<who:character!> [<size:word>] [-- <text>]"

    def __init__(self, line: Reader) -> None:
        self.who = line.owner()
        size = line.accept(*SIZES)
        self.size = cast(Size, size.english if size else "simple")
        self.text = line.free_text()

    def decide(self, turn: LudoTurn) -> None:
        who = turn.character(self.who).handle
        check_able(turn, who, self.who.span)
        if turn.state.is_in_combat and not turn.secret:
            _check_action(turn, who, self.size, self.who.span)
        turn.emit(ActionTaken(owner=who, size=self.size, text=self.text))


class Move(Command):
    verb = GameWord("move", "mover")
    asks = f"<who:character!> [~. <skill:/skill>] {ROLL}"

    def __init__(self, line: Reader) -> None:
        self.asked = Asked(line).read_clauses(line)
        self.intent = line.free_text()

    def decide(self, turn: LudoTurn) -> None:
        pooling = Pooling(turn, self.asked, "movement")
        check_able(turn, pooling.who, pooling.span)
        turn.emit(Moved(effort=pooling.roll(MOVING), intent=self.intent))
        take_action(turn, pooling.who, "movement", pooling.span)


class Next(Command):
    verb = GameWord("next", "próximo")
    asks = "[<who:character>]"

    def __init__(self, line: Reader) -> None:
        self.who = None if line.at_end else line.owner()

    def decide(self, turn: LudoTurn) -> None:
        state = turn.state
        if self.who is None:
            if not state.due:
                raise Refused("ludosystem.refusal.nobody_due")
            turn.emit(TurnPassed(skipped=state.owners[state.due].handle, named=None))
            return
        who = turn.character(self.who).handle
        span = self.who.span
        if who.id not in state.initiative:
            raise Refused("ludosystem.refusal.no_initiative", span, owner=who)
        if not state.has_narrative_turns:
            turn.soft("ludosystem.refusal.not_narrative", span)
        elif not state.spent and state.due not in ("", who.id):
            turn.soft("ludosystem.refusal.out_of_turn", span, owner=who, due=state.owners[state.due].handle)
        if who.id in state.spent:
            turn.soft("ludosystem.refusal.has_acted", span, owner=who)
        turn.emit(TurnPassed(skipped=None, named=who))


class NewTurn(Command):
    verb = GameWord("turn", "turno")
    asks = "[end]"

    def __init__(self, line: Reader) -> None:
        self.is_last = bool(line.accept(END))

    def decide(self, turn: LudoTurn) -> None:
        turn.emit(CombatEnded() if self.is_last else TurnBegan(number=turn.state.turn + 1))
