"""From a form that is sent to an entry, or to something that waits."""

import datetime as dt
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace

from genesys_journal.core import MESA, Event, Frozen, Handle, JournalError, LineError, Malformed, is_secret
from genesys_journal.games import PLEDGE, SHEET, game_of
from genesys_journal.games.common import ContestStep
from genesys_journal.journal.journal import Journal
from genesys_journal.journal.recording.grammar import Undo
from genesys_journal.journal.recording.handler import Receipt, Retry
from genesys_journal.journal.recording.rehearsal import Rehearsal
from genesys_journal.journal.timeline.events import Correction
from genesys_journal.journal.timeline.steps import Step
from genesys_journal.notation.tokens import SECRET
from .forms import STORY_ENTRIES, Answers, Form, Sitter, form_of, price_of
from .forms.form import PROGRAMS_DICE
from .seats import Seat, check, players_verbs
from .waiting import Request, Waiting, needs_a_nod, pledge_form

TIME_TO_CONTEST = dt.timedelta(seconds=10)
"""After a contest, before an answer from a phone may shut the others out."""


class Tap(Frozen):
    form: str
    answers: Answers
    retry: Retry
    terms: str | None = None
    """Those that the page showed."""


class TooSoon(JournalError):
    def __init__(self, seconds: int) -> None:
        super().__init__("web.refused.too_soon", seconds=seconds)
        self.seconds = seconds


def sitter_at(seat: Seat, rehearsal: Rehearsal, language: str) -> Sitter:
    if seat.role == "mesa":
        return Sitter(rehearsal, language)
    if not (player := rehearsal.state("players").players.get(seat.player)):
        raise JournalError("web.refused.gone")
    return Sitter(rehearsal.by(player.name), language, player.handle)


def open_form(sitter: Sitter, name: str, answers: Answers, waiting: Waiting, is_final: bool = False) -> Form:
    if sitter.player and name == PLEDGE:
        return pledge_form(sitter, answers, waiting)
    if sitter.player and name not in (SHEET, *(it.english for it in players_verbs(sitter.moment.state))):
        raise JournalError("web.refused.not_yours")
    return form_of(sitter, name, answers, is_final=is_final)


def terms_of(events: Sequence[Event]) -> str:
    """What must not have changed since a page showed it: the price, and which entry is taken back."""
    undone = [it.entry for it in events[:1] if isinstance(it, Correction)]
    price = [f"{who.id}{change:+}{unit}" for (who, unit), change in price_of(events).items()]
    return " ".join(undone + price)


def in_the_open(sitter: Sitter, lines: Sequence[str]) -> list[str]:
    """What a player is shown of a whisper is decided without secrets, or it could tell of one."""
    prefix = f"{SECRET.in_language(sitter.language)} " if sitter.player else ""
    return [line.removeprefix(prefix) for line in lines]


def tap(
    journal: Journal, seat: Seat, sent: Tap, waiting: Waiting, language: str, *, has_a_nod: bool = False
) -> Receipt | None:
    """Records it in the Contrato's language, or else in this one. None is for a tap that makes no entry."""
    state = journal.read("players").state
    player, language = state.players.get(seat.player), state.contract.get("language", language)
    is_a_whisper = False

    def fill(rehearsal: Rehearsal) -> Sequence[str]:
        nonlocal is_a_whisper
        sitter = sitter_at(seat, rehearsal, language)
        waiting.follow(rehearsal.moment("players").state)
        if sitter.player and sent.form == Undo.verb.english:
            return _taking_back(sitter, sitter.player, sent)
        form = open_form(sitter, sent.form, sent.answers, waiting, is_final=True)
        if form.lack:
            raise JournalError(form.lack)
        if not sitter.player:
            return form.lines
        now = None if has_a_nod else journal.clock()
        lines = _players_lines(sitter, sitter.player, form, sent, waiting, now)
        is_a_whisper = list(lines) != in_the_open(sitter, lines)
        return lines

    def is_as_shown(step: Step) -> None:
        """Another of the Mesa's devices may have got in first."""
        latest = sent.answers.get("latest")
        undoes_another = latest and terms_of(step.events).split()[:1] != [latest]
        if not player and (undoes_another or (sent.terms and sent.terms != terms_of(step.events))):
            raise JournalError("web.refused.gone")

    try:
        return journal.record_form(fill, author=(player or MESA).name, retry=sent.retry, check=is_as_shown)
    except LineError as error:
        if player and sent.form == Undo.verb.english:
            raise JournalError("web.refused.depended_on") from None
        if is_a_whisper and not isinstance(error, Malformed):
            raise JournalError("web.refused.gone") from None  # The reason comes from the Mesa's state.
        raise


