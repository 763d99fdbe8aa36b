"""A whole campaign, or one session of it, as one page that needs nothing else."""

import base64
import hashlib
import json
from collections.abc import Iterator
from dataclasses import field
from itertools import pairwise
from math import ceil
from pathlib import Path

from markupsafe import Markup

from genesys_journal import Handle, Moment, Session, State, Voice
from genesys_journal.core import Frozen
from genesys_journal_projections.ledger import books_of
from genesys_journal_projections.recap import recap_of
from genesys_journal_projections.replay import replay_of
from genesys_journal_projections.sheets import is_same_sheet, sheet_of, sheets_of
from genesys_journal_projections.surroundings import SurroundingsLog
from .fragments import Fragments

_MOST_LABELS = 10
_MOST_LEVELS = 4


class Plot(Frozen):
    player: Handle
    amounts: list[int]
    line: str
    area: str


class Chart(Frozen):
    """Places and paths are in hundredths of a plot's width and height."""

    currency: str
    levels: list[tuple[int, float]]
    sessions: list[tuple[int, float]]
    plots: list[Plot]


def charts(log: SurroundingsLog) -> Iterator[Chart]:
    for currency in dict.fromkeys(currency for _, currency in log.balances):
        series: dict[Handle, list[tuple[int, int]]] = {}
        for (holder, kind), points in log.balances.items():
            held = [(max(place, 0), amount) for place, amount in points if amount is not None]
            if held and kind == currency:
                series[holder] = held
        if series:
            yield _chart(currency, series, log)


