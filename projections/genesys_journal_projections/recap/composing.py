"""A recap's way: gathered from the steps, narrowed to one character, then told in full or in short."""

from __future__ import annotations

from genesys_journal import Moment
from genesys_journal_projections.recap.full import tell_in_full
from genesys_journal_projections.recap.gathering import gather
from genesys_journal_projections.recap.one_character import find_character, narrowed_to
from genesys_journal_projections.recap.short import tell_in_short
from genesys_journal_projections.recap.text import Recap


def recap_of(
    moment: Moment,
    language: str,
    *,
    sessions: range | None = None,
    character: str | None = None,
    short: bool = False,
) -> Recap:
    """Of these sessions, or else the whole campaign; of one character, or else everyone."""
    who = None if character is None else find_character(moment, character)
    evenings = gather(moment, sessions)
    if who:
        evenings = narrowed_to(who, evenings)
    tell = tell_in_short if short else tell_in_full
    return tell(evenings, moment.state, language, who.handle if who else None)
