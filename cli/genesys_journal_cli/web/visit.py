"""One request from a seat, and the checking of what it sent."""

from __future__ import annotations

import asyncio
import json
import re
from dataclasses import dataclass
from typing import Any

from starlette.requests import ClientDisconnect, Request

from genesys_journal import Moment, Retry, Voice
from genesys_journal_cli.web.acting import ENTRIES_SEARCHED
from genesys_journal_cli.web.links import Seat

BODY_BYTES = 65_536
BODY_SECONDS = 10


class TurnedAway(Exception):
    def __init__(self, status: int, key: str) -> None:
        super().__init__(key)
        self.status, self.key = status, key


@dataclass(frozen=True)
class Visit:
    request: Request
    seat: Seat
    token: str
    language: str
    moment: Moment
    """In the seat's view."""

    @property
    def voice(self) -> Voice:
        return Voice(self.language, self.moment.state)

    async def body(self, **shape: type) -> dict[str, Any]:
        """A JSON object with exactly these fields. No other site can send JSON without asking first."""
        if self.request.headers.get("content-type", "").partition(";")[0] != "application/json":
            raise TurnedAway(415, "web.refused.request")
        content = b""
        try:
            async with asyncio.timeout(BODY_SECONDS):
                async for chunk in self.request.stream():
                    if len(content := content + chunk) > BODY_BYTES:
                        raise TurnedAway(413, "web.refused.size")
            sent = json.loads(content)
            json.dumps(sent, ensure_ascii=False).encode()  # Half a surrogate pair could not be answered.
        except (ValueError, RecursionError, TimeoutError, ClientDisconnect):
            raise TurnedAway(400, "web.refused.request") from None
        if not isinstance(sent, dict) or {name: type(value) for name, value in sent.items()} != shape:
            raise TurnedAway(400, "web.refused.request")
        return sent

    def retry(self, sent: dict[str, Any]) -> Retry:
        if not re.fullmatch(r"[\w-]{8,64}", sent["key"], re.ASCII):
            raise TurnedAway(400, "web.refused.request")
        return Retry(sent["key"], max(sent["seen"], self.moment.entries - ENTRIES_SEARCHED, 0))

    def session(self) -> int | None:
        """The session asked for, or None for them all."""
        typed = self.request.query_params.get("session", "")
        if typed and not (
            re.fullmatch("[1-9][0-9]{0,8}", typed) and int(typed) <= self.moment.state.sessions
        ):
            raise TurnedAway(404, "web.refused.session")
        return int(typed) if typed else None
