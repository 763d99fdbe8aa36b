"""Tests that take more than one roll. Each is an Element, so it can be secret, renamed and removed."""

from collections.abc import Iterable
from dataclasses import replace
from typing import cast

from genesys_journal.core import Handle, Malformed, Message, Refused
from genesys_journal.core.names import GameWord, Name, exactly
from genesys_journal.games import Command
from genesys_journal.games.common import OwnerEvent, enter
from genesys_journal.notation import VS, Reader
from .sheet import ND, accept_difficulty, read_difficulty
from .state import Challenge, ChallengeKind, LudoState, LudoTurn

PROLONGED = GameWord("prolonged", "prolongado")
COMPLEX = GameWord("complex", "complexo")
MYSTERY = GameWord("mystery", "mistério")
DONE = GameWord("done", "feito")
CLUE = GameWord("clue", "pista")
SUCCESSES = GameWord("successes", "sucessos")
MOST_SUCCESSES = 15


class ChallengeSet(OwnerEvent):
    topic = "ludosystem.challenge_set.v1"
    kind: ChallengeKind
    needed: int
    difficulties: tuple[int, ...]
    done: tuple[int, ...]

    def apply(self, state: LudoState) -> None:
        state.challenges[self.owner.id] = Challenge(self.kind, self.needed, self.difficulties, self.done)

    def sentence(self) -> Message:
        return self._says(self.kind, grade=grade(self.needed))


class ChallengeAdvanced(OwnerEvent):
    topic = "ludosystem.challenge_advanced.v1"
    kind: ChallengeKind
    needed: int
    done: tuple[int, ...]
    """The numbers of the successes so far, or of the clues found."""

    @property
    def is_complete(self) -> bool:
        return 0 < self.needed <= len(self.done)

    def apply(self, state: LudoState) -> None:
        if challenge := state.challenges.get(self.owner.id):
            state.challenges[self.owner.id] = replace(challenge, done=self.done)

    def sentence(self) -> Message:
        variant = "complete" if self.is_complete else self.kind if self.done else "lapsed"
        return self._says(variant, count=len(self.done))


def grade(needed: int) -> Message:
    return Message(f"ludosystem.event.grade.{('easy', 'medium', 'hard')[(max(needed, 1) - 1) // 5]}")


class SetChallenge(Command):
    verb = GameWord("challenge", "desafio")
    asks = (
        f"<name> (prolonged [vs {ND}] | complex <successes:1..20> [vs {ND}] | mystery vs ({ND}),…) [~done "
        "<number>]"
    )

    def __init__(self, line: Reader) -> None:
        self.name = line.name("new_name")
        kind = line.require(PROLONGED, COMPLEX, MYSTERY)
        done: Iterable[int]
        if kind is MYSTERY:
            line.require(VS)
            difficulties = line.listed(lambda: read_difficulty(line))
            needed = len(difficulties)
            if needed > MOST_SUCCESSES:
                raise Malformed("notation.list_too_long", line.here, limit=MOST_SUCCESSES)
            done = sorted(set(line.listed(lambda: line.number(1, needed)))) if line.accept(DONE) else ()
        else:
            needed = line.number(1, MOST_SUCCESSES) if kind is COMPLEX else 0
            difficulties = [nd] if (nd := accept_difficulty(line)) else []
            done = range(1, line.number(1, needed or 1000) + 1) if line.accept(DONE) else ()
        self.challenge = Challenge(
            cast(ChallengeKind, kind.english), needed, tuple(difficulties), tuple(done)
        )

    def decide(self, turn: LudoTurn) -> None:
        owner = exactly(self.name.text, turn.state.owners.named_like(self.name.text), aliases=False)
        if not owner or owner.is_character:
            owner = enter(turn, self.name, is_character=False)
        turn.emit(ChallengeSet(owner=owner.handle, **vars(self.challenge)))


def find_challenge(turn: LudoTurn, name: Name) -> tuple[Handle, Challenge]:
    owner = turn.owner(name).handle
    if not (challenge := turn.state.challenges.get(owner.id)):
        raise Refused("ludosystem.refusal.not_a_challenge", name.span, owner=owner)
    return owner, challenge


class Attempt:
    """One roll towards a challenge."""

    def __init__(self, turn: LudoTurn, name: Name, clue: int | None) -> None:
        self.turn = turn
        self.owner, challenge = find_challenge(turn, name)
        if challenge.is_complete:
            raise Refused("ludosystem.refusal.challenge_complete", name.span, owner=self.owner)
        self.challenge = challenge
        left = [number for number in range(1, challenge.needed + 1) if number not in challenge.done]
        if clue and (challenge.kind != "mystery" or clue not in left):
            raise Refused("ludosystem.refusal.no_such_clue", name.span, owner=self.owner, clue=clue)
        self.step = clue or next(iter(left), len(challenge.done) + 1)
        at = self.step - 1 if challenge.kind == "mystery" else 0
        self.difficulty = challenge.difficulties[at] if challenge.difficulties else None

    def record(self, *, won: bool) -> bool:
        """Whether the roll settles the matter: it is not a success that still needs others."""
        challenge = self.challenge
        if not won and (challenge.kind != "prolonged" or not challenge.done):
            return True
        done = tuple(sorted((*challenge.done, self.step))) if won else ()
        self.turn.emit(
            ChallengeAdvanced(owner=self.owner, kind=challenge.kind, needed=challenge.needed, done=done)
        )
        return not won or len(done) >= challenge.needed
