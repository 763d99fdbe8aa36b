"""What becomes of a Consequence: it heals, or it stays for good."""

from __future__ import annotations

from dataclasses import replace

from genesys_journal.errors import Refused
from genesys_journal.games.genesys.model.agreement import of_whom
from genesys_journal.games.genesys.model.sheet import Harm, hidden_on
from genesys_journal.games.genesys.model.state import GenesysState
from genesys_journal.games.genesys.notation.clauses import DESCRIPTOR
from genesys_journal.games.genesys.rules import lookup
from genesys_journal.games.genesys.rules.declaring import GenesysTurn
from genesys_journal.games.genesys.rules.pcn import account_of, pay
from genesys_journal.language import Message
from genesys_journal.model.events import Event
from genesys_journal.model.names import MESA, Handle, Part, is_secret
from genesys_journal.notation.command import Command
from genesys_journal.notation.keywords import Keyword
from genesys_journal.notation.reader import Reader
from genesys_journal.table.cast import PartRemoved


class HarmEvent(Event):
    id: str
    bearer: Handle
    target: Part
    predicate: Part | None

    def keeps_secret(self) -> bool:
        return is_secret(self.id) and not (self.predicate and not is_secret(self.predicate.id))

    def sentence(self) -> Message:
        return self._says(
            "predicate" if self.predicate else "direct", target=of_whom(self.target, self.bearer)
        )


class HarmHealed(HarmEvent):
    topic = "genesys.harm_healed.v1"

    def apply(self, state: GenesysState) -> None:
        del state.harms[self.id]
        predicate = state.causes.pop(self.id, self.predicate)
        if predicate and state.descriptor(predicate):
            state.remove_part(predicate)


class HarmMadePermanent(HarmEvent):
    topic = "genesys.harm_made_permanent.v1"

    def apply(self, state: GenesysState) -> None:
        state.harms[self.id] = replace(state.harms[self.id], permanent=True)


def _harms_named(state: GenesysState, part: Part) -> list[Harm]:
    """A harm goes by its Predicate or, if it has none that can be named, by its target."""
    return [
        harm
        for harm in state.harms.values()
        if part in (harm.predicate, state.causes.get(harm.id))
        or (harm.target == part and harm.predicate in (None, hidden_on(part.owner)))
    ]


class _OnAHarm(Command):
    def __init__(self, line: Reader) -> None:
        self.ref = line.ref(DESCRIPTOR)

    def _harm(self, turn: GenesysTurn) -> Harm:
        """The latest that is not permanent, if there is one."""
        part, _ = lookup.descriptor(turn, self.ref)
        harms = _harms_named(turn.state, part)
        if not harms:
            weighing = [harm.predicate for harm in turn.state.harms_on(part)]
            raise Refused("genesys.refusal.no_harm", self.ref.span, part=part, weighing=weighing)
        return min(reversed(harms), key=lambda harm: harm.permanent)


class Heal(_OnAHarm):
    verb = Keyword("heal", "curar")

    def decide(self, turn: GenesysTurn) -> None:
        part, descriptor = lookup.descriptor(turn, self.ref)
        harms = _harms_named(turn.state, part)
        # Only a secret harm that is permanent would change what a public line does.
        harms = [harm for harm in harms if turn.secret or harm.permanent or not is_secret(harm.id)]
        if descriptor.nature == "harm" and not harms:
            turn.emit(PartRemoved(part=part))  # What it weighs on is gone, or is secret.
            return
        harm = self._harm(turn)
        if harm.permanent:
            turn.soft("genesys.refusal.harm_is_permanent", self.ref.span, part=harm.predicate or harm.target)
        turn.emit(HarmHealed(id=harm.id, bearer=harm.bearer, target=harm.target, predicate=harm.predicate))


class Permanent(_OnAHarm):
    verb = Keyword("permanent", "permanente")

    def decide(self, turn: GenesysTurn) -> None:
        harm = self._harm(turn)
        if harm.permanent:
            raise Refused(
                "genesys.refusal.already_permanent", self.ref.span, part=harm.predicate or harm.target
            )
        turn.emit(
            HarmMadePermanent(id=harm.id, bearer=harm.bearer, target=harm.target, predicate=harm.predicate)
        )
        pay(turn, MESA, account_of(turn.state, harm.bearer), 1, "permanence")


VERBS = (Heal, Permanent)
