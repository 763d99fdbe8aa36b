"""Help for whoever plays: completion and the reference for typing, and taps for those who do not type."""

from .completion import complete, line_to_amend
from .taps import ENTRIES_SEARCHED, STORY_ENTRIES, THE_MESA, THE_TV, Seat, offer_named, offers, seats, tap
