"""Help for whoever plays: completion and the reference for typing, and taps for those who do not type."""

from .completion import Completion, complete, current_form, line_to_amend
from .reference import Topic, look_up, subjects
from .taps import ENTRIES_SEARCHED, STORY_ENTRIES, THE_MESA, THE_TV, Seat, offer_named, offers, seats, tap
