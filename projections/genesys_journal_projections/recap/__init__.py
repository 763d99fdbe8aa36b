"""The story so far. Steps become beats, later entries revise them, and a `Teller` puts them into words."""

from genesys_journal import Moment
from .gathering import gather
from .story import find_character
from .teller import Chapter, Passage, Recap, Sentence
from .writing import full_recap, previously, short_recap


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
    stories = [story.part_of(who) if who else story for story in gather(moment, sessions, language)]
    write = short_recap if short else full_recap
    return write(stories, moment, language, who.handle if who else None)


def previously_of(moment: Moment, language: str, session: int | None = None) -> Recap:
    """About 80 words on one session: by default the last that is over."""
    state = moment.state
    session = session or state.sessions - bool(state.session)
    return previously(gather(moment, range(session, session + 1), language), moment, language)
