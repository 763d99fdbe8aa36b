"""What each seat's page shows. All but the Mesa's is drawn from the players' view alone."""

from collections.abc import Iterable
from functools import lru_cache
from operator import attrgetter
from typing import Self

import segno
from markupsafe import Markup

from genesys_journal import Handle, Journal, Moment, State, StoreError, View, Voice
from genesys_journal.core import Frozen
from genesys_journal.games import Offer, Pledges, game_of, on_stage
from genesys_journal.guidance.taps import STORY_ENTRIES, Seat, offers
from genesys_journal_cli.html.fragments import Fragments
from genesys_journal_projections.replay import Exchange, ReplayPages, exchange_of, grouped, places_changed
from genesys_journal_projections.sheets import sheet_of, sheets_unlike
from genesys_journal_projections.telling import balances
from .links import Links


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


class _DrawnExchange(Frozen):
    place: int
    entries: list[str]
    owners: list[Handle]
    markup: Markup


class _SharedMarkup:
    """What the pages of one view and language share. It is drawn once, and again only where it changed."""

    def __init__(self, language: str) -> None:
        self._language = language
        self._moment: Moment | None = None
        self.story: list[_DrawnExchange] = []
        self.sheets: dict[str, Markup] = {}

    def follow(self, moment: Moment) -> None:
        if moment is self._moment:
            return
        before, self._moment = self._moment, None  # If reading fails half way, the next try starts afresh.
        state, game = moment.state, game_of(moment.state)
        self.fragments = Fragments(Voice(self._language, state))
        draw = self.fragments.draw
        if not (before and _is_worded_alike(before.state, state)):
            before, self.story, self.sheets = None, [], {}
        self._draw_story(before, moment)
        stale = set(sheets_unlike(before.state, state) if before else ())
        kept = {owner: markup for owner, markup in self.sheets.items() if owner not in stale}
        self.sheets = {
            owner.id: kept.get(owner.id) or draw("sheet", sheet_of(state, owner))
            for owner in on_stage(state, (owner for told in self.story for owner in told.owners))
        }
        self.still_open = draw("pieces.still_open", state, game.turn_order(state), game.awaiting(state))
        if not before or before.state.sessions != state.sessions:
            self.sessions = draw("pieces.sessions", state.sessions)
        self._moment = moment

    def _draw_story(self, before: Moment | None, moment: Moment) -> None:
        oldest = max(1, moment.length - STORY_ENTRIES)
        changed = min(places_changed(before, moment)) if before and before.length >= oldest else 0
        story = [told for told in self.story if told.place < changed]
        if story:  # The last exchange that starts before the change may have grown or shrunk by it.
            groups = grouped(moment.steps_after(story.pop().place - 1), True)
            exchanges: Iterable[Exchange] = (exchange_of(*group, True) for group in groups)
        else:
            exchanges = ReplayPages(moment, as_recorded=True).around(oldest)
        for exchange in exchanges:
            entries = [entry.number for entry in exchange.entries]
            owners = [owner for entry in exchange.entries for owner in entry.owners]
            markup = self.fragments.draw("exchange", exchange)
            story.append(_DrawnExchange(moment.place_of(entries[0]), entries, owners, markup))
        self.story = [told for told in story if told.place + len(told.entries) > oldest]


class Table:
    """The journal's present, the links and the pledges. It is used from one thread."""

    def __init__(self, journal: Journal, links: Links, origin: str, *, shared: bool) -> None:
        self.journal, self.links, self.origin, self.shared = journal, links, origin, shared
        self.pledges: Pledges = {}
        self.moments: dict[View, Moment] = {}
        self.tokens: dict[Seat, str] = {}
        self.is_replaced = False
        self._cache: dict[tuple[View, str], _SharedMarkup] = {}
        self.refresh()

    def link(self, token: str) -> str:
        return f"{self.origin}/t/{token}/"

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
                self.pledges = game_of(players.state).taps.pledges_standing(players.state, self.pledges)
            self.moments["mesa"], self.is_replaced = mesa, False
        was, self.tokens = self.tokens, self.links.follow(self.moments["players"])
        return is_new or was != self.tokens

    def content(self, seat: Seat, language: str) -> PageContent:
        moment = self.moments[seat.view]
        shared = self._cache.setdefault((seat.view, language), _SharedMarkup(language))
        shared.follow(moment)
        state, draw = moment.state, shared.fragments.draw
        taps = list(offers(seat, self.moments["players"].state, moment, self.pledges))
        at_hand = [offer for offer in taps if offer.entry is None]
        waiting, beside = _by_entry(taps, urgent=True), _by_entry(taps, urgent=False)
        in_story = {entry for told in shared.story for entry in told.entries}
        earlier = [offer for entry, taps in beside.items() if entry not in in_story for offer in taps]
        story = {"earlier": draw("taps.earlier", earlier)} if earlier else {}
        for told in shared.story:
            taps = [offer for entry in told.entries for offer in beside.get(entry, ())]
            buttons = draw("taps.beside", taps) if taps else ""
            story[told.entries[0]] = told.markup + buttons
        order = sorted(shared.sheets, key=lambda owner: not _is_for(seat, state, owner))
        lists = {
            "where": {"now": draw("pieces.where", seat, state)},
            "balances": {"all": draw("pieces.purses", balances(state), state, seat.player)},
            "open": {"all": shared.still_open},
            "story": story,
            "sheets": {owner: shared.sheets[owner] for owner in order},
            "sessions": {"all": shared.sessions},
            "waiting": {entry: draw("taps.waiting", taps) for entry, taps in waiting.items()},
            "bar": {offer.id.partition(":")[0]: draw("taps.button", offer) for offer in at_hand},
        }
        if seat.role == "mesa":
            lists["links"] = {}
            for other, token in self.tokens.items():
                code = _qr_code(self.link(token)) if self.shared and other != seat else None
                lists["links"][other.id] = draw("pieces.link", other, state, self.link(token), code)
        return PageContent(moment.entries, lists)


def _is_worded_alike(before: State, now: State) -> bool:
    """Whether what was drawn before would still be worded the same."""
    wording = attrgetter("renamed", "contract", "players", "speakers")
    return wording(before) == wording(now)


def _is_for(seat: Seat, state: State, owner: str) -> bool:
    controller = state.controller(state.owners[owner].handle)
    return controller is not None and controller.id == seat.player


def _by_entry(taps: list[Offer], *, urgent: bool) -> dict[str, list[Offer]]:
    found: dict[str, list[Offer]] = {}
    for offer in taps:
        if offer.entry and offer.urgent == urgent:
            found.setdefault(offer.entry, []).append(offer)
    return found


@lru_cache(maxsize=256)
def _qr_code(link: str) -> Markup:
    return Markup(segno.make(link).svg_inline(omitsize=True, light="#fff"))
