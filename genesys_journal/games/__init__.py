"""What a game is written with, and one folder for each game. `common/` has the verbs that they all share."""

from .columns import Cell, Columns, Kind
from .game import Command, EntryCommand, Game, PlainCommand, game_of, load_game, new_state, title_of, verbs_in
from .offers import PLEDGE, SHEET, Fight, Offer, PendingAttack, Recent, Tapped, Taps, on_stage, phrase
from .suggestions import AWAITED, LIKELY, UNLIKELY, USUAL, Suggestion, Suggestions
from .turn import Context, Past, Turn, Typist, unknown_name
