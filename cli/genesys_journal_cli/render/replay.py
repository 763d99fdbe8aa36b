"""The replay, printed from start to end."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby

from genesys_journal import Voice
from genesys_journal.model.events import Json
from genesys_journal.model.state import Session
from genesys_journal.notation.dates import InWords
from genesys_journal_cli.lines import Line, Styled
from genesys_journal_cli.render.telling import (
    GUTTER,
    balance_lines,
    balances_json,
    change_lines,
    entry_json,
    entry_lines,
    entry_marks,
    gutter,
    mistake_lines,
)
from genesys_journal_projections.changes import balances
from genesys_journal_projections.replay import Exchange, Kind


def replay_lines(exchanges: Iterable[Exchange], voice: Voice) -> Iterator[Line]:
    previous = None
    for exchange in exchanges:
        if previous and stand_apart(previous, exchange.kind):
            yield Line()
        yield from exchange_lines(exchange, voice)
        previous = exchange.kind


def stand_apart(previous: Kind, kind: Kind) -> bool:
    """Whether a blank line goes between two exchanges."""
    follows_heading = previous in ("session", "scene") and kind not in ("session", "scene")
    return not follows_heading and not {previous, kind} <= {"plain", "sheets"}


def exchange_lines(exchange: Exchange, voice: Voice, *, with_balances: bool = True) -> Iterator[Line]:
    first = exchange.entries[0]
    if exchange.kind in ("session", "scene"):
        is_session = exchange.kind == "session"
        title = session_title(exchange.session, voice) if is_session else exchange.scene or ""
        marks = entry_marks(first.number, first.corrected_by, voice)
        rule = "══" if is_session else "──"
        yield from mistake_lines(first, voice)
        yield Line(Styled(f"{rule} {title}", "title"), *marks, lead=gutter(first.number))
    elif exchange.kind == "sheets" and (len(exchange.entries) > 1 or exchange.entered):
        yield from _folded(exchange, voice)
    else:
        for entry in exchange.entries:
            yield from entry_lines(entry, voice, roomy=True)
    moved = any(entry.balances for entry in exchange.entries)
    is_long = exchange.kind == "action" and len(exchange.entries) > 1
    if with_balances and (exchange.kind == "end" or (is_long and moved)):
        yield from balance_lines(balances(exchange.after), voice)


def session_title(session: Session | None, voice: Voice) -> str:
    if session is None:
        return voice.say("replay.preparation")
    date = session.date and InWords(session.date)
    return voice.say("replay.session", number=session.number, title=session.title, date=date)


def exchange_json(exchange: Exchange, voice: Voice) -> Json:
    return {
        "kind": exchange.kind,
        "session": exchange.session.number if exchange.session else None,
        "scene": exchange.scene,
        "entries": [entry_json(entry, voice) for entry in exchange.entries],
        **balances_json(balances(exchange.after), exchange.after.game.currencies, voice),
    }


def _folded(exchange: Exchange, voice: Voice) -> Iterator[Line]:
    """A run of declarations is one line. Only what it changes on a sheet that was already there follows."""
    first, last = exchange.entries[0].number, exchange.entries[-1].number
    entered = [voice.text(event.owner) for event in exchange.entered]
    others, parts = exchange.written_on, []
    if len(entered) == 1:
        parts.append(voice.text(exchange.entered[0].sentence()))
    elif entered:
        parts.append(voice.say("replay.enter", names=_abridged(entered, voice)))
    if others:
        parts.append(voice.say("replay.sheet" if len(others) == 1 else "replay.sheets", names=others))
    span = "" if first == last else " " + voice.say("replay.entries", first=first, last=last)
    yield Line(". ".join(parts), Styled(span, "dim"), *entry_marks(first, None, voice), lead=gutter(first))
    for entry in exchange.entries:
        yield from change_lines((c for c in entry.changes if c.owner in others), voice)
        for remark in (fact.sentence for fact in entry.facts if fact.tone == "remark"):
            yield Line(Styled(voice.text(remark), "dim"), lead=GUTTER + "  ")


def _abridged(names: Sequence[str], voice: Voice) -> list[str]:
    """Goblin1, Goblin2 and Goblin3 are "Goblin1 to Goblin3"."""

    def run_of(numbered: tuple[int, str]) -> object:
        place, name = numbered
        found = re.fullmatch(r"(.*?)([0-9]{1,6})", name)
        return (found[1], int(found[2]) - place) if found else place

    short = []
    for _, group in groupby(enumerate(names), key=run_of):
        run = [name for _, name in group]
        short += [voice.say("replay.range", first=run[0], last=run[-1])] if len(run) > 2 else run
    return short
