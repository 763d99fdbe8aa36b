"""What each side of a conflict says that it will do, and in which order."""

from __future__ import annotations

from genesys_journal.errors import Refused
from genesys_journal.games.genesys.model.scene import Action
from genesys_journal.games.genesys.model.state import GenesysState
from genesys_journal.games.genesys.rules.declaring import GenesysTurn
from genesys_journal.model.events import Event
from genesys_journal.model.names import Handle
from genesys_journal.model.state import State
from genesys_journal.notation.command import Command
from genesys_journal.notation.keywords import Keyword, quote, verbatim
from genesys_journal.notation.reader import Reader
from genesys_journal.table.story import Told


class ActionDeclared(Told):
    topic = "genesys.action_declared.v1"
    owner: Handle

    def apply(self, state: GenesysState) -> None:
        state.actions[state.slot(self.owner)] = Action(self.owner, self.text)

    def disclosure(self, today: State) -> str:
        return f"declare {quote(today.name_of(self.owner))}: {verbatim(self.text)}"


class ActionsOrdered(Event):
    topic = "genesys.actions_ordered.v1"
    owners: tuple[Handle, ...]

    def apply(self, state: GenesysState) -> None:
        ordered = {state.slot(o): state.actions.pop(state.slot(o), Action(o, "")) for o in self.owners}
        state.actions = ordered | state.actions

    def keeps_secret(self) -> bool:
        return True


class Declare(Command):
    verb = Keyword("declare", "declarar")

    def __init__(self, line: Reader) -> None:
        self.owner = line.owner()
        line.require_mark(":")
        self.text = line.rest()

    def decide(self, turn: GenesysTurn) -> None:
        turn.emit(ActionDeclared(owner=turn.owner(self.owner).handle, text=self.text))


class Order(Command):
    verb = Keyword("order", "ordem")

    def __init__(self, line: Reader) -> None:
        self.names = line.listed(line.owner)

    def decide(self, turn: GenesysTurn) -> None:
        owners: list[Handle] = []
        for name in self.names:
            if (owner := turn.owner(name).handle) in owners:
                raise Refused("refusal.named_twice", name.span, name=owner)
            owners.append(owner)
        turn.emit(ActionsOrdered(owners=tuple(owners)))


VERBS = (Declare, Order)
