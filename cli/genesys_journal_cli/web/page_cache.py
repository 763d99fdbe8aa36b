"""What the pages of one view and language share. It is drawn once for all, and only where it changed."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import islice

from genesys_journal import Handle, Moment, State, Voice
from genesys_journal.core import Owner
from genesys_journal.games import game_of
from genesys_journal.journal.timeline.corrections import EntryReplaced
from genesys_journal_cli.html.fragments import Fragments
from genesys_journal_projections.replay import Exchange, exchange_of, grouped
from genesys_journal_projections.replay_pages import ReplayPages
from genesys_journal_projections.sheets import sheet_of

from .markup import Macros

STORY_ENTRIES = 100
"""How far back the live story goes. The replay has the rest."""
SMALL_CAST = 40
OTHERS_ON_STAGE = 15


def on_stage(state: State, named: Iterable[Handle]) -> list[Owner]:
    """The players' characters, then whoever the story named last, or all of a small cast. Nothing held."""
    owners = state.owners
    if len(owners) <= SMALL_CAST:
        found = [owner for owner in owners.values() if owner.keeper not in owners]
        return sorted(found, key=lambda owner: (owner.keeper is None, not owner.is_character))
    latest = (owners[handle.id] for handle in reversed(list(named)) if handle.id in owners)
    holders = (owners.get(owner.keeper or "", owner) for owner in latest)
    others = islice(dict.fromkeys(owner for owner in holders if owner.keeper is None), OTHERS_ON_STAGE)
    # By name, so that the sheets stay where they are from one entry to the next.
    return [
        *(o for player in state.players for o in owners.kept_by(player)),
        *sorted(others, key=lambda o: o.name),
    ]


@dataclass(frozen=True)
class DrawnExchange:
    place: int
    entries: tuple[str, ...]
    owners: tuple[Handle, ...]
    markup: str


class PageCache:
    def __init__(self, language: str) -> None:
        self._language = language
        self._moment: Moment | None = None
        self.still_open = self.sessions = ""
        self.story: list[DrawnExchange] = []
        self.sheets: dict[str, str] = {}

    def follow(self, moment: Moment) -> None:
        before, self._moment = self._moment, None  # If reading fails half way, the next try starts afresh.
        if before is not moment:
            voice = Voice(self._language, moment.state)
            self.pieces, self._fragments = Macros(voice), Fragments(voice)
            if not (before and _speaks_alike(before.state, moment.state)):
                before, self.story, self.sheets = None, [], {}
            self._tell(before, moment)
            self._draw_sheets(before.state if before else None, moment.state)
            awaiting = game_of(moment.state).awaiting(moment.state)
            self.still_open = self.pieces("pieces", "still_open", moment.state, awaiting)
            if not before or before.state.sessions != moment.state.sessions:
                self.sessions = self.pieces("pieces", "sessions", moment.state.sessions)
        self._moment = moment

    def _tell(self, before: Moment | None, moment: Moment) -> None:
        oldest = max(1, moment.length - STORY_ENTRIES)
        changed = min(_places_changed(before, moment)) if before and before.length >= oldest else 0
        earlier = [told for told in self.story if told.place < changed]
        if earlier:
            story = [*earlier[:-1], *self._told_on_from(earlier[-1], changed, moment)]
        else:
            story = [self._told(it, moment) for it in ReplayPages(moment, as_recorded=True).around(oldest)]
        self.story = [told for told in story if told.place + len(told.entries) > oldest]

    def _told_on_from(self, last: DrawnExchange, changed: int, moment: Moment) -> Iterator[DrawnExchange]:
        """The last exchange that starts before a change may have grown or shrunk by it."""
        for kind, steps in grouped(moment.steps_after(last.place - 1), True):
            is_as_it_was = tuple(step.number for step in steps) == last.entries
            if is_as_it_was and last.place + len(steps) <= changed:
                yield last
            else:
                yield self._told(exchange_of(kind, steps, True), moment)

    def _told(self, exchange: Exchange, moment: Moment) -> DrawnExchange:
        entries = tuple(entry.number for entry in exchange.entries)
        markup = str(self._fragments.exchange(exchange))
        owners = tuple(dict.fromkeys(owner for entry in exchange.entries for owner in entry.owners))
        return DrawnExchange(moment.place_of(entries[0]), entries, owners, markup)

    def _draw_sheets(self, before: State | None, state: State) -> None:
        stale = set(_sheets_changed(before, state)) if before else set()
        drawn = {owner: markup for owner, markup in self.sheets.items() if owner not in stale}
        self.sheets = {
            owner.id: drawn.get(owner.id) or str(self._fragments.sheet(sheet_of(state, owner)))
            for owner in on_stage(state, (owner for told in self.story for owner in told.owners))
        }


def _speaks_alike(before: State, now: State) -> bool:
    """Whether what was drawn before would still be worded the same."""
    return all(
        getattr(before, names) == getattr(now, names)
        for names in ("renamed", "contract", "players", "speakers")
    )


def _places_changed(before: Moment, now: Moment) -> Iterator[int]:
    yield before.length + 1
    for step in now.steps_after(before.length):
        yield from (now.place_of(event.entry) for event in step.events if isinstance(event, EntryReplaced))
    yield from (places.start for places in {*before.withdrawn_places()} ^ {*now.withdrawn_places()})


def _sheets_changed(before: State, now: State) -> Iterable[str]:
    """With their holders', on which they are drawn."""
    for key in {*now.owners_unlike(before), *before.owners_unlike(now)}:
        yield key
        yield from (state.owners[key].keeper or "" for state in (before, now) if key in state.owners)
