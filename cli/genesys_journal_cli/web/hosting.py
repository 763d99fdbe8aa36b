"""What the Mesa does as the host: start a campaign, let phones in, and replace a link."""

from collections.abc import Callable
from dataclasses import dataclass

from starlette.exceptions import HTTPException
from starlette.responses import HTMLResponse, JSONResponse, Response

from genesys_journal import Journal, JournalError
from genesys_journal.core import Frozen
from genesys_journal.core.registry import GAMES
from genesys_journal.games import load_game, title_of
from genesys_journal.guidance.forms import label_of
from genesys_journal.guidance.seats import THE_MESA
from genesys_journal.guidance.starting import lines_to_play
from .live import Live
from .requests import SeatRequest


class Beginning(Frozen):
    """The ways to a journal, for a table that was opened where there is none."""

    place: str
    create: Callable[[list[str]], Journal]
    """From its first lines."""
    sample: Callable[[str], Journal]
    """In a language."""


@dataclass
class Hosting:
    _live: Live
    _beginning: Beginning | None
    """None once there is a campaign."""
    _shows_the_sample: bool = False

    async def page(self, visit: SeatRequest) -> Response:
        if self._beginning and not self._shows_the_sample and visit.seat == THE_MESA:
            games = {it: (title_of(it), label_of(load_game(it).state(), "covers")) for it in GAMES}
            return HTMLResponse(visit.draw("table.start", games, self._beginning.place))
        return HTMLResponse(visit.draw("table.page", visit.seat, self._shows_the_sample))

    async def start(self, visit: SeatRequest) -> Response:
        """`what` is `campaign`, `sample`, or nothing for the way back from the sample."""
        sent, table = await visit.body(what=str, title=str, game=str, players=str), self._live.table
        if sent.what == "campaign" and sent.game not in GAMES:
            raise HTTPException(400, "web.refused.request")

        def begin() -> str:
            if not (beginning := self._beginning):
                raise JournalError("web.refused.gone")
            if sent.what == "campaign":
                lines = lines_to_play(sent.title, sent.game, sent.players, visit.language)
                journal, self._beginning = beginning.create(lines), None
            else:
                journal = beginning.sample(visit.language) if sent.what else Journal.in_memory()
            table.links.move_to(journal.read("players"))
            table.sit_at(journal)
            self._shows_the_sample = sent.what == "sample"
            return table.tokens[THE_MESA]

        token = await self._live.run(begin)
        await self._live.refresh(surely=True)
        return JSONResponse({"moved": f"/t/{token}/"})

    async def share(self, visit: SeatRequest) -> Response:
        sent = await visit.body(on=bool, address=str)
        self._live.table.door.turn(share=sent.on, address=sent.address)
        await self._live.refresh(surely=True)
        return JSONResponse({})

    async def revoke(self, visit: SeatRequest) -> Response:
        named, table = (await visit.body(seat=str)).seat, self._live.table
        seat = next((seat for seat in table.tokens if seat.id == named), None)
        if seat is None:
            raise JournalError("web.refused.gone")
        token = await self._live.run(lambda: table.links.revoke(seat, table.moments["players"]))
        await self._live.refresh()
        moved = f"/t/{token}/" if seat == visit.seat else None
        return JSONResponse({"said": visit.voice.say("web.answer.revoked"), "moved": moved})
