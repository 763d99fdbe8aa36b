"""What players are shown in place of something that was taken back. It is never stored."""

from __future__ import annotations

from genesys_journal.language import Voice
from genesys_journal.model.dice import Throw
from genesys_journal.model.events import Event


class TakenBack(Event):
    """Its dice stay in sight, and the points that it moved follow it, so that no undo hides a second try."""

    topic = "trace.taken_back.v1"
    throws: tuple[Throw, ...]

    @classmethod
    def sentence_key(cls) -> str:
        return "event.taken_back"

    @property
    def line(self) -> str:
        return " ".join(["…", *map(Voice().text, self.throws)])
