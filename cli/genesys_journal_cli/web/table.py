"""What each seat's page shows. All but the Mesa's is drawn from the players' view alone."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from functools import lru_cache
from typing import Self

import segno
from markupsafe import Markup

from genesys_journal import Journal, JournalError, Moment, State, StoreError, View
from genesys_journal.core import Frozen, is_secret
from genesys_journal.guidance import buttons
from genesys_journal.guidance.buttons import Button
from genesys_journal.guidance.forms import STORY_ENTRIES
from genesys_journal.guidance.seats import THE_MESA, Seat
from genesys_journal.guidance.taps import open_form, sitter_at
from genesys_journal.guidance.waiting import Waiting
from genesys_journal_projections.preview import preview_of
from genesys_journal_projections.telling import balances
from .links import Links
from .network import Door
from .story import SharedMarkup
from .waiting import KeptWaiting

Draw = Callable[..., Markup]


class PageContent(Frozen):
    entries: int
    lists: dict[str, dict[str, Markup]]
    """By the id of a place on the page: the markup of its items, in order."""

    def since(self, shown: Self | None) -> dict[str, object] | None:
        """The changes that bring a page up to this content. None if there are none."""
        changed = {}
        for name, items in self.lists.items():
            old = shown.lists[name] if shown else {}
            new = {key: markup for key, markup in items.items() if old.get(key) != markup}
            if shown is None or list(old) != list(items):
                changed[name] = {"order": list(items), "items": new}
            elif new:
                changed[name] = {"items": new}
        is_same = shown and not changed and shown.entries == self.entries
        return None if is_same else {"entries": self.entries, "lists": changed}


class Table:
    """The journal's present, the links and what waits. It is used from one thread."""

    def __init__(self, journal: Journal, links: Links, door: Door) -> None:
        self.links, self.door = links, door
        self.pages: Counter[Seat] = Counter()
        """How many each seat has open."""
        self.kept = KeptWaiting(links.path.with_name(links.path.name.replace("links", "waiting")))
        self.tokens: dict[Seat, str] = {}
        self.sit_at(journal)

    def sit_at(self, journal: Journal) -> None:
        self.journal, self.is_replaced = journal, False
        self.moments: dict[View, Moment] = {}
        self._cache: dict[tuple[str, str], SharedMarkup] = {}
        self.refresh()

    @property
    def waiting(self) -> Waiting:
        return self.kept.of(self.links.campaign)

    def refresh(self) -> bool:
        """Takes in what has been recorded or revoked, by anyone, and says whether there was any."""
        try:
            mesa = self.journal.read("mesa")
        except StoreError as error:
            if error.message.key == "store.replaced" and not self.is_replaced:
                # So that no request is answered from the old game.
                nothing = Journal.in_memory()
                self.moments = {view: nothing.read(view) for view in self.moments}
                self.is_replaced = True
            raise
        known = None if self.is_replaced else self.moments.get("mesa")
        if is_new := known is None or known.length != mesa.length:
            players = self.journal.read("players")
            if known is None or players.length != self.moments["players"].length:
                self.moments["players"] = players
            self.moments["mesa"], self.is_replaced = mesa, False
        was, self.tokens = self.tokens, self.links.follow(self.moments["players"])
        if is_new:
            self.waiting.follow(self.moments["players"].state)
            self._rehearsal = self.journal.rehearsal()
        return is_new or was != self.tokens

    def content(self, seat: Seat, language: str) -> PageContent:
        moment = self.moments[seat.view]
        fresh = SharedMarkup(language, takes_taps=seat.role != "tv")
        shared = self._cache.setdefault((seat.role, language), fresh)
        shared.follow(moment)
        state, draw = moment.state, shared.fragments.draw
        sitter = None if seat.role == "tv" else sitter_at(seat, self._rehearsal, language)
        awaited = list(buttons.awaited(sitter, self.waiting)) if sitter else []
        undo = buttons.undo_button(sitter) if sitter else None
        prompts: dict[str, list[Button]] = {}
        for button in (it for it in awaited if it.urgent):
            prompts.setdefault(button.entry or shared.fragments.voice.text(button.lead), []).append(button)
        bar = [*buttons.at_hand(sitter)] if sitter else []
        beside = [it for it in awaited if not it.urgent] + ([undo] if undo and seat.player else [])
        order = sorted(shared.sheets, key=lambda owner: not _is_for(seat, state, owner))
        lists = {
            "where": {"now": draw("pieces.where", seat, state)},
            "balances": {"all": draw("pieces.purses", balances(state), state, seat.player)},
            "board": {"all": shared.drawn_board},
            "open": {"all": shared.still_open},
            "story": _story(shared, beside) | dict(self._whispers(seat, draw)),
            "sheets": {owner: shared.sheets[owner] for owner in order},
            "waiting": {key: draw("taps.prompt", its) for key, its in prompts.items()},
            "requests": dict(self._requests(seat, language, draw)),
            "bar": {button.form: draw("taps.button", button, "", True) for button in bar},
        }
        if seat.role == "mesa":
            lists["undo"] = {"undo": draw("taps.button", undo, "", True)} if undo else {}
            lists["sharing"] = {"all": draw("pieces.sharing", self.door)}
            lists["links"] = dict(self._links(state, draw))
        return PageContent(moment.entries, lists)

    def _links(self, state: State, draw: Draw) -> Iterator[tuple[str, Markup]]:
        for seat, token in sorted(self.tokens.items(), key=lambda link: link[0] == THE_MESA):
            code = _qr_code(self.door.link(token)) if self.door.is_shared and seat != THE_MESA else None
            yield seat.id, draw("pieces.link", seat, state, self.door.link(token), code, self.pages[seat] > 0)

    def _whispers(self, seat: Seat, draw: Draw) -> Iterator[tuple[str, Markup]]:
        """A player's own secret lines, without their numbers, which would count the Mesa's."""
        mesa, player = self.moments["mesa"], self.moments["players"].state.players.get(seat.player)
        first = max(self.moments["players"].length - STORY_ENTRIES, 1)
        places = mesa.places_by(player.name, after=mesa.place_of(str(first))) if player else ()
        secret = (mesa.events_at(place) for place in places if is_secret(mesa.number_at(place)))
        if said := [events[0].sentence() for events in secret if events and events[0].keeps_secret()]:
            yield "whispers", draw("pieces.whispers", said)

    def _requests(self, seat: Seat, language: str, draw: Draw) -> Iterator[tuple[str, Markup]]:
        state = self.moments["players"].state
        for key, request in self.waiting.requests.items():
            if request.player == seat.player or (seat.role == "mesa" and not request.is_declined):
                asker = sitter_at(Seat("player", request.player), self._rehearsal, language)
                try:
                    form = open_form(asker, request.form, request.answers, self.waiting, is_final=True)
                    preview = None if form.lack else preview_of(asker, form)
                except JournalError:
                    preview = None
                who, what = state.players[request.player].name, buttons.title_of_form(state, request.form)
                yield key, draw("taps.request", key, request, who, what, preview, seat)


def _story(shared: SharedMarkup, beside: Sequence[Button]) -> dict[str, Markup]:
    draw, shown = shared.fragments.draw, {entry for entries in shared.story for entry in entries}
    earlier = [it for it in beside if it.entry and it.entry not in shown and it.lead]
    story = {"earlier": draw("taps.earlier", earlier)} if earlier else {}
    for entries, markup in shared.story.items():
        its = [it for it in beside if it.entry in entries]
        story[entries[0]] = markup + draw("taps.beside", its) if its else markup
    last = [it for it in beside if not it.entry]
    return story | ({"last": draw("taps.beside", last)} if last else {})


def _is_for(seat: Seat, state: State, owner: str) -> bool:
    controller = state.controller(state.owners[owner].handle)
    return controller is not None and controller.id == seat.player


@lru_cache(maxsize=256)
def _qr_code(link: str) -> Markup:
    return Markup(segno.make(link).svg_inline(omitsize=True, light="#fff"))
