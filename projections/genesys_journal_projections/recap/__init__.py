"""The story so far: gathered from the steps, narrowed to one character if asked, and told."""

from genesys_journal import Moment

from .full import tell_in_full
from .gathering import gather
from .short import tell_in_short
from .story import find_character, narrowed_to
from .teller import Chapter, Passage, Recap, Sentence

__all__ = ["Chapter", "Passage", "Recap", "Sentence", "recap_of"]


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
