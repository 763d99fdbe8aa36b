"""What a game is written with, and one folder for each game. `common/` has the verbs that they all share."""

from genesys_journal.notation import ALL, BY, OF, ON, TO, VS, WITH, Reader, Ref, Slot, quote, reference
from .game import Command, CommandGroup, Game, game_of, load_game, new_state, title_of, verbs_in
from .offers import TEXT_CHARACTERS, Answers, Cast, Field, Offer, Option, Pledges, Taps, Words, on_stage
from .suggestions import AWAITED, LIKELY, UNLIKELY, USUAL, Suggestion, Suggestions
from .turn import Context, Past, Turn, Typist, unknown_name
