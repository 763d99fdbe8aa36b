"""What GeneSys' events add to the story."""

from __future__ import annotations

from collections.abc import Iterable

from genesys_journal.beats import Beat
from genesys_journal.timeline.steps import Step


def beats(step: Step) -> Iterable[Beat]:
    return ()
