"""A round of a chase, and each one's hand: how many cards they draw, and which may be kept."""

from typing import Literal

from genesys_journal.core import MESA, Event, GameWord, Message, Refused
from genesys_journal.games import Command
from genesys_journal.games.common import OwnerEvent
from genesys_journal.notation import Reader, quote
from .cards import JOKER, Card, CardsClause, accept_drawer, may_start_a_card, read_card, read_cards
from .chase import (
    card_of,
    chasing,
    check_drives,
    check_public,
    complete_escapes,
    end_chase,
    public_runner,
    runner_named,
)
from .deck import Dealer, DeckShuffled, Drawing, draw_loose
from .state import FLEET_FOOTED, LAME, ONE_LEG, PUBLIC, Runner, SavageState, SavageTurn, zone_in_words

NONE = GameWord("none", "nenhuma")

Advantage = Literal["faster", "twice_as_fast", "fleet_footed"]
Delay = Literal["last_round", "shaken", "hampered"]
CARDS_DUE: dict[Advantage | None, int] = {None: 1, "faster": 2, "fleet_footed": 2, "twice_as_fast": 3}


class HandDealt(Drawing):
    topic = "savage-worlds.hand_dealt.v1"
    advantage: Advantage | None
    delay: Delay | None
    choices: tuple[Card, ...]
    """The cards but for those that being Atrasado threw back."""
    kept: Card

    def apply(self, state: SavageState) -> None:
        state.decks[PUBLIC] = state.decks[PUBLIC].dealing(self.cards)
        state.change(self.who, card=self.kept, choices=self.choices, is_delayed=self.delay is not None)

    def sentence(self) -> Message:
        reasons = [
            Message(f"savage-worlds.event.reason.{why}") for why in (self.advantage, self.delay) if why
        ]
        variant = "one" if len(self.cards) == 1 else "several"
        return self._says(variant, reasons=reasons, zone=zone_in_words(self.kept.zone))


class CardKept(OwnerEvent):
    topic = "savage-worlds.card_kept.v1"
    card: Card

    def apply(self, state: SavageState) -> None:
        state.change(self.owner, card=self.card)

    def sentence(self) -> Message:
        return self._says(zone=zone_in_words(self.card.zone))


def advantage_of(state: SavageState, runner: Runner) -> Advantage | None:
    if runner.on_foot:
        return "fleet_footed" if state.has(runner.owner, FLEET_FOOTED) else None
    speeds = [r.speed for r in state.drivers if r.side != runner.side]
    known = [speed for speed in speeds if speed]
    if not known or len(known) < len(speeds) or (runner.speed or 0) <= max(known):
        return None
    return "twice_as_fast" if (runner.speed or 0) >= 2 * max(known) else "faster"


def delay_of(state: SavageState, runner: Runner) -> Delay | None:
    limps = runner.hampered or state.has(runner.owner, LAME) or state.has(runner.owner, ONE_LEG)
    if runner.on_foot and limps:
        return "hampered"
    return "shaken" if runner.owner.id in state.shaken else "last_round" if runner.is_delayed else None


def deal(turn: SavageTurn, runner: Runner, clause: CardsClause) -> None:
    advantage = advantage_of(turn.state, runner)
    delay = delay_of(turn.state, runner)
    dealer = Dealer(turn, runner.owner, clause)
    due = CARDS_DUE[advantage]
    # The program never adds to the table's own cards: it cannot know what their deck would give.
    is_given = bool(clause.cards or dealer.physical)
    choices: list[Card] = []
    while (clause.cards and dealer.waiting) or (len(choices) < due and (dealer.waiting or not is_given)):
        card = dealer.take()
        if not (delay and card.zone == "front" and card != JOKER):
            choices.append(card)
    told = {"owner": runner.owner, "due": due, "cards": dealer.cards}
    if len(choices) < due and len(choices) < len(dealer.cards):
        turn.soft("savage-worlds.refusal.redraw", clause.span, **told, lacking=due - len(choices))
    elif len(choices) != due:
        turn.soft("savage-worlds.refusal.hand_size", clause.span, **told, given=len(choices))
    hand = tuple(choices) or dealer.cards
    kept = max(hand, key=lambda card: card.height)
    turn.emit(HandDealt(**dealer.finish(), advantage=advantage, delay=delay, choices=hand, kept=kept))


