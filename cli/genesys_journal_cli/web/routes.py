"""The table's addresses. All but the stylesheet and the scripts lie under a link's token."""

import mimetypes
from collections.abc import Awaitable, Callable
from functools import lru_cache, partial

from sse_starlette import EventSourceResponse, ServerSentEvent
from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import HTMLResponse, JSONResponse, PlainTextResponse, Response
from starlette.routing import BaseRoute, Mount, Route
from starlette.staticfiles import StaticFiles

from genesys_journal import JournalError, LineError, Moment, Receipt, Step, StoreError, Voice
from genesys_journal.core import is_secret, language_named
from genesys_journal.core.limits import NAME_CHARACTERS
from genesys_journal.games.common import owners_named
from genesys_journal.guidance.completion import complete, line_to_amend
from genesys_journal.guidance.taps import Seat, offer_named, tap
from genesys_journal_cli.html.fragments import Fragments
from genesys_journal_cli.html.page import page, recap_of_session
from genesys_journal_projections.ledger import books_of
from genesys_journal_projections.sheets import sheet_of
from genesys_journal_projections.telling import sentences
from .live import Live, explain
from .requests import RateLimit, RetryKey, SeatRequest

PAGES_FOR_A_LINK = 30
PING_SECONDS = 10
_EVERYONE, _ACTORS, _MESA = ("mesa", "player", "tv"), ("mesa", "player"), ("mesa",)
# The exported page narrows this to its own script and style, by their hashes.
_REPLAY_POLICY = (
    "default-src 'none'; script-src 'unsafe-inline'; style-src 'unsafe-inline'; img-src data:; "
    "base-uri 'none'; form-action 'none'; frame-ancestors 'none'"
)

Handler = Callable[[SeatRequest], Awaitable[Response]]

mimetypes.add_type("text/javascript", ".js")  # Windows' registry may call it text, which no browser runs.


class Routes:
    def __init__(self, live: Live, asked_language: str | None, usual_language: str) -> None:
        self._live, self._table = live, live.table
        self._asked, self._usual = asked_language, usual_language
        self._entries = RateLimit(burst=30, per_second=3)
        self._last_recorded: dict[Seat, object] = {}

    def all(self) -> list[BaseRoute]:
        table: list[tuple[str, str, Handler, tuple[str, ...]]] = [
            ("GET", "", self._page, _EVERYONE),
            ("GET", "stream", self._stream, _EVERYONE),
            *(("GET", part, partial(self._past, part), _EVERYONE) for part in ("audit", "recap", "replay")),
            ("GET", "sheets", self._sheets, _EVERYONE),
            ("GET", "form", self._form, _ACTORS),
            ("POST", "tap", self._tap, _ACTORS),
            ("POST", "line", self._line, _MESA),
            ("POST", "complete", self._complete, _MESA),
            ("POST", "revoke", self._revoke, _MESA),
        ]
        files = StaticFiles(packages=[(f"genesys_journal_cli.{it}", "static") for it in ("web", "html")])
        return [
            *(
                Route(f"/t/{{token}}/{path}", self._seated(handler, roles), methods=[method])
                for method, path, handler, roles in table
            ),
            Route("/t/{token}", self._seated(self._with_slash, _EVERYONE)),
            Mount("/static", files),
            Route("/{anything:path}", self.stranger),
        ]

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
        asked = request.headers.get("accept-language", "").partition(",")[0]
        voice = Voice(language_named(asked) or self._usual)
        return HTMLResponse(Fragments(voice).draw("table.stranger"), 404)

    async def _with_slash(self, visit: SeatRequest) -> Response:
        return Response(status_code=308, headers={"location": f"/t/{visit.token}/"})

    async def _page(self, visit: SeatRequest) -> Response:
        return HTMLResponse(Fragments(visit.voice).draw("table.page", visit.seat, self._table.shared))

    async def _stream(self, visit: SeatRequest) -> Response:
        if self._live.pages[visit.seat] >= PAGES_FOR_A_LINK:
            raise HTTPException(429, "web.refused.rate")
        return EventSourceResponse(
            self._live.stream(visit.seat, visit.token, visit.language),
            ping=PING_SECONDS,
            ping_message_factory=lambda: ServerSentEvent("{}", event="ping"),
            send_timeout=3 * PING_SECONDS,
        )

    async def _past(self, part: str, visit: SeatRequest) -> Response:
        # As on the command line, a recap is for reading aloud.
        moment = self._table.moments["players"] if part == "recap" else visit.moment
        markup = await self._live.read(partial(_past_markup, part, moment, visit.language, visit.session()))
        headers = {"content-security-policy": _REPLAY_POLICY} if part == "replay" else {}
        return HTMLResponse(markup, headers=headers)

    async def _sheets(self, visit: SeatRequest) -> Response:
        def found() -> str:
            name = visit.request.query_params.get("name", "")[:NAME_CHARACTERS]
            state, draw = visit.moment.state, Fragments(visit.voice).draw
            return "".join(draw("sheet", sheet_of(state, owner)) for owner in owners_named(state, name))

        return HTMLResponse(await self._live.run(found))

    async def _form(self, visit: SeatRequest) -> Response:
        def form() -> str:
            name, state = visit.request.query_params.get("offer", ""), self._table.moments["players"].state
            offer = offer_named(name, visit.seat, state, visit.moment, self._table.pledges)
            return Fragments(visit.voice).draw("taps.form", offer)

        return HTMLResponse(await self._live.run(form))

    async def _tap(self, visit: SeatRequest) -> Response:
        sent = await visit.body(offer=str, answers=dict[str, str], key=RetryKey, seen=int)
        table, retry = self._table, visit.retry(sent.key, sent.seen)
        tapped = visit.seat, sent.offer, sent.answers
        record = partial(tap, table.journal, *tapped, retry, table.pledges, self._usual)
        return await self._record(visit, sent, record, if_nothing="web.answer.pledged")

    async def _line(self, visit: SeatRequest) -> Response:
        sent = await visit.body(line=str, key=RetryKey, seen=int)
        record = partial(self._table.journal.record, sent.line, retry=visit.retry(sent.key, sent.seen))
        return await self._record(visit, sent, record, if_nothing="cli.do.holds")

    async def _record(
        self, visit: SeatRequest, sent: object, record: Callable[[], Receipt | None], *, if_nothing: str
    ) -> Response:
        if not self._entries.take(seat := visit.seat):
            raise HTTPException(429, "web.refused.rate")
        receipt = await self._live.run(record)
        if receipt and not receipt.is_repeat:
            self._last_recorded[seat] = sent
        await self._live.refresh(surely=True)  # A pledge changes the pages and not the journal.
        if receipt is None:
            return JSONResponse({"said": visit.voice.say(if_nothing)})
        voice = Voice(visit.language, receipt.step.after)
        if not receipt.is_repeat:
            return JSONResponse(_answer(receipt, seat, voice))
        # Only the page knows whether the very same request was its own retry, or a person's second try.
        repeat = _went_in_before(receipt.step, seat, voice)
        answer = _answer(receipt, seat, voice) if sent == self._last_recorded.get(seat) else repeat
        return JSONResponse(answer | {"repeat": repeat})

    async def _complete(self, visit: SeatRequest) -> Response:
        text = (await visit.body(text=str)).text
        found = await self._live.run(
            lambda: [*line_to_amend(text, visit.moment), *complete(text, visit.moment.state, visit.language)]
        )
        # Whole texts and no offsets, since a browser counts characters in another way.
        offers = [
            {"text": text[: c.start] + c.replacement, "display": c.display, "note": c.note} for c in found
        ]
        return JSONResponse(offers)

    async def _revoke(self, visit: SeatRequest) -> Response:
        named, table = (await visit.body(seat=str)).seat, self._table
        seat = next((seat for seat in table.tokens if seat.id == named), None)
        if seat is None:
            raise JournalError("web.refused.gone")
        token = await self._live.run(lambda: table.links.revoke(seat, table.moments["players"]))
        await self._live.refresh()
        moved = f"/t/{token}/" if seat == visit.seat else None
        return JSONResponse({"said": visit.voice.say("web.answer.revoked"), "moved": moved})


