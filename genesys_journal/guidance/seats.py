"""Who is behind a page, and what is theirs to do. Players act only as themselves, with their own points."""

from collections.abc import Mapping, Sequence
from typing import Literal

from genesys_journal.core import MESA, Event, Frozen, Handle, JournalError, Keyword, State, View
from genesys_journal.games import game_of
from genesys_journal.games.common import ContestStep, DisputeOpened, Note, Question, Say, Transfer
from genesys_journal.games.common.ledger import TransferBetween
from genesys_journal.games.common.rolling import Roll
from genesys_journal.journal.recording.grammar import Ruled
from genesys_journal.journal.timeline.events import Correction


class Seat(Frozen):
    role: Literal["mesa", "player", "tv"]
    player: str = ""
    """A player's id."""

    @property
    def id(self) -> str:
        return self.player or self.role

    @property
    def view(self) -> View:
        return "mesa" if self.role == "mesa" else "players"


THE_MESA, THE_TV = Seat("mesa"), Seat("tv")


def seats(state: State) -> list[Seat]:
    return [THE_MESA, *(Seat("player", player) for player in state.players), THE_TV]


def players_verbs(state: State) -> list[Keyword]:
    of_the_books = [TransferBetween.verb, Question.verb] if state.currencies else []
    return [*game_of(state).taps.players, Say.verb, Note.verb, Roll.verb, *of_the_books]


def check(player: Handle, before: State, events: Sequence[Event], pledged: Mapping[str, int] = {}) -> None:
    """Judges the events, so it holds whatever the line said. `pledged` is what others promised, by id."""
    taps = game_of(before).taps
    actors = {*taps.actors(before, events), *(it.player for it in events if isinstance(it, DisputeOpened))}
    is_theirs = all(actor and (actor == player or actor.id in pledged) for actor in actors)
    about = next((event.creation for event in events if isinstance(event, ContestStep)), None)
    for it in (event for event in events if isinstance(event, Transfer) and event.cause not in taps.owed):
        payer = before.controller(it.payer) if before.characters_hold_accounts else it.payer
        promised = pledged.get(it.payer.id, 0) if it.about == about else 0
        is_theirs &= it.cause != "grant" and (it.payer == MESA or payer == player or it.amount <= promised)
    if not is_theirs or any(isinstance(event, Ruled | Correction) for event in events):
        raise JournalError("web.refused.not_yours")
