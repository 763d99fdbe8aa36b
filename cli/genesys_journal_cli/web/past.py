"""The audit, the recap and the replay. On a long campaign they take seconds, so each is made once."""

from __future__ import annotations

from functools import lru_cache

from genesys_journal import Moment, Voice
from genesys_journal_cli.html.fragments import Fragments
from genesys_journal_cli.html.page import page
from genesys_journal_projections.ledger import books_of
from genesys_journal_projections.recap import recap_of

# The exported page narrows this to its own script and style, by their hashes.
REPLAY_POLICY = (
    "default-src 'none'; script-src 'unsafe-inline'; style-src 'unsafe-inline'; img-src data:; "
    "base-uri 'none'; form-action 'none'; frame-ancestors 'none'"
)


@lru_cache(maxsize=8)
def past(part: str, moment: Moment, language: str, session: int | None) -> str:
    fragments = Fragments(Voice(language, moment.state))
    if part == "audit":
        return str(fragments.audit(books_of(moment, session)))
    if part == "recap":
        sessions = range(session, session + 1) if session else None
        return str(fragments.recap(recap_of(moment, language, sessions=sessions)))
    return page(moment, language, session)