def _players_lines(
    sitter: Sitter, player: Handle, form: Form, sent: Tap, waiting: Waiting, now: dt.datetime | None
) -> Sequence[str]:
    """None if the tap has to wait. `now` is None once the Mesa has nodded."""
    entry = form.answers.get("creation", "")
    if form.name == PLEDGE and not form.lines:
        shares = waiting.pledges.get(entry, {}) | {player.id: int(form.answers["amount"])}
        waiting.pledges[entry] = {key: amount for key, amount in shares.items() if amount}
        return ()
    steps = [it.step for it in sitter.rehearsal.receipts(in_the_open(sitter, form.lines))]
    before, events = steps[0].before, [event for step in steps for event in step.events]
    if form.name != SHEET:
        check(player, before, events, waiting.pledges.get(entry, {}) if form.name == PLEDGE else {})
        if now and sent.terms not in (None, terms_of(events)):
            raise JournalError("web.refused.gone")
    if now and (form.name == SHEET or needs_a_nod(before, events)):
        waiting.ask(sent.retry.key, Request(player.id, form.name, dict(form.answers), sent.retry.seen))
        return ()
    if now and game_of(before).taps.shuts_out(before, events):
        about = next(it.creation for it in events if isinstance(it, ContestStep))
        last = next(sitter.moment.steps_after(sitter.moment.places_recalling(about)[-1] - 1))
        if dt.timedelta() < (left := last.time + TIME_TO_CONTEST - now) <= TIME_TO_CONTEST:
            raise TooSoon(left.seconds + 1)
    return form.lines


def nod(journal: Journal, key: str, waiting: Waiting, language: str) -> Receipt | None:
    """Records a player's request, as theirs."""
    if (request := waiting.requests.get(key)) is None or request.is_declined:
        raise JournalError("web.refused.gone")
    sent = Tap(request.form, request.answers, Retry(key, request.seen))
    receipt = tap(journal, Seat("player", request.player), sent, waiting, language, has_a_nod=True)
    del waiting.requests[key]
    return receipt


def decline(seat: Seat, key: str, waiting: Waiting) -> None:
    """The Mesa's no stays until its player has seen it. Players may also think better of their own."""
    with suppress(KeyError):
        if seat.role == "mesa":
            waiting.requests[key] = replace(waiting.requests[key], is_declined=True)
        elif waiting.requests[key].player == seat.player:
            del waiting.requests[key]


def to_take_back(rehearsal: Rehearsal, player: Handle) -> Step | None:
    """A player's latest entry, in the scene in which it was made, unless the program rolled for it."""
    now = rehearsal.moment("mesa")
    step = now.last_done(now.state.players[player.id].name, among=STORY_ENTRIES)
    if step is None or step.is_correction or step.corrected_by:
        return None
    is_recent = (step.after.scene, step.after.session) == (now.state.scene, now.state.session)
    return step if is_recent and not PROGRAMS_DICE.search(rehearsal.canonical(step.number)) else None


def _taking_back(sitter: Sitter, player: Handle, sent: Tap) -> list[str]:
    step = to_take_back(sitter.rehearsal, player)
    if step is None or sent.answers.get("entry", "") != ("" if is_secret(step.number) else step.number):
        raise JournalError("web.refused.gone")
    return [f"{Undo.verb.in_language(sitter.language)} {step.number}"]
