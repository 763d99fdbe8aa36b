"""The 54 cards, their order, and a deck of them."""

from __future__ import annotations

from collections import Counter
from dataclasses import dataclass, replace

from genesys_journal.language import Voice
from genesys_journal.notation.keywords import GameWord

RANKS = dict(enumerate(("2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K", "A"), start=2))
SUITS = {"clubs": "♣", "diamonds": "♦", "hearts": "♥", "spades": "♠"}
"""From the lowest up, like the ranks."""

THE_JOKER = GameWord("Joker", "Curinga", "coringa", "🃏")


@dataclass(frozen=True, slots=True)
class Card:
    rank: int
    """From 2 to 14 for an Ace, and 15 for a Joker, which has no suit."""
    suit: str | None = None

    @property
    def height(self) -> tuple[int, int]:
        """Suits part equal ranks, so only the two Jokers ever tie."""
        return self.rank, list(SUITS).index(self.suit) if self.suit else 0

    @property
    def is_above_ten(self) -> bool:
        return self.rank > 10

    @property
    def is_club(self) -> bool:
        return self.suit == "clubs"

    def written(self, language: str | None = None) -> str:
        return RANKS[self.rank] + SUITS[self.suit] if self.suit else THE_JOKER.in_language(language)

    def spoken(self, voice: Voice, style: str) -> str:
        return self.written(voice.language)


JOKER = Card(15)
FULL_DECK = (*(Card(rank, suit) for rank in RANKS for suit in SUITS), JOKER, JOKER)


@dataclass(frozen=True, slots=True)
class Deck:
    """Only what has left it. What remains has no order, so there is no next card for anyone to learn."""

    out: tuple[Card, ...] = ()
    """Discarded since the last shuffle."""
    held: tuple[Card, ...] = ()
    """Dealt in this round."""
    held_since_shuffle: int = 0
    """How many of the last of those will be discarded. The others were shuffled for, and go back in."""

    @property
    def left(self) -> list[Card]:
        return list((Counter(FULL_DECK) - Counter(self.out + self.held)).elements())

    def discarding(self, cards: tuple[Card, ...]) -> Deck:
        return replace(self, out=self.out + cards)

    def dealing(self, cards: tuple[Card, ...]) -> Deck:
        return Deck(self.out, self.held + cards, self.held_since_shuffle + len(cards))

    def shuffled(self) -> Deck:
        return Deck(held=self.held)

    def after_the_round(self) -> Deck:
        return Deck(self.out + self.held[len(self.held) - self.held_since_shuffle :])
