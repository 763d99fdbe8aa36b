"""What a page reads on request: the three jobs, the look-ups, the Mesa's drawer and her copies."""

import datetime as dt
import re
from collections import deque
from collections.abc import Callable
from functools import lru_cache
from pathlib import Path
from tempfile import TemporaryDirectory
from urllib.parse import quote

from starlette.responses import RedirectResponse, Response

import genesys_journal as library
from genesys_journal import JournalError, Moment, Voice
from genesys_journal.core.limits import NAME_CHARACTERS
from genesys_journal.games.common import owners_named
from genesys_journal.guidance.buttons import on_entry
from genesys_journal.guidance.taps import sitter_at
from genesys_journal_cli.html.fragments import Fragments
from genesys_journal_cli.html.page import live_replay, page, printed_sheets, recap_of_session
from genesys_journal_projections.about import about as about_a_name
from genesys_journal_projections.about import about_lines
from genesys_journal_projections.common.view import has_report, report_on
from genesys_journal_projections.ledger import books_of, case_of
from genesys_journal_projections.ledger.case_file import case_lines
from genesys_journal_projections.ledger.cases import spends_with
from genesys_journal_projections.preparation import preparation_of
from genesys_journal_projections.recap import previously_of
from genesys_journal_projections.recap.markdown import for_a_chat
from genesys_journal_projections.search import search as hits_of
from genesys_journal_projections.sheets import sheet_of
from genesys_journal_projections.stats import stats_of
from genesys_journal_projections.telling import balances, tell
from genesys_journal_projections.threads import threads_lines, threads_of
from genesys_journal_projections.whatif import what_if, what_if_lines
from .requests import SeatRequest
from .table import Table

HITS_SHOWN = 100

View = Callable[[Table, SeatRequest], Response | str]
"""Text is markup."""

_books_of = lru_cache(maxsize=4)(books_of)  # Every open page asks again after each entry.


def audit(table: Table, visit: SeatRequest) -> str:
    session = visit.session(visit.moment.state.sessions)
    books = _books_of(visit.moment, session, language=visit.language)
    return _of_a_session(visit, session, visit.draw("audit", books, visit.seat))


def recap(table: Table, visit: SeatRequest) -> str:
    """As on the command line, it is for reading aloud. A player's opens on the last session that is over."""
    state = visit.moment.state
    session = visit.session(state.sessions - bool(visit.seat.player and state.session and state.sessions > 1))
    markup = _recap(table.moments["players"], visit.language, session, visit.seat.role == "mesa")
    return _of_a_session(visit, session, markup)


def previously(table: Table, visit: SeatRequest) -> str:
    return visit.draw("lookups.previously", previously_of(table.moments["players"], visit.language))


def stats(table: Table, visit: SeatRequest) -> str:
    session = visit.session(0)
    return _of_a_session(visit, session, visit.draw("lookups.stats", stats_of(visit.moment, session)))


def experience(table: Table, visit: SeatRequest) -> str:
    has_one = has_report(visit.moment.state.game_name, "experience")
    lines = report_on("experience", visit.moment, "", visit.voice)[1] if has_one else ()
    return visit.draw("lookups.lines", lines)


def search(table: Table, visit: SeatRequest) -> str:
    words = [quoted or word for quoted, word in re.findall(r'["“]([^"”]+)["”]|(\S+)', visit.query("words"))]
    hits = deque(hits_of(visit.moment, words, visit.voice), HITS_SHOWN)
    spends = spends_with(visit.moment, " ".join(words), visit.language)[::-1]
    return visit.draw("lookups.spends", spends[:5]) + visit.draw("lookups.hits", list(reversed(hits)), words)


def about(table: Table, visit: SeatRequest) -> str:
    name = visit.query("name")[:NAME_CHARACTERS]
    found = about_a_name(visit.moment, name, visit.language, whole=bool(visit.query("all")))
    has_a_sheet = found.who.id in visit.moment.state.owners
    return visit.draw("lookups.about", found, list(about_lines(found, visit.voice)), has_a_sheet)


def threads(table: Table, visit: SeatRequest) -> str:
    found = threads_of(visit.moment, visit.language, whole=True)
    return visit.draw("lookups.lines", threads_lines(found, visit.voice))


