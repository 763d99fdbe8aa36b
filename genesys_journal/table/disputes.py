"""Arguments about the books. They record what was said at the time, and move nothing."""

from __future__ import annotations

from genesys_journal import limits
from genesys_journal.errors import Refused, Span
from genesys_journal.events import Event
from genesys_journal.game import refuse_payment
from genesys_journal.language import Message
from genesys_journal.names import Handle
from genesys_journal.notation.command import Command
from genesys_journal.notation.keywords import OF, VS, Keyword, quote
from genesys_journal.notation.reader import Name, Reader
from genesys_journal.state import Dispute, State
from genesys_journal.turn import Turn

A_TALLY, A_REFUSAL = "tally", "refusal"
"""The matters that a dispute looks back on. A game's event that pays for a refusal recalls the second."""


class Tallied(Event):
    topic = "core.tallied.v1"
    player: Handle
    counted: int
    booked: int
    """What the ledger said then. No later correction changes what the table compared."""

    def sentence(self) -> Message:
        return self._says("agrees" if self.counted == self.booked else "differs")

    def recalls(self) -> tuple[str, ...]:
        return (A_TALLY,)


class DisputeOpened(Event):
    topic = "core.dispute_opened.v1"
    player: Handle
    about: str | None
    claim: str

    def apply(self, state: State) -> None:
        state.disputes += (Dispute(state.entry, self.player, self.about),)

    def sentence(self) -> Message:
        return self._says("spend" if self.about else "balance")

    def recalls(self) -> tuple[str, ...]:
        return (self.about,) if self.about else ()


class DisputeSettled(Event):
    topic = "core.dispute_settled.v1"
    dispute: str
    player: Handle
    decision: str

    def apply(self, state: State) -> None:
        state.disputes = tuple(
            d for d in state.disputes if (d.entry, d.player) != (self.dispute, self.player)
        )

    def recalls(self) -> tuple[str, ...]:
        return (self.dispute,)


class Tally(Command):
    verb = Keyword("tally", "saldo")

    def __init__(self, line: Reader) -> None:
        def count() -> tuple[Name, int, int | None, Span]:
            player, counted = line.name("player"), line.number(least=-limits.NUMBER)
            return player, counted, line.number(least=-limits.NUMBER) if line.accept(VS) else None, line.here

        self.counts = line.listed(count)

    def decide(self, turn: Turn[State]) -> None:
        if not turn.state.game.currencies:
            refuse_payment()
        seen = set()
        for name, counted, booked, end in self.counts:
            if (player := turn.player(name)) in seen:
                raise Refused("refusal.named_twice", name.span, name=player)
            seen.add(player)
            if booked is None:
                # Pinned, so that the tally does not come to depend on the mistake that it found.
                booked = turn.state.balance(player)
                turn.pin(end, VS, str(booked))
            turn.emit(Tallied(player=player, counted=counted, booked=booked))
            if counted != booked:
                turn.emit(DisputeOpened(player=player, about=None, claim=""))


class Question(Command):
    verb = Keyword("dispute", "questionar")

    def __init__(self, line: Reader) -> None:
        self.player = line.name("player")
        self.entry = line.on_entry()
        self.claim = line.free_text()

    def decide(self, turn: Turn[State]) -> None:
        player = turn.player(self.player)
        about = turn.past_entry(self.entry) if self.entry.number else None
        turn.emit(DisputeOpened(player=player, about=about, claim=self.claim))


class Settle(Command):
    verb = Keyword("settle", "decidir")

    def __init__(self, line: Reader) -> None:
        self.entry = line.accept_entry()
        self.player = line.name("player") if self.entry.number and line.accept(OF) else None
        self.decision = line.free_text()

    def decide(self, turn: Turn[State]) -> None:
        for dispute in self._disputes(turn):
            player = turn.state.players[dispute.player.id].handle
            turn.emit(DisputeSettled(dispute=dispute.entry, player=player, decision=self.decision))

    def _disputes(self, turn: Turn[State]) -> list[Dispute]:
        disputes, number = turn.state.disputes, self.entry.number
        if not disputes:
            raise Refused("refusal.no_open_dispute")
        if number is None:
            latest = disputes[-1]
            turn.pin(self.entry.span, latest.entry, OF, quote(turn.state.players[latest.player.id].name))
            return [latest]
        found = [d for d in disputes if d.entry == number] or [d for d in disputes if d.about == number]
        if self.player:
            found = [dispute for dispute in found if dispute.player == turn.player(self.player)]
        if not found:
            still_open = list(dict.fromkeys(dispute.entry for dispute in disputes))
            raise Refused("refusal.no_dispute_there", self.entry.span, entry=number, open=still_open)
        return found
