"""Who acts when: one roll a combat, and one attack or advantage a turn."""

from __future__ import annotations

from dataclasses import replace

from genesys_journal.errors import Refused
from genesys_journal.games.game_3det.model.state import Combatant, VictoryState, VictoryTurn
from genesys_journal.games.game_3det.model.words import ABILITY, FIGHTING
from genesys_journal.games.game_3det.notation.clauses import SIDES, Clauses
from genesys_journal.games.game_3det.rules.efforts import RollEvent, pay_for, roll_effort
from genesys_journal.games.game_3det.rules.lookup import sheeted
from genesys_journal.games.game_3det.subjects.health import check_standing
from genesys_journal.language import Message
from genesys_journal.model.dice import Throw
from genesys_journal.model.events import Event
from genesys_journal.model.names import Handle, is_secret
from genesys_journal.notation.command import Command
from genesys_journal.notation.keywords import GameWord
from genesys_journal.notation.reader import Reader
from genesys_journal.table.cast import OwnerEvent
from genesys_journal.table.story import End


class InitiativeRolled(RollEvent):
    topic = "3det.initiative_rolled.v1"
    breaks_a_tie: bool

    def apply(self, state: VictoryState) -> None:
        super().apply(state)
        key, total = self.owner.id, self.effort.total
        if (one := state.combatants.get(key)) and self.breaks_a_tie:
            state.combatants[key] = replace(one, rank=(*one.rank, total))
        else:
            turns = one.turns if one else state.rounds_over(secret=is_secret(key))
            state.combatants[key] = Combatant(self.owner, (total, self.effort.level), turns)

    def sentence(self) -> Message:
        return self._says("tie" if self.breaks_a_tie else "first")


class TurnPassed(OwnerEvent):
    topic = "3det.turn_passed.v1"

    def apply(self, state: VictoryState) -> None:
        state.take_turn(self.owner)


class CombatEnded(Event):
    topic = "3det.combat_ended.v1"

    def apply(self, state: VictoryState) -> None:
        state.end_combat(secret=is_secret(state.entry))

    def keeps_secret(self) -> bool:
        return True


def check_turn(turn: VictoryTurn, who: Handle) -> None:
    """Before any initiative is rolled, anybody may act."""
    state = turn.state
    check_standing(turn, who)
    if (first := state.next_to_act(secret=is_secret(who.id))) is None:
        return
    if who.id not in state.combatants:
        turn.soft("3det.refusal.no_initiative", who=who)
    elif tied := [one.who for one in state.tied_with(first) if not state.is_defeated(one.who)][1:]:
        turn.soft("3det.refusal.tied", tied=list(dict.fromkeys([first.who, *tied])))
    elif first.who != who:
        turn.soft("3det.refusal.out_of_turn", who=who, next=first.who, round=first.turns + 1)


def _earlier_dice(turn: VictoryTurn, rollers: list[Handle]) -> list[Throw | None]:
    """In an amended line each keeps their own dice, and a new name takes those of one that was dropped."""
    own = {e.owner: e.effort.throw for e in turn.occasion.earlier_events if isinstance(e, RollEvent)}
    kept = [own[who] for who in rollers if who in own]
    spare = (t for t in turn.occasion.earlier_throws if t.sides == SIDES and all(t is not k for k in kept))
    return [own.get(who) or next(spare, None) for who in rollers]


class Initiative(Command):
    verb = GameWord("initiative", "iniciativa")

    def __init__(self, line: Reader) -> None:
        self.rolls = line.listed(lambda: (line.owner(), Clauses(line)))

    def decide(self, turn: VictoryTurn) -> None:
        state, seen = turn.state, set()
        rollers = [sheeted(turn, name) for name, _ in self.rolls]
        for (name, clauses), who, earlier in zip(
            self.rolls, rollers, _earlier_dice(turn, rollers), strict=True
        ):
            if who in seen:
                raise Refused("refusal.named_twice", name.span, name=who)
            seen.add(who)
            check_standing(turn, who)
            one = state.combatants.get(who.id)
            breaks_a_tie = one is not None and state.owes_a_roll(one)
            if one and not breaks_a_tie:
                turn.soft("3det.refusal.initiative_again", name.span, who=who, total=one.rank[0])
            effort = roll_effort(turn, clauses, who, ABILITY, FIGHTING, earlier)
            turn.emit(InitiativeRolled(owner=who, effort=effort, breaks_a_tie=breaks_a_tie))
            pay_for(turn, clauses, who)


class Pass(Command):
    verb = GameWord("pass", "passar")

    def __init__(self, line: Reader) -> None:
        self.who = line.owner()

    def decide(self, turn: VictoryTurn) -> None:
        who = turn.character(self.who).handle
        if who.id not in turn.state.combatants:
            raise Refused("3det.refusal.no_initiative", self.who.span, who=who)
        check_turn(turn, who)
        turn.emit(TurnPassed(owner=who))


class Combat(Command):
    verb = GameWord("combat", "combate")

    def __init__(self, line: Reader) -> None:
        line.require(End.verb)

    def decide(self, turn: VictoryTurn) -> None:
        state = turn.state
        if not state.order(secret=turn.secret) and not any(turn.is_mine(b.entry) for b in state.blows):
            raise Refused("3det.refusal.no_combat")
        turn.emit(CombatEnded())


VERBS = (Initiative, Pass, Combat)