def printed(table: Table, visit: SeatRequest) -> str:
    """A public sheet is printed to be handed round, so it has no secrets."""
    name, state = visit.query("name"), table.moments["players"].state
    state = state if name in state.owners else visit.moment.state
    if not (owner := state.owners.get(name)):
        raise JournalError("web.refused.gone")
    return printed_sheets([sheet_of(state, owner)], Voice(visit.language, state))


def case(table: Table, visit: SeatRequest) -> str:
    found = case_of(visit.moment, visit.query("entry"), language=visit.language)
    step, buttons = found.subject, []
    if visit.seat.role != "tv":
        sitter = sitter_at(visit.seat, table.journal.rehearsal(), visit.language)
        buttons = list(on_entry(sitter, step.number, table.waiting))
    told = tell(step, as_recorded=not step.late)
    return visit.draw("lookups.case", told, buttons, list(case_lines(found, visit.voice)), found.without)


def whatif(table: Table, visit: SeatRequest) -> str:
    found = what_if(visit.moment, visit.query("line"), visit.language)
    return visit.draw("lookups.what_if", list(what_if_lines(found, visit.voice)))


def replay(table: Table, visit: SeatRequest) -> Response | str:
    moment, language = visit.moment, visit.language
    if entry := visit.query("entry"):
        step = next(moment.steps_from(entry))
        sessions = sum(start <= step.place for start in moment.session_places())
        asked = f"&session={max(sessions, 1)}" if moment.state.sessions else ""
        # What was undone is not in the corrected story, so the nearest entry before it stands for it.
        earlier = (next(moment.steps_after(place - 1)) for place in range(step.place, 0, -1))
        shown = next((it for it in earlier if not (it.is_struck or it.is_correction)), step)
        return RedirectResponse(f"replay?lang={language}{asked}#e{shown.number}")
    return live_replay(moment, language, visit.session(moment.state.sessions))


def sheets(table: Table, visit: SeatRequest) -> str:
    """Now, or just after an entry."""
    entry, name = visit.query("at"), visit.query("name")[:NAME_CHARACTERS]
    state = next(visit.moment.steps_from(entry)).after if entry else visit.moment.state
    fragments = Fragments(Voice(visit.language, state), takes_taps=not entry and visit.seat.role != "tv")
    return "".join(fragments.draw("sheet", sheet_of(state, it)) for it in owners_named(state, name))


def preparation(table: Table, visit: SeatRequest) -> str:
    return visit.draw("preparation", preparation_of(visit.moment))


def ending(table: Table, visit: SeatRequest) -> str:
    moment = table.moments["players"]
    short = recap_of_session(moment, visit.language, moment.state.sessions or None, short=True)
    shown = balances(moment.state), table.journal.seal(), short, for_a_chat(short)
    return Fragments(Voice(visit.language, moment.state)).draw("pieces.ending", moment.state, *shown)


def backup(table: Table, visit: SeatRequest) -> Response:
    with TemporaryDirectory() as folder:
        library.backup(table.journal, copy := Path(folder, "backup.db"))
        return _download(visit, copy.read_bytes(), "db")


def export(table: Table, visit: SeatRequest) -> Response:
    return _download(visit, page(table.moments["players"], visit.language).encode(), "html")


def _download(visit: SeatRequest, content: bytes, suffix: str) -> Response:
    title = "-".join(re.findall(r"\w+", visit.moment.state.title)[:8]) or "campaign"
    name = quote(f"{title[:60]}-{dt.date.today()}.{suffix}")
    headers = {"content-disposition": f"attachment; filename*=UTF-8''{name}"}
    return Response(content, headers=headers, media_type="application/octet-stream")


def _of_a_session(visit: SeatRequest, session: int | None, markup: str) -> str:
    return f"{visit.draw('pieces.sessions', visit.moment.state.sessions, session)}{markup}"


@lru_cache(maxsize=4)
def _recap(moment: Moment, language: str, session: int | None, may_reword: bool) -> str:
    full, short = (recap_of_session(moment, language, session, short=it) for it in (False, True))
    fragments = Fragments(Voice(language, moment.state), is_live=True)
    return fragments.draw("pieces.recaps", full, short, for_a_chat(short), may_reword)


_THE_THREE_JOBS = (replay, audit, case, whatif, recap, previously)
_LOOK_UPS = (sheets, printed, about, threads, search, stats, experience)
FOR_EVERYONE = (*_THE_THREE_JOBS, *_LOOK_UPS)
FOR_THE_MESA = (preparation, ending, backup, export)
