"""What a page does in order to record: forms, taps, nods, and the Mesa's typed lines."""

from collections.abc import Callable
from functools import partial

from starlette.exceptions import HTTPException
from starlette.responses import HTMLResponse, JSONResponse, Response

from genesys_journal import JournalError, Receipt, Step, StoreError, Voice
from genesys_journal.core import is_secret, simple
from genesys_journal.games import game_of
from genesys_journal.guidance import buttons, taps
from genesys_journal.guidance.completion import complete, line_to_amend
from genesys_journal.guidance.menu import menu_of, remedies
from genesys_journal.guidance.reference import look_up
from genesys_journal.guidance.seats import Seat
from genesys_journal_projections.preview import consequences_of, preview_of
from genesys_journal_projections.telling import sentences
from .live import Live
from .requests import RateLimit, RetryKey, SeatRequest

Record = Callable[[], Receipt | None]


class Recording:
    def __init__(self, live: Live, usual_language: str) -> None:
        self._live, self._table, self._usual = live, live.table, usual_language
        self._entries = RateLimit(burst=30, per_second=3)
        self._last_recorded: dict[Seat, object] = {}

    async def menu(self, visit: SeatRequest) -> Response:
        return HTMLResponse(visit.draw("menu", menu_of(visit.moment.state, visit.seat, visit.language)))

    async def form(self, visit: SeatRequest) -> Response:
        sent = await visit.body(form=str, answers=dict[str, str], tapped=str)
        form = await self._live.run(partial(self._form, visit, sent.form, sent.answers, sent.tapped))
        return JSONResponse(form)

    def _form(self, visit: SeatRequest, name: str, answers: dict[str, str], tapped: str) -> dict[str, object]:
        """`tapped` is what on a sheet it was opened from. With no name, it is the likeliest form for that."""
        sitter = taps.sitter_at(visit.seat, self._table.journal.rehearsal(), visit.language)
        others, given = buttons.on_sheet(sitter, tapped) if tapped else ([], {})
        if not name:
            if not others:
                raise JournalError("web.refused.not_yours")
            name, answers = others[0].form, dict(given)
        form = taps.open_form(sitter, name, answers, self._table.waiting)
        preview = refusal = None
        try:
            preview = preview_of(sitter, form) if form.lines else None
        except StoreError:
            raise
        except JournalError as error:
            refusal = remedies(error, form, visit.seat)
        markup = visit.draw("form", form, others, preview, refusal, consequences_of(sitter, form), visit.seat)
        return {
            "form": form.name,
            "answers": form.answers,
            "terms": preview and preview.terms,
            "is_refused": bool(refusal),
            "markup": markup if form.title else "",  # One with no title is a menu.
        }

    async def tap(self, visit: SeatRequest) -> Response:
        sent = await visit.body(form=str, answers=dict[str, str], terms=str | None, key=RetryKey, seen=int)
        table = self._table
        tap = taps.Tap(sent.form, sent.answers, visit.retry(sent.key, sent.seen), sent.terms)

        def if_nothing() -> str:
            if sent.key in table.waiting.requests:
                return "web.answer.asked"
            return "web.answer.pledged" if visit.seat.player else "cli.do.holds"

        try:
            record = partial(taps.tap, table.journal, visit.seat, tap, table.waiting, self._usual)
            return await self._record(visit, sent, record, if_nothing)
        except taps.TooSoon as error:
            return JSONResponse({"said": visit.voice.text(error.message), "wait": error.seconds}, 425)

    async def nod(self, visit: SeatRequest) -> Response:
        sent, table = await visit.body(request=str, yes=bool), self._table
        if sent.yes and visit.seat.role == "mesa":
            record: Record = partial(taps.nod, table.journal, sent.request, table.waiting, self._usual)
        else:
            record = partial(taps.decline, visit.seat, sent.request, table.waiting)
        return await self._record(visit, sent, record, if_nothing=lambda: "web.answer.not_recorded")

    async def line(self, visit: SeatRequest) -> Response:
        sent = await visit.body(line=str, key=RetryKey, seen=int)
        first, *words = simple(sent.line).split() or [""]
        if first in ("help", "ajuda"):
            topics = look_up(game_of(visit.moment.state), " ".join(words)) if words else []
            notices = [visit.voice.text(it) for topic in topics for it in (topic.form, topic.meaning)]
            return JSONResponse({"said": visit.voice.say("web.command.only_records"), "notices": notices})
        record = partial(self._table.journal.record, sent.line, retry=visit.retry(sent.key, sent.seen))
        return await self._record(visit, sent, record, if_nothing=lambda: "cli.do.holds")

    async def _record(
        self, visit: SeatRequest, sent: object, record: Record, if_nothing: Callable[[], str]
    ) -> Response:
        if not self._entries.take(seat := visit.seat):
            raise HTTPException(429, "web.refused.rate")
        receipt = await self._live.run(record)
        await self._live.run(self._table.kept.save)
        if receipt and not receipt.is_repeat:
            self._last_recorded[seat] = sent
        await self._live.refresh(surely=True)  # A pledge changes the pages and not the journal.
        if receipt is None:
            return JSONResponse({"said": visit.voice.say(if_nothing())})
        voice = Voice(visit.language, receipt.step.after)
        if not receipt.is_repeat:
            return JSONResponse(_answer(receipt, seat, voice))
        # Only the page knows whether the very same request was its own retry, or a person's second try.
        repeat = _went_in_before(receipt.step, seat, voice)
        answer = _answer(receipt, seat, voice) if sent == self._last_recorded.get(seat) else repeat
        return JSONResponse(answer | {"repeat": repeat})

    async def complete(self, visit: SeatRequest) -> Response:
        text = (await visit.body(text=str)).text
        found = await self._live.run(
            lambda: [*line_to_amend(text, visit.moment), *complete(text, visit.moment.state, visit.language)]
        )
        # Whole texts and no offsets, since a browser counts characters in another way.
        offers = [
            {"text": text[: c.start] + c.replacement, "display": c.display, "note": c.note} for c in found
        ]
        return JSONResponse(offers)


def _answer(receipt: Receipt, seat: Seat, voice: Voice) -> dict[str, object]:
    """The page's story shows what happened, so this only confirms it."""
    if seat.role != "mesa":
        key = "web.answer.for_the_mesa" if is_secret(receipt.step.number) else "web.answer.recorded"
        return {"said": voice.say(key)}
    step = receipt.step
    # What to type next is on the page as buttons.
    advice = () if step.is_correction else game_of(step.after).advice(step.after, step.events)
    notices = [voice.text(notice) for notice in receipt.notices if notice not in advice]
    said = voice.say("web.answer.entry", entry=step.number)
    opened = step.after.sessions > step.before.sessions > 0 and not step.is_correction
    return {
        "said": said,
        "wrote": step.line,
        "notices": notices,
        "ended": bool(receipt.seal),
        "opened": opened,
    }


def _went_in_before(step: Step, seat: Seat, voice: Voice) -> dict[str, object]:
    may_see = seat.role == "mesa" or not is_secret(step.number)
    told = [f"{step.number} · {voice.text(said)}" for said in sentences(step.events) if may_see]
    then = "web.answer.undone_since" if may_see and step.is_struck else "web.answer.nothing_more"
    return {"said": voice.say("web.answer.repeat"), "notices": [*told, voice.say(then)]}
