"""Drawing and shuffling. Secret lines use a second deck, the Mesa's, so the table's never tells of them."""

from typing import Any, Literal

from genesys_journal.core import Event, GameWord, Handle, Message, Refused, State
from genesys_journal.core.hidden import PublicOwner, public_owner
from genesys_journal.games import Command
from .cards import CARDS, DRAWN, JOKER, Card, CardsClause, Deck, TypedCard
from .state import SavageState, SavageTurn


class DeckShuffled(Event):
    topic = "savage-worlds.deck_shuffled.v1"
    secret: bool
    cause: Literal["asked", "joker", "ran_out"]

    def apply(self, state: SavageState) -> None:
        state.decks[self.secret] = state.decks[self.secret].shuffled()

    def sentence(self) -> Message:
        return self._says("secret" if self.secret else self.cause)

    def keeps_secret(self) -> bool:
        return self.secret


class Drawing(Event):
    who: Handle
    cards: tuple[Card, ...]
    physical: bool

    def holds_chance(self) -> bool:
        return True


class CardsDrawn(Drawing):
    """Cards that are nobody's place in a chase."""

    topic = "savage-worlds.cards_drawn.v1"
    secret: bool

    def apply(self, state: SavageState) -> None:
        state.decks[self.secret] = state.decks[self.secret].discarding(self.cards)

    def sentence(self) -> Message:
        return self._says("secret" if self.secret else "public")

    def keeps_secret(self) -> bool:
        return self.secret

    def disclosure(self, today: State) -> Event:
        return CardsRevealed(who=public_owner(self.who, today), cards=self.cards)


class CardsRevealed(Event):
    topic = "savage-worlds.cards_revealed.v1"
    who: PublicOwner
    cards: tuple[Card, ...]


class Dealer:
    """Takes one line's cards for one person out of the deck, one at a time."""

    def __init__(self, turn: SavageTurn, who: Handle, clause: CardsClause) -> None:
        self._turn = turn
        self._who = who
        self._clause = clause
        self.cards: tuple[Card, ...] = ()
        self.physical = clause.physical
        self.waiting = list(clause.cards)
        """The line's own cards, else those of the entry that it amends."""
        if not clause.cards:
            earlier = earlier_drawing(turn, who)
            self.physical = bool(earlier and earlier.physical)
            self.waiting = [TypedCard(card, clause.span) for card in (earlier.cards if earlier else ())]

    def take(self) -> Card:
        turn = self._turn
        if not self._deck.left:
            turn.emit(DeckShuffled(secret=turn.secret, cause="ran_out"))
        if not (left := self._deck.left):
            raise Refused("savage-worlds.refusal.no_cards_left", self._clause.span)
        if self.waiting:
            card, span = self.waiting.pop(0)
            if card not in left:
                where = "jokers" if card == JOKER else "held" if card in self._deck.held else "drawn"
                raise Refused(f"savage-worlds.refusal.out.{where}", span, card=card)
        else:
            card = left[turn.context.dice(len(left)) - 1]
        self.cards += (card,)
        return card

    def finish(self) -> dict[str, Any]:
        """Pins the cards that the line did not give, and returns the fields of a `Drawing`."""
        if not self._clause.cards:
            language = self._turn.state.contract.get("language")
            written = (card.written(language) for card in self.cards)
            self._turn.pin(self._clause.span, CARDS if self.physical else DRAWN, *written)
        return {"who": self._who, "cards": self.cards, "physical": self.physical}

    @property
    def _deck(self) -> Deck:
        return self._turn.state.decks[self._turn.secret].dealing(self.cards)


def earlier_drawing(turn: SavageTurn, who: Handle) -> Drawing | None:
    """What an amended entry drew for somebody. If it drew for one other alone, the name was the mistake."""
    drawings = [event for event in turn.context.earlier_events if isinstance(event, Drawing)]
    so_far = [event.who for event in turn.events if isinstance(event, Drawing)]
    own = [drawing for drawing in drawings if drawing.who == who][so_far.count(who) :]
    if len(drawings) == 1 and not so_far:
        own = drawings
    return own[0] if own else None


def draw_loose(turn: SavageTurn, who: Handle, clause: CardsClause) -> None:
    dealer = Dealer(turn, who, clause)
    for _ in range(len(dealer.waiting) or 1):
        dealer.take()
    turn.emit(CardsDrawn(**dealer.finish(), secret=turn.secret))


class Shuffle(Command):
    verb = GameWord("shuffle", "embaralhar")

    def decide(self, turn: SavageTurn) -> None:
        turn.emit(DeckShuffled(secret=turn.secret, cause="asked"))