def _chart(currency: str, series: dict[Handle, list[tuple[int, int]]], log: SurroundingsLog) -> Chart:
    amounts = [amount for points in series.values() for _, amount in points]
    low, high = min(0, *amounts), max(1, *amounts)

    def x(place: int) -> float:
        return round(100 * place / len(log.entries), 3)

    def y(amount: int) -> float:
        return round(100 * (high - amount) / (high - low), 2)

    plots = []
    for player, points in series.items():
        steps = "".join(f"H{x(place)}V{y(amount)}" for _, (place, amount) in pairwise(points))
        line = f"M{x(points[0][0])} {y(points[0][1])}{steps}H100"
        plots.append(Plot(player, [n for _, n in points], line, f"{line}V{y(0)}H{x(points[0][0])}Z"))
    gap = ceil((high - low) / _MOST_LEVELS)
    levels = [(amount, y(amount)) for amount in range(-(-low // gap) * gap, high + 1, gap)]
    starts = [(number, x(place)) for number, place in log.session_starts.items()]
    return Chart(currency, levels, starts[:: ceil(len(starts) / _MOST_LABELS) or 1], plots)


STATES_KEPT = 40


class _SessionMarkup(Frozen):
    """A session of the replay, or what was recorded between two."""

    session: Session | None
    first: str
    scenes: list[tuple[str, str]] = field(default_factory=list)
    exchanges: list[bytes] = field(default_factory=list)
    """In UTF-8: as text, one arrow in it would double its size."""


def page(moment: Moment, language: str, session: int | None = None, *, as_recorded: bool = False) -> str:
    return "".join(pieces_of_page(moment, language, session, as_recorded=as_recorded))


def pieces_of_page(moment: Moment, language: str, session: int | None, *, as_recorded: bool) -> Iterator[str]:
    voice = Voice(language, moment.state)
    fragments, log = Fragments(voice), SurroundingsLog()
    sheets, last_state = _SheetVersions(fragments), None
    chapters: list[_SessionMarkup] = []
    for exchange in replay_of(moment, session, as_recorded=as_recorded):
        first = exchange.entries[0].number
        if not chapters or chapters[-1].session != exchange.session:
            chapters.append(_SessionMarkup(exchange.session, first))
        if exchange.kind == "scene":
            chapters[-1].scenes.append((first, exchange.scene or ""))
        for place, step in enumerate(exchange.steps, len(log.entries)):
            log.add(step)
            for owner in log.involved[place]:
                # A sheet also changes unmentioned, as when a scene ends. That is no change of this step's.
                sheets.note(owner, place - 1, step.before)
                sheets.note(owner, place, step.after)
        chapters[-1].exchanges.append(fragments.draw("exchange", exchange).encode())
        last_state = exchange.after
    fragments.linked.update(log.entries)
    style = _static("style.css", "replay.css")
    script = _static("beside.js", "replay.js", "controls.js")
    return fragments.render(
        "page.html",
        title=moment.state.title or voice.say("sheet.status.untitled"),
        moment=moment,
        session=session,
        as_recorded=as_recorded,
        chapters=chapters,
        recap=recap(fragments, moment, session),
        audit=fragments.draw("audit", books_of(moment, session)),
        chart=fragments.draw("chart", list(charts(log))),
        sheets=[fragments.draw("sheet", sheet) for sheet in sheets_of(last_state)] if last_state else [],
        last_entry=log.entries[-1] if log.entries else None,
        frames=_script_data(log, sheets, voice),
        style=style,
        script=script,
        policy=f"default-src 'none'; style-src {_hash(style)}; script-src {_hash(script)}; "
        "img-src data:; base-uri 'none'; form-action 'none'",
    )


def recap(fragments: Fragments, moment: Moment, session: int | None) -> Markup:
    sessions = range(session, session + 1) if session else None
    return fragments.draw("recap", recap_of(moment, fragments.voice.language, sessions=sessions))


class _SheetVersions:
    """Every version of every sheet, as edits to its lines of markup, so that the page stays small."""

    def __init__(self, fragments: Fragments) -> None:
        self.lines: dict[str, int] = {}
        self.edits: dict[str, list[tuple[int, int, int, list[int]]]] = {}
        """At a place, a sheet keeps so many lines at its start and at its end, and has these between."""
        self._fragments = fragments
        self._latest: dict[str, list[int]] = {}
        self._drawn_from: dict[str, State] = {}
        """For the few whose sheets were noted last."""

    def note(self, owner: str, place: int, state: State) -> None:
        seen_in = self._drawn_from.pop(owner, None)
        self._drawn_from[owner] = state
        if len(self._drawn_from) > STATES_KEPT:
            del self._drawn_from[next(iter(self._drawn_from))]
        if seen_in and is_same_sheet(seen_in, state, owner):
            return
        sheet = sheet_of(state, state.owners[owner]) if owner in state.owners else None
        lines = str(self._fragments.draw("sheet", sheet)).split("\n") if sheet else []
        old = self._latest.get(owner, [])
        new = self._latest[owner] = [self.lines.setdefault(line, len(self.lines)) for line in lines]
        if new != old:
            start = _in_common(old, new)
            end = _in_common(old[start:][::-1], new[start:][::-1])
            self.edits.setdefault(owner, []).append((place, start, end, new[start : len(new) - end]))


def _in_common(old: list[int], new: list[int]) -> int:
    pairs = enumerate(zip(old, new, strict=False))
    return next((index for index, (was, now) in pairs if was != now), min(len(old), len(new)))


def _script_data(log: SurroundingsLog, sheets: _SheetVersions, voice: Voice) -> Markup:
    balances = [
        {"player": voice.text(player), "currency": voice.unit(currency), "points": points}
        for (player, currency), points in log.balances.items()
    ]
    data = {"balances": balances, "involved": log.involved, "lines": [*sheets.lines], "edits": sheets.edits}
    text = json.dumps(data, ensure_ascii=False, separators=(",", ":"))
    # Only `</` and `<!` can end a script element or change how it is read.
    return Markup(text.replace("</", "<\\/").replace("<!", "\\u003c!"))


def _static(*names: str) -> Markup:
    folder = Path(__file__).parent / "static"
    return Markup("".join((folder / name).read_text(encoding="utf-8") for name in names))


def _hash(source: str) -> str:
    return f"'sha256-{base64.b64encode(hashlib.sha256(source.encode()).digest()).decode()}'"
