"""A round of a chase. It completes the last one's escapes, and deals new hands."""

from __future__ import annotations

from genesys_journal.errors import Refused, Span
from genesys_journal.games.savage_worlds.model.state import SavageState, SavageTurn
from genesys_journal.games.savage_worlds.notation.cards import CardsClause, read_cards
from genesys_journal.games.savage_worlds.rules.lookup import check_drives, public_chase, runner_named
from genesys_journal.games.savage_worlds.subjects.chase import complete_escapes, end_chase, saw_a_joker
from genesys_journal.games.savage_worlds.subjects.deck import DeckShuffled
from genesys_journal.games.savage_worlds.subjects.hands import HandDealt, deal
from genesys_journal.model.events import Event
from genesys_journal.notation.command import Command
from genesys_journal.notation.keywords import GameWord, quote
from genesys_journal.notation.reader import Name, Reader

NONE = GameWord("none", "nenhuma")


class RoundStarted(Event):
    topic = "savage-worlds.round_started.v1"
    incidental = frozenset({"number"})
    number: int

    def apply(self, state: SavageState) -> None:
        state.chase, state.table_deck = state.running.next_round(), state.table_deck.after_the_round()


def _deal_by_name(turn: SavageTurn, name: Name, clause: CardsClause) -> None:
    runner = runner_named(turn, name)
    check_drives(runner, name.span)
    if runner.card:
        raise Refused("refusal.named_twice", name.span, name=runner.owner)
    deal(turn, runner, clause)


class Round(Command):
    verb = GameWord("round", "rodada")

    def __init__(self, line: Reader) -> None:
        self.deals_nothing = bool(line.accept(NONE))
        named = not (self.deals_nothing or line.at_end)
        self.hands = line.listed(lambda: (line.owner(), read_cards(line))) if named else []
        self.end = line.here

    def decide(self, turn: SavageTurn) -> None:
        for runner in public_chase(turn).order:
            if runner.owes_complication:
                turn.soft("savage-worlds.refusal.complication_owed", owner=runner.owner, card=runner.card)
        complete_escapes(turn)
        if turn.state.running.has_two_sides:
            self._start(turn)
        elif self.hands:
            raise Refused("savage-worlds.refusal.chase_is_over", self.hands[0][0].span)
        else:
            end_chase(turn)
            if not self.deals_nothing:
                turn.pin(self.end, NONE)

    def _start(self, turn: SavageTurn) -> None:
        if saw_a_joker(turn):
            turn.emit(DeckShuffled(secret=False, cause="joker"))
        turn.emit(RoundStarted(number=turn.state.running.round + 1))
        for name, clause in self.hands:
            _deal_by_name(turn, name, clause)
        # An amendment that names only the wrong hand leaves the others theirs.
        had_cards = {event.who for event in turn.occasion.earlier_events if isinstance(event, HandDealt)}
        listed = bool(self.hands)
        for runner in [] if self.deals_nothing else turn.state.running.drivers:
            if not runner.card and (not self.hands or runner.owner in had_cards):
                if listed:
                    place = Span(self.end.end, self.end.end)
                    turn.edits[place] = turn.edits.get(place, "") + ","
                turn.pin(self.end, quote(turn.state.name_of(runner.owner)))
                deal(turn, runner, CardsClause((), False, self.end))
                listed = True


VERBS = (Round,)
