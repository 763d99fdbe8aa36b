"""A whole campaign, or one session of it, as one page that needs nothing else."""

import base64
import hashlib
import json
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field

from markupsafe import Markup

from genesys_journal import Moment, Session, Voice
from genesys_journal_projections.ledger.posting import books_of
from genesys_journal_projections.recap import recap_of
from genesys_journal_projections.replay import Exchange, replay_of
from genesys_journal_projections.sheets import sheets_of

from .fragments import Fragments, static
from .frames import Frames, charts


@dataclass(frozen=True)
class Chapter:
    """A session, or what was recorded between two."""

    session: Session | None
    first: str
    scenes: list[tuple[str, str]] = field(default_factory=list)
    exchanges: list[bytes] = field(default_factory=list)
    """Markup, in UTF-8: as text, one arrow in it would double its size."""


def page(moment: Moment, language: str, session: int | None = None, *, as_recorded: bool = False) -> str:
    return "".join(pieces_of_page(moment, language, session, as_recorded=as_recorded))


def pieces_of_page(moment: Moment, language: str, session: int | None, *, as_recorded: bool) -> Iterator[str]:
    voice = Voice(language, moment.state)
    told: set[str] = set()
    fragments = Fragments(voice, told)
    frames = Frames(fragments.sheet)
    chapters = list(_chapters(replay_of(moment, session, as_recorded=as_recorded), fragments, frames))
    told.update(frames.entries)
    style = static("style.css") + static("replay.css")
    script = "".join(map(static, ("beside.js", "replay.js", "controls.js")))
    sessions = range(session, session + 1) if session else None
    return fragments.render(
        "page.html",
        title=moment.state.title or voice.say("sheet.status.untitled"),
        moment=moment,
        session=session,
        as_recorded=as_recorded,
        chapters=chapters,
        recap=fragments.recap(recap_of(moment, language, sessions=sessions)),
        audit=fragments.audit(books_of(moment, session)),
        chart=fragments.chart(list(charts(frames))),
        sheets=list(map(fragments.sheet, sheets_of(frames.last_state))) if frames.last_state else [],
        last_entry=frames.entries[-1] if frames.entries else None,
        frames=_as_script_data(frames.for_script(voice)),
        style=Markup(style),
        script=Markup(script),
        policy=f"default-src 'none'; style-src {_hash(style)}; script-src {_hash(script)}; "
        "img-src data:; base-uri 'none'; form-action 'none'",
    )


def _chapters(exchanges: Iterable[Exchange], fragments: Fragments, frames: Frames) -> Iterator[Chapter]:
    chapter = None
    for exchange in exchanges:
        first = exchange.entries[0].number
        if chapter is None or chapter.session != exchange.session:
            yield (chapter := Chapter(exchange.session, first))
        if exchange.kind == "scene":
            chapter.scenes.append((first, exchange.scene or ""))
        for step in exchange.steps:
            frames.add(step)
        chapter.exchanges.append(fragments.exchange(exchange).encode())


def _as_script_data(value: object) -> Markup:
    """Only `</` and `<!` can end a script element or change how it is read."""
    text = json.dumps(value, ensure_ascii=False, separators=(",", ":"))
    return Markup(text.replace("</", "<\\/").replace("<!", "\\u003c!"))


def _hash(source: str) -> str:
    return f"'sha256-{base64.b64encode(hashlib.sha256(source.encode()).digest()).decode()}'"
