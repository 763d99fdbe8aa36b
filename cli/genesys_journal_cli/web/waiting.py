"""Keeps what waits (pledges, and taps that need a nod) beside the links, so that a restart loses none."""

from contextlib import suppress
from pathlib import Path

from pydantic import BaseModel, ValidationError

from genesys_journal.guidance.waiting import Waiting
from genesys_journal.store.files import save


class _Stored(BaseModel):
    campaign: str
    waiting: Waiting


class KeptWaiting:
    def __init__(self, path: Path) -> None:
        self._path, self._stored = path, _Stored(campaign="", waiting=Waiting())
        # It holds no entry, so a file that cannot be read only means that its taps are made again.
        with suppress(OSError, ValidationError):
            self._stored = _Stored.model_validate_json(path.read_bytes())
        self._saved = self._stored.model_dump_json()

    def of(self, campaign: str) -> Waiting:
        if campaign != self._stored.campaign:
            self._stored = _Stored(campaign=campaign, waiting=Waiting())
            self._saved = self._stored.model_dump_json()
        return self._stored.waiting

    def save(self) -> None:
        if (content := self._stored.model_dump_json()) != self._saved:
            save(self._path, content.encode(), overwrite=True)
            self._saved = content