class Draw(Command):
    verb = GameWord("draw", "puxar", "sacar", "comprar")
    asks = "(<who:character|Mesa> [~<card:@card>]*),…"

    def __init__(self, line: Reader) -> None:
        self.hands = line.listed(lambda: (accept_drawer(line), read_cards(line)))

    def decide(self, turn: SavageTurn) -> None:
        for name, clause in self.hands:
            who = name and turn.owner(name).handle
            if name and may_start_a_card(written := turn.edits[name.span]):
                turn.edits[name.span] = f'"{written}"'
            runner = turn.state.runners.get(who.id) if who and not turn.secret else None
            if name and runner and not runner.card and turn.state.round:
                check_drives(runner, name.span)
                deal(turn, runner, clause)
            else:
                draw_loose(turn, who or MESA, clause)
                if runner:
                    turn.notice("savage-worlds.notice.loose", owner=who)


class Keep(Command):
    verb = GameWord("keep", "manter")
    asks = "<who:character!> <card:@card>"

    def __init__(self, line: Reader) -> None:
        self.name = line.owner()
        self.card, self.span = read_card(line)

    def decide(self, turn: SavageTurn) -> None:
        runner = public_runner(turn, self.name)
        check_drives(runner, self.name.span)
        card_of(turn.state, runner, self.name.span)
        if self.card not in runner.choices:
            raise Refused(
                "savage-worlds.refusal.not_in_hand", self.span, owner=runner.owner, choices=runner.choices
            )
        if acted := [other.owner for other in turn.state.order if other.has_acted]:
            turn.soft("savage-worlds.refusal.too_late_to_keep", self.span, who=acted[0])
        turn.emit(CardKept(owner=runner.owner, card=self.card))


class RoundStarted(Event):
    topic = "savage-worlds.round_started.v1"
    incidental = frozenset({"number"})
    number: int

    def apply(self, state: SavageState) -> None:
        state.round += 1
        for key, runner in state.runners.items():
            state.runners[key] = Runner.fresh(runner, is_delayed=runner.will_be_delayed)
        state.decks[PUBLIC] = state.decks[PUBLIC].after_the_round()


class Round(Command):
    verb = GameWord("round", "rodada")
    asks = "[~(<who:character> [<card:@card>]*),…] [~none]"

    def __init__(self, line: Reader) -> None:
        self.deals_nothing = bool(line.accept(NONE))
        named = not (self.deals_nothing or line.at_end)
        self.hands = line.listed(lambda: (line.owner(), read_cards(line))) if named else []
        self.end = line.here

    def decide(self, turn: SavageTurn) -> None:
        check_public(turn)
        for runner in chasing(turn).order:
            if runner.owes_complication:
                turn.soft("savage-worlds.refusal.complication_owed", owner=runner.owner, card=runner.card)
        complete_escapes(turn)
        if turn.state.has_two_sides:
            self._start(turn)
        elif self.hands:
            raise Refused("savage-worlds.refusal.chase_is_over", self.hands[0][0].span)
        else:
            end_chase(turn)
            if not self.deals_nothing:
                turn.pin(self.end, NONE)

    def _start(self, turn: SavageTurn) -> None:
        if turn.state.decks[PUBLIC].showed_a_joker:
            turn.emit(DeckShuffled(secret=False, cause="joker"))
        turn.emit(RoundStarted(number=turn.state.round + 1))
        for name, clause in self.hands:
            runner = runner_named(turn, name)
            check_drives(runner, name.span)
            if runner.card:
                raise Refused("refusal.named_twice", name.span, name=runner.owner)
            deal(turn, runner, clause)
        # An amendment that names only the wrong hand leaves the others theirs.
        had_cards = {event.who for event in turn.context.earlier_events if isinstance(event, HandDealt)}
        for runner in [] if self.deals_nothing else turn.state.drivers:
            if not runner.card and (not self.hands or runner.owner in had_cards):
                if turn.state.order:  # A hand has been written already.
                    turn.edits[self.end] = turn.edits.get(self.end, "") + ","
                turn.pin(self.end, quote(turn.state.name_of(runner.owner)))
                deal(turn, runner, CardsClause((), False, self.end))
