"""Each seat's link. The tokens are kept apart from the journal, so no copy of it holds one."""

import hashlib
import os
import secrets
import sys
from pathlib import Path
from threading import RLock
from typing import Annotated

from platformdirs import PlatformDirs
from platformdirs.unix import Unix
from pydantic import BaseModel, Field, ValidationError

from genesys_journal import JournalError, Moment
from genesys_journal.core import cause_of
from genesys_journal.guidance.seats import THE_MESA, THE_TV, Seat, seats
from genesys_journal.store.files import save

TOKEN_BYTES = 16


def links_file(journal: str) -> Path:
    """Among the user's own state, since the journal's folder is often shared or synchronised."""
    # On macOS too they are in ~/.local/state: moving them would end the links that players hold.
    folders = Unix if sys.platform == "darwin" else PlatformDirs
    name = hashlib.sha256(os.fsencode(journal)).hexdigest()[:20]
    return folders("genesys-journal", appauthor=False).user_state_path / f"links-{name}.json"


class _Stored(BaseModel):
    campaign: str
    """The time of its first entry."""
    seats: dict[str, tuple[Annotated[str, Field(min_length=TOKEN_BYTES)], str]]
    """The token, and the name of the player that it was given to."""


class Links:
    """The file is read at every use, so another process can revoke a link."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self._lock = RLock()
        self._stored = _Stored(campaign="", seats={})
        self._tokens: dict[Seat, str] = {}
        self._moment: Moment | None = None

    @property
    def campaign(self) -> str:
        return self._stored.campaign

    def follow(self, moment: Moment) -> dict[Seat, str]:
        """Each seat's token, given the players' present. Whoever has none gets one."""
        with self._lock:
            stored = self._read()
            if stored != self._stored or moment is not self._moment:
                self._issue(stored, moment)
            return self._tokens

    def seat_of(self, token: str) -> Seat | None:
        with self._lock:
            tokens = self.follow(self._moment) if self._moment else {}
        typed = token.encode(errors="replace")
        found = (seat for seat, held in tokens.items() if secrets.compare_digest(held.encode(), typed))
        return next(found, None)

    def revoke(self, seat: Seat, moment: Moment) -> str:
        """Ends a link, and gives the token that replaces it."""
        with self._lock:
            stored = self._read()
            stored.seats.pop(seat.id, None)
            self._issue(stored, moment)
            return self._tokens[seat]

    def move_to(self, moment: Moment) -> None:
        """To or from the sample. The two links that were printed before it must go on working."""
        with self._lock:
            printed = {key: it for key, it in self._read().seats.items() if key in (THE_MESA.id, THE_TV.id)}
            self._write(stored := _Stored(campaign="", seats=printed))
            self._issue(stored, moment)

    def _issue(self, found: _Stored, moment: Moment) -> None:
        # A new campaign in the same file must not open to the old one's links.
        first = next(moment.steps(), None)
        campaign = first.time.isoformat() if first else ""
        held = dict(found.seats) if found.campaign in ("", campaign) else {}
        for seat in seats(moment.state):
            player = moment.state.players.get(seat.player)
            names = (player.name, *player.aliases) if player else ("",)
            # An amendment can give a player's id to somebody else.
            if seat.id not in held or held[seat.id][1] not in names:
                held[seat.id] = (secrets.token_urlsafe(TOKEN_BYTES), names[0])
        stored = _Stored(campaign=campaign, seats=held)
        if stored != found:
            self._write(stored)
        self._stored, self._moment = stored, moment
        self._tokens = {seat: held[seat.id][0] for seat in seats(moment.state)}

    def _read(self) -> _Stored:
        try:
            return _Stored.model_validate_json(self.path.read_bytes())
        except FileNotFoundError:  # If it is gone, so are all the links.
            return _Stored(campaign="", seats={})
        except OSError as error:
            raise JournalError("web.error.links", path=self.path, cause=cause_of(error)) from None
        except ValidationError:
            raise JournalError("web.error.links_damaged", path=self.path) from None

    def _write(self, stored: _Stored) -> None:
        try:
            self.path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        except OSError as error:
            raise JournalError("web.error.links", path=self.path, cause=cause_of(error)) from None
        save(self.path, stored.model_dump_json().encode(), overwrite=True)