def _answer(receipt: Receipt, seat: Seat, voice: Voice) -> dict[str, object]:
    """The page's story shows what happened, so this only confirms it."""
    if seat.role != "mesa":
        key = "web.answer.for_the_mesa" if is_secret(receipt.step.number) else "web.answer.recorded"
        return {"said": voice.say(key)}
    notices = [voice.text(notice) for notice in receipt.notices]
    if receipt.seal:
        notices += [f"{voice.say('cli.do.seal')} {receipt.seal}", voice.say("cli.do.keep_the_seal")]
    return {"said": voice.say("web.answer.entry", entry=receipt.step.number), "notices": notices}


def _went_in_before(step: Step, seat: Seat, voice: Voice) -> dict[str, object]:
    may_see = seat.role == "mesa" or not is_secret(step.number)
    told = [f"{step.number} · {voice.text(said)}" for said in sentences(step.events) if may_see]
    then = "web.answer.undone_since" if may_see and step.is_struck else "web.answer.nothing_more"
    return {"said": voice.say("web.answer.repeat"), "notices": [*told, voice.say(then)]}


def _refusal(error: JournalError, visit: SeatRequest) -> dict[str, object]:
    if not (isinstance(error, LineError) and visit.seat.role == "mesa"):
        return {"said": visit.voice.text(error.message)}
    voice = Voice(visit.language, error.state)
    return {
        "said": voice.text(error.message),
        "notices": [voice.text(note) for note in (*error.notes(listing=False), error.mesa_hint) if note],
        "choices": [choice._asdict() for choice in error.choices],
        "line": error.line,
        "fault": error.span or (len(error.line), len(error.line)),
    }


@lru_cache(maxsize=8)
def _past_markup(part: str, moment: Moment, language: str, session: int | None) -> str:
    fragments = Fragments(Voice(language, moment.state))
    if part == "audit":
        return fragments.draw("audit", books_of(moment, session, language=language))
    if part == "recap":
        return fragments.draw("recap", recap_of_session(moment, language, session))
    return page(moment, language, session)
