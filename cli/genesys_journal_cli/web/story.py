"""What the pages of one view and language share. It is drawn once, and again only where it changed."""

from collections.abc import Iterator
from operator import attrgetter

from markupsafe import Markup

from genesys_journal import Handle, Moment, State, Voice
from genesys_journal.core import Frozen
from genesys_journal.games import game_of, on_stage
from genesys_journal.guidance.forms import STORY_ENTRIES
from genesys_journal_cli.html.fragments import Fragments
from genesys_journal_projections.board import board_of
from genesys_journal_projections.common import Reading
from genesys_journal_projections.replay import Exchange, ReplayPages, exchanges_of
from genesys_journal_projections.sheets import sheet_of, sheets_unlike


class DrawnEntry(Frozen):
    number: str
    answers: str | None
    """The attack that it answers."""
    markup: Markup


class DrawnExchange(Frozen):
    place: int
    entries: list[DrawnEntry]
    owners: list[Handle]
    markup: Markup


class SharedMarkup:
    def __init__(self, language: str, *, takes_taps: bool) -> None:
        self._language, self._takes_taps = language, takes_taps
        self._moment: Moment | None = None
        self._story: list[DrawnExchange] = []
        self._vitals: dict[str, list[Reading]] = {}
        self.sheets: dict[str, Markup] = {}

    def follow(self, moment: Moment) -> None:
        if (moment := moment.as_recorded()) == self._moment:
            return
        before, self._moment = self._moment, None  # If reading fails half way, the next try starts afresh.
        state = moment.state
        self.fragments = Fragments(Voice(self._language, state), is_live=True, takes_taps=self._takes_taps)
        draw = self.fragments.draw
        if not (before and _is_worded_alike(before.state, state)):
            before, self._story, self.sheets = None, [], {}
        self._draw_story(before, moment)
        self.story = dict(self._threaded())
        named = [owner for told in self._story for owner in told.owners]
        cast, stale = on_stage(state, named), set(sheets_unlike(before.state, state) if before else ())
        self._vitals = {key: rows for key, rows in self._vitals.items() if before and key not in stale}
        self.board = board_of(state, cast, named, self._vitals)
        self.sheets = {
            owner.id: (owner.id not in stale and self.sheets.get(owner.id))
            or draw("sheet", sheet_of(state, owner))
            for owner in sorted(cast, key=lambda it: it.handle in self.board.out and not it.keeper)
        }
        self.drawn_board, self.still_open = draw("board", self.board), draw("pieces.still_open", state)
        self._moment = moment

    def _draw_story(self, before: Moment | None, moment: Moment) -> None:
        oldest = max(1, moment.length - STORY_ENTRIES)
        seen = before.length if before and before.length >= oldest else 0
        unchanged = seen and min(seen, moment.uncorrected_since(seen))
        story = [told for told in self._story if told.place <= unchanged]
        if story:  # The last exchange that starts before the change may have grown or shrunk by it.
            exchanges = exchanges_of(moment.steps_after(story.pop().place - 1), as_recorded=True)
        else:
            exchanges = ReplayPages(moment, as_recorded=True).around(oldest)
        story += map(self._drawn, exchanges)
        self._story = [told for told in story if told.place + len(told.entries) > oldest]

    def _drawn(self, exchange: Exchange) -> DrawnExchange:
        draw, entries = self.fragments.draw, []
        for told, step in zip(exchange.entries, exchange.steps, strict=True):
            ended = _attacks(step.before) - _attacks(step.after)
            answers = ended.pop() if len(ended) == 1 and exchange.kind == "action" else None
            entries.append(DrawnEntry(told.number, answers, draw("exchange.told", told)))
        owners = [owner for entry in exchange.entries for owner in entry.owners]
        return DrawnExchange(exchange.steps[0].place, entries, owners, draw("exchange", exchange))

    def _threaded(self) -> Iterator[tuple[tuple[str, ...], Markup]]:
        """Each exchange by its entries. An answer, and what follows from it, takes its attack along."""
        homes: dict[str, list[DrawnEntry]] = {}
        threads: list[tuple[DrawnExchange, list[DrawnEntry]]] = []
        for told in self._story:
            home: list[DrawnEntry] = []
            threads.append((told, home))
            for entry in told.entries:
                home = homes.get(entry.answers or "", home)
                home.append(entry)
                homes[entry.number] = home
        order = list(homes)
        threads = [(told, entries) for told, entries in threads if entries]
        for told, entries in sorted(threads, key=lambda it: order.index(it[1][-1].number)):
            is_as_it_was = entries == told.entries
            markup = told.markup if is_as_it_was else self.fragments.draw("exchange.thread", entries)
            yield tuple(entry.number for entry in entries), markup


def _attacks(state: State) -> set[str]:
    return {attack.entry for attack in game_of(state).taps.fight(state).attacks}


def _is_worded_alike(before: State, now: State) -> bool:
    """Whether what was drawn before would still be worded the same."""
    wording = attrgetter("renamed", "contract", "players", "speakers")
    return wording(before) == wording(now)
