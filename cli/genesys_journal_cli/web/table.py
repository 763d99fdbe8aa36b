"""The table as each seat sees it. All but the Mesa's picture is made from the players' view alone."""

from __future__ import annotations

from dataclasses import dataclass
from functools import lru_cache

import segno
from markupsafe import Markup

from genesys_journal import Journal, Moment, State, StoreError, View
from genesys_journal.games import game_of
from genesys_journal.games.offers import Offer, Pledges
from genesys_journal_projections.changes import balances

from .acting import offers
from .links import Links, Seat
from .page_cache import PageCache

Lists = dict[str, dict[str, str]]
"""By the id of a place on the page: the markup of its items, in order."""


@dataclass(frozen=True)
class PageContent:
    entries: int
    lists: Lists

    def since(self, shown: PageContent | None) -> dict[str, object] | None:
        """What turns a page that shows one picture into this one. None if they are the same."""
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
    """It is used from one thread."""

    def __init__(self, journal: Journal, links: Links, origin: str, *, shared: bool) -> None:
        self.journal, self.links, self.origin, self.shared = journal, links, origin, shared
        self.pledges: Pledges = {}
        self.moments: dict[View, Moment] = {}
        self.tokens: dict[Seat, str] = {}
        self.is_replaced = False
        self._cache: dict[tuple[View, str], PageCache] = {}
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

    def picture(self, seat: Seat, language: str) -> PageContent:
        moment = self.moments[seat.view]
        cache = self._cache.setdefault((seat.view, language), PageCache(language))
        cache.follow(moment)
        state, draw = moment.state, cache.pieces
        at_hand, beside, waiting = _placed(
            list(offers(seat, self.moments["players"].state, moment, self.pledges))
        )
        in_story = {entry for told in cache.story for entry in told.entries}
        earlier = [offer for entry, taps in beside.items() if entry not in in_story for offer in taps]
        story = {"earlier": draw("taps", "earlier", earlier)} if earlier else {}
        for told in cache.story:
            taps = [offer for entry in told.entries for offer in beside.get(entry, ())]
            story[told.entries[0]] = told.markup + (draw("taps", "beside", taps) if taps else "")
        order = sorted(cache.sheets, key=lambda owner: not _is_for(seat, state, owner))
        lists = {
            "where": {"now": draw("pieces", "where", seat, state)},
            "balances": {"all": draw("pieces", "purses", balances(state), state, seat.player)},
            "open": {"all": cache.still_open},
            "story": story,
            "sheets": {owner: cache.sheets[owner] for owner in order},
            "sessions": {"all": cache.sessions},
            "waiting": {entry: draw("taps", "waiting", taps) for entry, taps in waiting.items()},
            "bar": {offer.id.partition(":")[0]: draw("taps", "button", offer) for offer in at_hand},
        }
        if seat.role == "mesa":
            lists["links"] = {
                other.id: draw("pieces", "link", other, state, self.link(token), self._code(other, token))
                for other, token in self.tokens.items()
            }
        return PageContent(moment.entries, lists)

    def _code(self, seat: Seat, token: str) -> Markup | None:
        return _qr_code(self.link(token)) if self.shared and seat.role != "mesa" else None


def _is_for(seat: Seat, state: State, owner: str) -> bool:
    controller = state.controller(state.owners[owner].handle)
    return controller is not None and controller.id == seat.player


def _placed(found: list[Offer]) -> tuple[list[Offer], dict[str, list[Offer]], dict[str, list[Offer]]]:
    """Those that are always at hand, those beside an entry of the story, and those that stay in sight."""
    beside: dict[str, list[Offer]] = {}
    waiting: dict[str, list[Offer]] = {}
    for offer in found:
        if offer.entry:
            place = waiting if offer.urgent else beside
            place.setdefault(offer.entry, []).append(offer)
    return [offer for offer in found if offer.entry is None], beside, waiting


@lru_cache(maxsize=256)
def _qr_code(link: str) -> Markup:
    return Markup(segno.make(link).svg_inline(omitsize=True, light="#fff"))
