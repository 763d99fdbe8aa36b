"""Who may sit at the table. The tokens are kept apart from the journal, so no copy of it holds one."""

import hashlib
import json
import os
import secrets
import tempfile
from dataclasses import dataclass
from pathlib import Path
from threading import RLock
from typing import Any, Literal

from genesys_journal import JournalError, Moment, State, View
from genesys_journal.core import cause_of

TOKEN_BYTES = 16


@dataclass(frozen=True)
class Seat:
    role: Literal["mesa", "player", "tv"]
    player: str = ""
    """A player's id."""

    @property
    def id(self) -> str:
        return self.player or self.role

    @property
    def view(self) -> View:
        return "mesa" if self.role == "mesa" else "players"


THE_MESA, THE_TV = Seat("mesa"), Seat("tv")


def seats(state: State) -> list[Seat]:
    return [THE_MESA, *(Seat("player", player) for player in state.players), THE_TV]


def links_file(journal: str) -> Path:
    """Among the user's own state, since the journal's folder is often shared or synchronised."""
    home = os.environ.get("XDG_STATE_HOME") or os.environ.get("LOCALAPPDATA") or Path.home() / ".local/state"
    name = hashlib.sha256(os.fsencode(journal)).hexdigest()[:20]
    return Path(home) / "genesys-journal" / f"links-{name}.json"


class Links:
    """The file is read again whenever it changes, so another process can revoke a link."""

    def __init__(self, path: Path) -> None:
        self._path = path
        self._lock = RLock()
        self._stamp: tuple[int, int] | None = None
        self._campaign = ""
        self._held: dict[str, tuple[str, str]] = {}
        """By seat: the token, and the name of the player that it was given to."""
        self._tokens: dict[Seat, str] = {}
        self._moment: Moment | None = None

    def follow(self, moment: Moment) -> dict[Seat, str]:
        """Each seat's token, given the players' present. Whoever has none gets one."""
        with self._lock:
            if self._read() or moment is not self._moment:
                self._issue(moment)
            return self._tokens

    def seat_of(self, token: str) -> Seat | None:
        with self._lock:
            tokens = self.follow(self._moment) if self._moment else {}
        typed = token.encode(errors="replace")
        return next(
            (seat for seat, held in tokens.items() if secrets.compare_digest(held.encode(), typed)), None
        )

    def revoke(self, seat: Seat, moment: Moment) -> str:
        """Ends a link, and gives the token that replaces it."""
        with self._lock:
            self._read()
            self._held.pop(seat.id, None)
            self._issue(moment)
            return self._tokens[seat]

    def _issue(self, moment: Moment) -> None:
        # A new campaign in the same file must not open to the old one's links.
        first = next(moment.steps(), None)
        campaign = first.time.isoformat() if first else ""
        held = dict(self._held) if self._campaign in ("", campaign) else {}
        for seat in seats(moment.state):
            player = moment.state.players.get(seat.player)
            names = (player.name, *player.aliases) if player else ("",)
            # An amendment can give a player's id to somebody else.
            if seat.id not in held or held[seat.id][1] not in names:
                held[seat.id] = (secrets.token_urlsafe(TOKEN_BYTES), names[0])
        if (campaign, held) != (self._campaign, self._held):
            self._write(campaign, held)
        self._campaign, self._held, self._moment = campaign, held, moment
        self._tokens = {seat: held[seat.id][0] for seat in seats(moment.state)}

    def _read(self) -> bool:
        """Whether the file has changed. If it is gone, so are all the links."""
        try:
            found = self._path.stat() if self._path.exists() else None
            stamp = found and (found.st_ino, found.st_mtime_ns)
            if stamp == self._stamp:
                return False
            stored: Any = json.loads(self._path.read_bytes()) if found else {"campaign": "", "seats": {}}
            held = {seat: (token, name) for seat, (token, name) in stored["seats"].items()}
            if any(not isinstance(token, str) or len(token) < TOKEN_BYTES for token, _ in held.values()):
                raise ValueError
            self._stamp, self._campaign, self._held = stamp, stored["campaign"], held
        except OSError as error:
            raise JournalError("web.error.links", path=self._path, cause=cause_of(error)) from None
        except (ValueError, KeyError, TypeError, AttributeError):
            raise JournalError("web.error.links_damaged", path=self._path) from None
        return True

    def _write(self, campaign: str, held: dict[str, tuple[str, str]]) -> None:
        try:
            self._path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
            descriptor, draft = tempfile.mkstemp(dir=self._path.parent)  # Readable by its owner alone.
            with os.fdopen(descriptor, "w", encoding="utf-8") as file:
                json.dump({"campaign": campaign, "seats": held}, file)
                file.flush()
                os.fsync(descriptor)
            Path(draft).replace(self._path)
        except OSError as error:
            raise JournalError("web.error.links", path=self._path, cause=cause_of(error)) from None
