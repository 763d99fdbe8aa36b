"""Where a log's sessions start."""

from __future__ import annotations

import datetime as dt
from collections.abc import Sequence
from dataclasses import dataclass, field

from genesys_journal.chat.log import ChatMessage


@dataclass
class Evening:
    start: dt.datetime | None
    is_continued: bool = False
    messages: list[ChatMessage] = field(default_factory=list)


def split(
    messages: Sequence[ChatMessage], gap: dt.timedelta, since: dt.datetime | None, *, by_secrets_too: bool
) -> tuple[list[ChatMessage], list[Evening]]:
    """What comes before the first session, and the sessions. `since` is when the latest one fell silent.

    Sessions are public, so a whisper never opens one, dates one or bridges a gap.
    """
    before: list[ChatMessage] = []
    evenings: list[Evening] = []
    whispers: list[ChatMessage] = []
    last = since
    for message in messages:
        if message.is_private and not by_secrets_too:
            whispers.append(message)
            continue
        time = message.time
        is_far = time is not None and last is not None and abs(time - last) > gap
        if is_far or not evenings:
            earlier = [w for w in whispers if time and w.time and time - w.time > gap]
            (evenings[-1].messages if evenings else before).extend(whispers[: len(earlier)])
            del whispers[: len(earlier)]
            evenings.append(Evening(time, is_continued=bool(since and time) and not (is_far or evenings)))
        evenings[-1].start = evenings[-1].start or time
        evenings[-1].messages += [*whispers, message]
        whispers, last = [], time or last
    (evenings[-1].messages if evenings else before).extend(whispers)
    return before, evenings
