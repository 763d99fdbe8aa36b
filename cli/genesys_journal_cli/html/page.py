"""A whole campaign, or one session of it, as one page that needs nothing else."""

import base64
import hashlib
import json
from collections.abc import Iterator
from itertools import islice
from pathlib import Path

from markupsafe import Markup

from genesys_journal import Moment, Voice
from genesys_journal.core import Owner, Player
from genesys_journal_projections.about import StoryInMemory, about_lines, about_one
from genesys_journal_projections.ledger import books_of
from genesys_journal_projections.recap import Recap, recap_of
from genesys_journal_projections.sheets import Sheet, sheets_of
from genesys_journal_projections.threads import threads_lines, threads_of
from .chart import charts
from .fragments import Fragments
from .replay import Replay, ReplayMarkup, drawn, joined


def _static(*names: str) -> Markup:
    folder = Path(__file__).parent / "static"
    return Markup("".join((folder / name).read_text(encoding="utf-8") for name in names))


def _hash(source: str) -> str:
    return f"'sha256-{base64.b64encode(hashlib.sha256(source.encode()).digest()).decode()}'"


_STYLE, _PRINTED_STYLE = _static("style.css", "replay.css"), _static("style.css", "print.css")
_SCRIPT = _static("beside.js", "replay.js", "controls.js")
_SERVED_SCRIPT = _SCRIPT + _static("served.js")
_STYLES = f"{_hash(_STYLE)} {_hash(_PRINTED_STYLE)}"
_NOTHING_ELSE = "default-src 'none'; img-src data:; base-uri 'none'; form-action 'none'"
_FILE_POLICY = f"{_NOTHING_ELSE}; style-src {_STYLES}; script-src {_hash(_SCRIPT)}"
_SERVED_SOURCES = f"style-src 'self' {_STYLES}; script-src 'self' {_hash(_SERVED_SCRIPT)}; connect-src 'self'"
SERVED_POLICY = f"{_NOTHING_ELSE}; {_SERVED_SOURCES}"


def page(moment: Moment, language: str, session: int | None = None, *, as_recorded: bool = False) -> str:
    return "".join(pieces_of_page(moment, language, session, as_recorded=as_recorded))


def live_replay(moment: Moment, language: str, session: int | None) -> str:
    """For the live table. A session's runs until the next starts, and the first's has the preparation."""
    fragments, places = Fragments(Voice(language, moment.state)), moment.places_in(session or 0)
    start = places.start - 1 if session and session > 1 else 0
    end = places.stop - 1 if places else moment.length
    steps = islice(moment.steps_after(start), end - start)
    replay = joined([drawn(moment, steps, fragments, as_recorded=False)])
    return "".join(_rendered(fragments, moment, replay, session=session, as_recorded=False, is_served=True))


def pieces_of_page(moment: Moment, language: str, session: int | None, *, as_recorded: bool) -> Iterator[str]:
    voice, shown = Voice(language, moment.state), moment.as_recorded(as_recorded)
    fragments = Fragments(voice)
    # In this order, each part can use the memory that the one before it took to work out.
    told = recap_of_session(moment, language, session)
    if session or as_recorded:
        steps = shown.steps(session)
        replay = joined([drawn(shown, steps, fragments, as_recorded=as_recorded, is_alone=True)])
    else:
        replay = joined(ReplayMarkup(moment, language).rows())
    entries = replay.log.entries
    fragments.linked.update(entries)
    recap = fragments.draw("recap", told)
    del told
    audit = fragments.draw("audit", books_of(moment, session, language=language))
    story = StoryInMemory(moment, language, session)
    everyone: list[Owner | Player] = [*story.owners(), *moment.state.players.values()]
    dossiers = (about_one(story, who) for who in everyone)
    names = [fragments.draw("lookups.named", it, list(about_lines(it, voice))) for it in dossiers]
    threads = fragments.draw("lookups.lines", threads_lines(threads_of(moment, language, whole=True), voice))
    del story, dossiers
    last = next(shown.steps_from(entries[-1])) if entries else None
    sheets = sheets_of((last.as_seen() if as_recorded else last).after) if last else []
    return _rendered(
        fragments,
        moment,
        replay,
        session=session,
        as_recorded=as_recorded,
        recap=recap,
        audit=audit,
        names=names,
        threads=threads,
        chart=fragments.draw("chart", charts(replay)),
        sheets=[fragments.draw("sheet", sheet) for sheet in sheets],
        last_entry=entries[-1] if entries else None,
    )


def _rendered(
    fragments: Fragments, moment: Moment, replay: Replay, *, is_served: bool = False, **parts: object
) -> Iterator[str]:
    return fragments.render(
        "page.html",
        title=moment.state.title or fragments.voice.say("sheet.status.untitled"),
        moment=moment,
        chapters=replay.chapters,
        frames=_script_data(replay, moment, fragments.voice),
        style=_STYLE,
        script=_SERVED_SCRIPT if is_served else _SCRIPT,
        is_served=is_served,
        policy=SERVED_POLICY if is_served else _FILE_POLICY,
        **parts,
    )


def printed_sheets(sheets: list[Sheet], voice: Voice) -> str:
    pieces = Fragments(voice).render("printed.html", sheets=sheets, style=_PRINTED_STYLE, policy=_FILE_POLICY)
    return "".join(pieces)


def recap_of_session(moment: Moment, language: str, session: int | None, *, short: bool = False) -> Recap:
    """With no session, that of the whole campaign."""
    return recap_of(moment, language, sessions=range(session, session + 1) if session else None, short=short)


def _script_data(replay: Replay, moment: Moment, voice: Voice) -> Iterator[Markup]:
    log = replay.log
    balances = [
        {"player": voice.text(player), "currency": voice.unit(currency), "points": points}
        for player, currency, points in log.balances
    ]
    data = {"balances": balances, "involved": log.involved, "lines": [*replay.lines], "edits": replay.edits}
    data |= {"names": replay.names, "typed": log.typed, "undone": moment.struck_entries()}
    pieces = json.JSONEncoder(ensure_ascii=False, separators=(",", ":")).iterencode(data)
    while text := "".join(islice(pieces, 10_000)):
        # Only `</` and `<!` can end a script element or change how it is read.
        yield Markup(text.replace("</", "<\\/").replace("<!", "\\u003c!"))
