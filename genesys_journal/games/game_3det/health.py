"""Pontos de Vida, and getting resources back. The rules say nothing of when, so the table does."""

from dataclasses import replace

from genesys_journal.core import GameWord, Handle, Refused, is_secret
from genesys_journal.games import Command
from genesys_journal.games.common import OwnerCommand, OwnerEvent
from genesys_journal.notation import ALL, Reader
from .efforts import adjust, sheeted
from .sheet import ATTRIBUTES, CURRENCY_WORDS, PV
from .state import VictoryState, VictoryTurn


class Hurt(OwnerEvent):
    topic = "3det.hurt.v1"
    amount: int

    def apply(self, state: VictoryState) -> None:
        most = max(1, state.full(self.owner, PV))
        state.wounds[self.owner.id] = min(state.wounds.get(self.owner.id, 0) + self.amount, most)


class Defeated(OwnerEvent):
    topic = "3det.defeated.v1"


class Healed(OwnerEvent):
    topic = "3det.healed.v1"
    amount: int

    def apply(self, state: VictoryState) -> None:
        key = self.owner.id
        if one := state.combatants.get(key):
            # Whoever gets up again is owed no turn for the rounds spent on the ground.
            turns = max(one.turns, state.rounds_over(secret=is_secret(key)))
            state.combatants[key] = replace(one, turns=turns)
        if (left := state.wounds.pop(key, 0) - self.amount) > 0:
            state.wounds[key] = left


def hurt(turn: VictoryTurn, who: Handle, amount: int) -> None:
    was_standing = not turn.state.is_defeated(who)
    turn.emit(Hurt(owner=who, amount=amount))
    if was_standing and turn.state.is_defeated(who):
        turn.emit(Defeated(owner=who))


def check_standing(turn: VictoryTurn, who: Handle) -> None:
    if turn.state.is_defeated(who):
        turn.soft("3det.refusal.defeated", who=who)


class _ByAnAmount(Command):
    def __init__(self, line: Reader) -> None:
        self.who = line.owner()
        self.amount = line.number(least=1)


class Damage(_ByAnAmount):
    verb = GameWord("damage", "dano")

    def decide(self, turn: VictoryTurn) -> None:
        hurt(turn, sheeted(turn, self.who), self.amount)


class Heal(_ByAnAmount):
    verb = GameWord("heal", "curar")

    def decide(self, turn: VictoryTurn) -> None:
        who = sheeted(turn, self.who)
        if not (wounds := turn.state.wounds.get(who.id)):
            raise Refused("3det.refusal.unhurt", self.who.span, who=who, health=turn.state.health(who))
        turn.emit(Healed(owner=who, amount=min(self.amount, wounds)))


class Restored(OwnerEvent):
    topic = "3det.restored.v1"

    def apply(self, state: VictoryState) -> None:
        Healed(owner=self.owner, amount=state.wounds.get(self.owner.id, 0)).apply(state)


class Restore(Command):
    verb = GameWord("restore", "recuperar")
    asks = "(<who:character|all>),…"

    def __init__(self, line: Reader) -> None:
        self.names = [] if line.accept(ALL) else line.listed(line.owner)

    def decide(self, turn: VictoryTurn) -> None:
        state = turn.state
        for who in dict.fromkeys([sheeted(turn, name) for name in self.names] or self._party(turn)):
            turn.emit(Restored(owner=who))
            for currency in CURRENCY_WORDS:
                spent = state.full(who, currency) - state.balance(who, currency)
                adjust(currency, turn, who, max(0, spent), "restore")

    def _party(self, turn: VictoryTurn) -> list[Handle]:
        played = (owner.handle for owner in turn.state.played())
        party = [who for who in played if turn.is_mine(who.id) and turn.state.stats(who, ATTRIBUTES)]
        if not party:
            raise Refused("3det.refusal.no_party")
        return party


class BeyondSpent(OwnerEvent):
    topic = "3det.beyond_spent.v1"

    def apply(self, state: VictoryState) -> None:
        state.went_beyond[self.owner.id] = state.entry


class Beyond(OwnerCommand):
    """It is how `reveal` says that Mais Além was used in secret."""

    verb = GameWord("beyond", "além")

    def decide(self, turn: VictoryTurn) -> None:
        turn.emit(BeyondSpent(owner=sheeted(turn, self.who)))
