"""The buttons that each seat has: at hand, waiting for an answer, on an entry, and on a sheet."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from textwrap import shorten

from genesys_journal.core import MESA, Event, JournalError, Keyword, Message, SoftRefusal, State
from genesys_journal.core.names import is_secret
from genesys_journal.games import PLEDGE, SHEET, Offer, game_of
from genesys_journal.games.common import End, Note, Question, Say, StartScene, StartSession, Transfer, cast
from genesys_journal.games.common.chat import ImportEnded
from genesys_journal.games.common.disputes import Settle
from genesys_journal.games.common.ledger import Charge, Grant, TransferBetween
from genesys_journal.games.common.players import AddPlayers
from genesys_journal.games.common.story import Star
from genesys_journal.journal.recording.grammar import WHOLE, After, Amend, Reveal, Undo
from genesys_journal.notation.tokens import RULING, quote, reference
from .forms import ENTRIES_SEARCHED, Answers, Sitter, form_of, label_of, price_in_words, price_of
from .forms.filling import key_of
from .forms.template import holes_in, template_of
from .seats import players_verbs
from .taps import terms_of, to_take_back
from .waiting import Waiting

_NOT_TO_REVEAL = ("refusal.not_revealable", "refusal.already_public", "refusal.not_in_story")


class Button(Offer):
    """An offer as a page shows it."""

    form: str
    terms: str | None = None
    """Set if one tap records it."""
    price: Sequence[Message] = ()


def button_for(state: State, offer: Offer) -> Button:
    name = offer.form if isinstance(offer.form, str) else offer.form.english
    label = offer.label or label_of(state, f"verb-{name}") or offer.form
    return replace(Button(**vars(offer)), form=name, label=label)


def title_of_form(state: State, name: str) -> object:
    verb = next((it for it in players_verbs(state) if it.english == name), name)
    return button_for(state, Offer(verb)).label


def at_hand(sitter: Sitter) -> Iterator[Button]:
    state = sitter.moment.state
    verbs = [*game_of(state).taps.usual]
    if sitter.player:
        verbs = [verb for verb in (*verbs, Say.verb) if verb in players_verbs(state)]
    else:
        verbs += [Note.verb, StartScene.verb, End.verb if state.session else StartSession.verb]
    yield from (button_for(state, Offer(verb)) for verb in verbs)


def undo_button(sitter: Sitter) -> Button | None:
    """It names the entry, so a second tap cannot take back a second one."""
    if sitter.player:
        if not (step := to_take_back(sitter.rehearsal, sitter.player)):
            return None
        entry = "" if is_secret(step.number) else step.number
        label = Message("web.take_back" if entry else "web.take_back_whisper", entry=entry)
        return Button(Undo.verb.english, {"entry": entry}, label, entry=entry or None, terms="")
    if step := sitter.moment.last_done(MESA.name, among=ENTRIES_SEARCHED):
        tool = next((it.tool for it in step.events if isinstance(it, ImportEnded)), None)
        line = Message("web.import.whole", tool=tool) if tool else shorten(step.line, 60, placeholder=" …")
        label = Message("web.undo", entry=step.number, line=line)
        return Button(Undo.verb.english, {"latest": step.number}, label, terms="")
    return None


def awaited(sitter: Sitter, waiting: Waiting) -> Iterator[Button]:
    """The answers that the game allows now. Each price is the change that it would make to a balance."""
    moment, state = sitter.moment, sitter.moment.state

    def recent() -> Iterator[Event]:
        places = range(moment.length, 0, -1)[:ENTRIES_SEARCHED]
        return (event for place in places for event in moment.events_at(place))

    asked = [request for request in waiting.requests.values() if not request.is_declined]
    disputed = dict.fromkeys(dispute.entry for dispute in state.disputes)
    settling = (Offer(Settle.verb, {"dispute": entry}, entry=entry) for entry in disputed)
    for offer in (*_first_steps(state), *settling, *game_of(state).taps.offers(state, recent)):
        if sitter.player and sitter.player not in offer.players:
            continue
        is_asked = any(it.form == SHEET and it.player == p.id for it in asked for p in offer.players)
        if offer.form == SHEET and (is_asked or not (sitter.player or offer.urgent)):
            continue
        if offer.pooled:
            offer = _pledge(sitter, offer, waiting)
        button = button_for(state, offer)
        yield _priced(sitter, button) if offer.at_once else button


def _first_steps(state: State) -> Iterator[Offer]:
    if not (state.players or state.sessions):
        yield Offer(AddPlayers.verb, lead=Message("web.next.players"), urgent=True)
    for player in (it for it in state.players.values() if not state.owners.kept_by(it.id)):
        label, lead = Message("web.next.sheet_of", player=player.handle), Message("web.next.sheets")
        answers = {"player": quote(player.name)}
        yield Offer(SHEET, answers, label, [player.handle], lead=lead, urgent=not state.sessions)
    if not state.session:
        lead = Message("web.next.session", number=state.sessions + 1)
        yield Offer(StartSession.verb, lead=lead, urgent=True)
    elif not state.scene:
        yield Offer(StartScene.verb, lead=Message("web.next.scene"), urgent=True)


def _pledge(sitter: Sitter, offer: Offer, waiting: Waiting) -> Offer:
    """The Mesa has no need to pool: she records who pays what."""
    state, shares = sitter.moment.state, waiting.pledges.get(offer.entry or "", {})
    promised = [Message("web.pledged", player=state.players[it].handle, amount=shares[it]) for it in shares]
    lead = Message("web.with_pledges", lead=offer.lead, pledges=promised)
    offer = replace(offer, lead=lead, urgent=bool(shares))
    if sitter.player:
        return replace(offer, form=PLEDGE)
    rows = {key_of("player", (row,)): quote(state.name_of(it)) for row, it in enumerate(offer.players, 1)}
    return replace(offer, answers={**offer.answers, **rows})


def _priced(sitter: Sitter, button: Button) -> Button:
    """If it lacks an answer or is refused, it opens its form, which says why."""
    with suppress(JournalError):
        for line in form_of(sitter, button.form, button.answers, is_final=True).lines[:1]:
            try:
                events = sitter.rehearsal.events(line)
                button = replace(button, terms=terms_of(events) if events else None)
            except SoftRefusal:
                events = sitter.rehearsal.events(f"{RULING.english} {line}")
            return replace(button, price=price_in_words(price_of(events), sitter.player))
    return button


def on_entry(sitter: Sitter, entry: str, waiting: Waiting) -> Iterator[Button]:
    step, state = next(sitter.moment.steps_from(entry)), sitter.moment.state
    yield from (button for button in awaited(sitter, waiting) if button.entry == step.number)
    is_the_mesa, stands = not sitter.player, not (step.is_struck or step.is_correction)
    for verb, field, is_offered in (
        (Reveal, "revealed", is_the_mesa and is_secret(step.number) and _is_revealable(sitter, step.number)),
        (Undo, "entry", is_the_mesa and not step.is_struck),
        (Amend, "entry", is_the_mesa and stands),
        (Star, "entry", is_the_mesa and stands),
        (After, "entry", is_the_mesa),
    ):
        if is_offered:
            yield button_for(state, Offer(verb.verb, {field: step.number}))
    if spend := next((event for event in step.events if isinstance(event, Transfer)), None):
        key = state.player_behind(spend.payee if spend.payer == MESA else spend.payer)
        player = quote(state.players[key].name) if key in state.players else ""
        yield button_for(state, Offer(Question.verb, {"spend": step.number, "player": player}))


def _is_revealable(sitter: Sitter, entry: str) -> bool:
    try:
        sitter.rehearsal.events(f"{Reveal.verb.english} {entry}")
    except JournalError as error:
        return error.message.key not in _NOT_TO_REVEAL
    return True


def on_sheet(sitter: Sitter, tapped: str) -> tuple[list[Button], Answers]:
    """For `OWNER`, `OWNER/PART` or `$HOLDER`, by id: its forms, and the answers that they all start with."""
    state = sitter.moment.state
    key, _, part_id = tapped.removeprefix("$").partition("/")
    if not (thing := state.owners.get(key) or state.players.get(key)):
        raise JournalError("web.refused.gone")
    name = quote(thing.name)
    verbs: list[Keyword] = [Grant.verb, Charge.verb, TransferBetween.verb, Question.verb]
    answers = {"holder": name, "player": name}
    if not tapped.startswith("$") and (owner := state.owners.get(key)):
        things = (it for things in state.parts(owner) for it in things if it.id == part_id)
        part = next((state.part(owner, it) for it in things), None)
        own, given = game_of(state).taps.from_sheet(state, owner, part)
        is_hidden = is_secret(part.id) if part else is_secret(key) or bool(cast.secret_parts(state, owner))
        of_an_owner = [] if part else [Say.verb, cast.Give.verb, cast.Describe.verb, cast.Call.verb]
        revealing = [Reveal.verb] if is_hidden else []
        verbs = [*own, *revealing, *of_an_owner, cast.Rename.verb, cast.Remove.verb]
        secret = reference(part) if part else f"{name} {WHOLE.english}"
        answers = {"who": name, "part": quote(part.name) if part else "", "revealed": secret, **given}
    if sitter.player:
        verbs = [verb for verb in verbs if verb in players_verbs(state)]
        if sitter.player not in (thing.handle, state.controller(thing.handle)):
            verbs, answers = _at_another(state, verbs, {"victim": name, "payee": name} | answers)
    return [button_for(state, Offer(verb)) for verb in verbs], answers


def _at_another(state: State, verbs: list[Keyword], answers: Answers) -> tuple[list[Keyword], dict[str, str]]:
    """What is somebody else's can only be the object of a player's verb."""
    holes = {verb: holes_in(template_of(game_of(state), verb.english)) for verb in verbs}
    objects = {key: it for key, it in answers.items() if key in ("victim", "payee", "shifted", "source")}
    return [it for it in verbs if any(h.name in objects and "!" not in h.marks for h in holes[it])], objects
