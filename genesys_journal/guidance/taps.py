"""From a tap to an entry. Players act only as themselves, and spend only what is theirs or was pledged."""

from collections.abc import Iterator, Mapping
from functools import cache, partial
from textwrap import shorten
from typing import Literal

from genesys_journal.core import MESA, Frozen, Handle, JournalError, LineError, Malformed, Owner, State, View
from genesys_journal.core.messages import Message, Voice
from genesys_journal.games import Answers, Field, Offer, Option, Pledges, Taps, Words, free_text, on_stage
from genesys_journal.games.common import ContestStep, DisputeOpened, Question, Transfer
from genesys_journal.games.game import game_of
from genesys_journal.games.offers import answers
from genesys_journal.journal.journal import Journal
from genesys_journal.journal.recording.deciding import Ruled
from genesys_journal.journal.recording.grammar import Undo
from genesys_journal.journal.recording.handler import Receipt, Retry
from genesys_journal.journal.timeline.index import Correction
from genesys_journal.journal.timeline.moment import Moment
from genesys_journal.journal.timeline.steps import Step
from genesys_journal.notation.tokens import ON, SECRET, quote

STORY_ENTRIES = 100
"""How many of the last entries a page shows, and a form takes its cast from."""
ENTRIES_SEARCHED = 500
"""For a spend to question, and for the entry that a retry may have made."""
SPENDS_OFFERED = 30


class Seat(Frozen):
    """Who is behind a page."""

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


def offers(seat: Seat, state: State, moment: Moment, pledges: Pledges) -> Iterator[Offer]:
    """`state` is the players', even for the Mesa. `moment` is the seat's own."""
    taps = game_of(state).taps
    if seat.role == "mesa":
        yield from taps.for_mesa(state)
        yield from _undo(moment)
    elif player := state.players.get(seat.player):
        yield from taps.for_player(state, player.handle, pledges, cache(lambda: _cast(state, moment)))
        if state.currencies:
            yield _question(player.handle, moment)


def offer_named(name: str, seat: Seat, state: State, moment: Moment, pledges: Pledges) -> Offer:
    for offer in offers(seat, state, moment, pledges):
        if offer.id == name:
            return offer
    raise JournalError("web.refused.gone")


def tap(
    journal: Journal,
    seat: Seat,
    name: str,
    sent: Mapping[str, str],
    retry: Retry,
    pledges: Pledges,
    language: str,
) -> Receipt | None:
    """Records the offer of this name, in the Contrato's language or else this one. A pledge gives None."""
    moment = journal.read(seat.view)
    player = moment.state.players.get(seat.player)
    taps = game_of(moment.state).taps
    in_secret = False

    def line(state: State) -> str | None:
        nonlocal in_secret
        standing = taps.pledges_standing(state, pledges)
        pledges.clear()
        pledges.update(standing)
        offer = offer_named(name, seat, state, moment, pledges)
        words = offer.words(answers(offer, sent))
        if words is None:
            return None
        in_secret = words[0] is SECRET
        voice = Voice(state.contract.get("language", language), state)
        return " ".join(word if isinstance(word, str) else voice.text(word) for word in words)

    if seat.role == "mesa":
        return journal.record(line, retry=retry, check=partial(_check_undoes_what_it_said, name))
    if player is None:
        raise JournalError("web.refused.gone")
    is_theirs = partial(check, player.handle, taps, pledges)
    try:
        return journal.record(line, author=player.name, retry=retry, check=is_theirs)
    except LineError as error:
        if in_secret and not isinstance(error, Malformed):
            raise JournalError("web.refused.gone") from None  # The reason comes from the Mesa's state.
        # Its hints are about notation and rulings, which are not a player's to use.
        raise JournalError("web.refused.by_the_rules", why=error.message) from None


def check(player: Handle, taps: Taps, pledges: Pledges, step: Step) -> None:
    """Judges the events, so it holds whatever the line said and however its names were found."""
    about = next((event.creation for event in step.events if isinstance(event, ContestStep)), "")
    pledged = pledges.get(about, {})
    actors = set(taps.actors(step.before, step.events))
    actors.update(event.player for event in step.events if isinstance(event, DisputeOpened))
    is_the_mesas = step.is_correction or any(isinstance(event, Ruled) for event in step.events)
    if is_the_mesas or player not in actors or not actors <= {player, *pledged}:
        raise JournalError("web.refused.not_yours")
    for event in step.events:
        if isinstance(event, Transfer) and event.payer not in (player, MESA):
            promised = pledged.get(event.payer, 0) if event.about == about else 0
            if event.cause not in taps.owed and event.amount > promised:
                raise JournalError("web.refused.not_yours")


def _cast(state: State, moment: Moment) -> list[Owner]:
    steps = moment.steps_after(max(0, moment.length - STORY_ENTRIES))
    named = (handle for step in steps for event in step.events for handle in event.mentions(Handle))
    holders = on_stage(state, named)
    return [owner for holder in holders for owner in (holder, *state.owners.kept_by(holder.id))]


def _undo(moment: Moment) -> Iterator[Offer]:
    """Its id names the entry, so a second tap cannot take back a second one."""
    if step := moment.last_done(MESA.name, among=ENTRIES_SEARCHED):
        label = Message("web.undo", entry=step.number, line=shorten(step.line, 60, placeholder=" …"))
        yield Offer(f"undo:{step.number}", label, lambda given: [Undo.verb], icon="undo")


def _check_undoes_what_it_said(offer: str, step: Step) -> None:
    """Another of the Mesa's devices may have got in first."""
    if isinstance(asked := step.events[0], Correction) and offer != f"undo:{asked.entry}":
        raise JournalError("web.refused.gone")


def _question(player: Handle, moment: Moment) -> Offer:
    def fields() -> list[Field]:
        steps = moment.steps_after(max(0, moment.length - ENTRIES_SEARCHED))
        options: list[Option] = []
        for step in steps:
            if said := [event.sentence() for event in step.events if isinstance(event, Transfer)]:
                label = Message("web.question.spend", entry=step.number, moves=said)
                options.insert(0, Option(step.number, label, step.number))
        options[SPENDS_OFFERED:] = [Option("balance", Message("web.question.balance"), None)]
        return [
            Field("entry", Message("web.question.what"), "list", options),
            Field("claim", Message("web.question.claim"), "text"),
        ]

    def words(given: Answers) -> Words:
        about: Words = [ON, given["entry"]] if given["entry"] else []
        return [Question.verb, quote(player.name), *about, *free_text(given["claim"])]

    return Offer("question", Message("web.question.label"), words, fields, icon="scales")
