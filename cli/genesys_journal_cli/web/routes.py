"""The table's addresses. All but the stylesheet and the scripts lie under a link's token."""

import mimetypes
from collections.abc import Awaitable, Callable
from functools import partial

from sse_starlette import EventSourceResponse, ServerSentEvent
from starlette.applications import Starlette
from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import HTMLResponse, JSONResponse, PlainTextResponse, RedirectResponse, Response
from starlette.routing import Mount, Route
from starlette.staticfiles import StaticFiles
from starlette.types import ASGIApp

from genesys_journal import JournalError, LineError, StoreError, Voice
from genesys_journal.core import Message, language_named
from genesys_journal.guidance.forms import InPlainWords
from genesys_journal.guidance.seats import Seat
from genesys_journal_cli.html.fragments import Fragments
from . import past
from .hosting import Hosting
from .importing import import_
from .live import Live, explain
from .recording import Recording
from .requests import Guard, SeatRequest

PAGES_FOR_A_LINK = 30
PING_SECONDS = 5
_EVERYONE, _ACTORS, _MESA = ("mesa", "player", "tv"), ("mesa", "player"), ("mesa",)

Handler = Callable[[SeatRequest], Awaitable[Response]]

mimetypes.add_type("text/javascript", ".js")  # Windows' registry may call it text, which no browser runs.


class Routes:
    def __init__(self, live: Live, hosting: Hosting, asked_language: str | None, usual_language: str) -> None:
        self._live, self._table, self._hosting = live, live.table, hosting
        self._asked, self._usual = asked_language, usual_language

    def app(self) -> ASGIApp:
        recording, hosting = Recording(self._live, self._usual), self._hosting
        table: list[tuple[str, str, Handler, tuple[str, ...]]] = [
            ("GET", "", hosting.page, _EVERYONE),
            ("GET", "stream", self._stream, _EVERYONE),
            *(("GET", it.__name__, partial(self._read, it), _EVERYONE) for it in past.FOR_EVERYONE),
            *(("GET", it.__name__, partial(self._read, it), _MESA) for it in past.FOR_THE_MESA),
            ("POST", "import", partial(import_, self._live), _MESA),
            ("GET", "menu", recording.menu, _ACTORS),
            *(("POST", it.__name__, it, _ACTORS) for it in (recording.form, recording.tap, recording.nod)),
            *(("POST", it.__name__, it, _MESA) for it in (recording.line, recording.complete)),
            *(("POST", it.__name__, it, _MESA) for it in (hosting.start, hosting.share, hosting.revoke)),
        ]
        files = StaticFiles(packages=[(f"genesys_journal_cli.{it}", "static") for it in ("web", "html")])
        routes = [
            *(
                Route(f"/t/{{token}}/{path}", self._seated(handler, roles), methods=[method])
                for method, path, handler, roles in table
            ),
            Route("/t/{token}", self._seated(self._with_slash, _EVERYONE)),
            Mount("/static", files),
            Route("/{anything:path}", self.stranger),
        ]
        app = Starlette(routes=routes, exception_handlers={404: self.stranger})
        return Guard(app, self._table.door.answers_to, self._usual)

    def _seated(self, handler: Handler, roles: tuple[str, ...]) -> Callable[[Request], Awaitable[Response]]:
        async def endpoint(request: Request) -> Response:
            token = request.path_params["token"]
            try:
                seat = await self._seat_of(token)
            except JournalError:
                return PlainTextResponse(Voice(self._usual).say("web.refused.store"), 503)
            if seat is None:
                return await self.stranger(request)
            moment = self._table.moments[seat.view]
            language = language_named(request.query_params.get("lang", "")) or self._asked
            language = language or (None if moment.length else _browsers_language(request))
            language = language or moment.state.contract.get("language", self._usual)
            visit = SeatRequest(request, seat, token, language, moment)
            try:
                if seat.role not in roles:
                    raise HTTPException(403, "web.refused.not_yours")
                return await handler(visit)
            except HTTPException as refusal:
                return JSONResponse({"said": visit.voice.say(refusal.detail)}, refusal.status_code)
            except StoreError as error:
                return JSONResponse({"said": explain(error, seat, language)}, 503)
            except JournalError as error:
                return JSONResponse(_refusal(error, visit), 422)

        return endpoint

    async def _seat_of(self, token: str) -> Seat | None:
        """Asked again once the table has caught up, since a correction may have taken the seat away."""
        if self._table.links.seat_of(token):
            await self._live.refresh()
        return self._table.links.seat_of(token)

    async def stranger(self, request: Request, error: Exception | None = None) -> Response:
        """In the browser's language, since even the campaign's is not for a stranger."""
        voice = Voice(_browsers_language(request) or self._usual)
        return HTMLResponse(Fragments(voice).draw("table.stranger"), 404)

    async def _with_slash(self, visit: SeatRequest) -> Response:
        return RedirectResponse(f"/t/{visit.token}/", 308)

    async def _stream(self, visit: SeatRequest) -> Response:
        if self._table.pages[visit.seat] >= PAGES_FOR_A_LINK:
            raise HTTPException(429, "web.refused.rate")
        return EventSourceResponse(
            self._live.stream(visit.seat, visit.token, visit.language),
            ping=PING_SECONDS,
            ping_message_factory=lambda: ServerSentEvent("{}", event="ping"),
            send_timeout=3 * PING_SECONDS,
        )

    async def _read(self, view: past.View, visit: SeatRequest) -> Response:
        answer = await self._live.read(partial(view, self._table, visit))
        return HTMLResponse(answer) if isinstance(answer, str) else answer


def _browsers_language(request: Request) -> str | None:
    return language_named(request.headers.get("accept-language", "").partition(",")[0])


def _refusal(error: JournalError, visit: SeatRequest) -> dict[str, object]:
    if not (isinstance(error, LineError) and visit.request.url.path.endswith("/line")):
        message = InPlainWords(error.message) if isinstance(error, LineError) else error.message
        return {"said": visit.voice.text(message)}
    voice = Voice(visit.language, error.state)
    if error.message.key == "notation.unknown_verb" and not error.hint:  # Such as `status`.
        error.hint = Message("web.command.only_records")
    return {
        "said": voice.text(error.message),
        "notices": [voice.text(note) for note in (*error.notes(listing=False), error.mesa_hint) if note],
        "choices": [choice._asdict() for choice in error.choices],
        "line": error.line,
        "fault": error.span or (len(error.line), len(error.line)),
    }
