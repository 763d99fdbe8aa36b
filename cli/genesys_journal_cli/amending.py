"""After `amend N`, completion offers entry N as it stands, since most corrections change one word of it."""

from __future__ import annotations

import re

from genesys_journal import JournalError, Moment
from genesys_journal.guidance.completion import Completion
from genesys_journal.model.names import fold
from genesys_journal.recording.journal_verbs import Amend

_MADE_SECRET = re.compile(rf"^({'|'.join(Amend.verb.spellings)})\s+\S+\s+", re.IGNORECASE)


def line_to_amend(text: str, moment: Moment) -> list[Completion]:
    typed = re.fullmatch(r"\s*(\w+)\s+(\S+)\s+", text)
    if not typed or fold(typed[1]) not in Amend.verb.spellings:
        return []
    try:
        step = next(moment.steps_from(typed[2]))
    except JournalError:
        return []
    line = _MADE_SECRET.sub("", step.line)
    return [] if step.is_correction or step.is_struck else [Completion(len(text), line, line, "")]
