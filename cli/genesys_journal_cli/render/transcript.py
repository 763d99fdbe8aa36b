"""The players' text export: each line as it was typed, and under it what came of it."""

from __future__ import annotations

from collections.abc import Iterable, Iterator

from genesys_journal import Voice
from genesys_journal_projections.history import Recorded


def transcript(entries: Iterable[Recorded], voice: Voice) -> Iterator[str]:
    yield f"# {voice.say('safety.transcript.heading')}\n"
    session: int | None = 0
    for entry in entries:
        lines = [] if entry.session == session else [""]
        session, mark = entry.session, ""
        if entry.undone_by:
            mark = f" ({voice.say('safety.transcript.undone', by=entry.undone_by)})"
        elif entry.corrected_by:
            mark = f" ({voice.say('safety.transcript.corrected', by=entry.corrected_by)})"
        line = f"{entry.source}, {entry.time:%Y-%m-%d %H:%M}" if entry.source else entry.line
        lines.append(f"{entry.number}. {'; '.join(line.splitlines())}".rstrip() + mark)
        lines += [f"    {voice.text(sentence)}" for sentence in entry.sentences]
        yield "\n".join([*lines, ""])
