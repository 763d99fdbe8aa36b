"""How much input is taken. Each limit is far above real play; past it, input is refused at once."""

LINE_CHARACTERS = 10_000
ACCENTS = 30
NAME_CHARACTERS = 200
LIST_ITEMS = 200
COPIES = 100
VERBS_IN_A_LINE = 8
NUMBER = 1_000_000
DICE = 100
TERMS = 100
SIDES = 1_000
EXPLOSIONS = 15
"""Of one die. The face after the last of them stands, whatever it is."""
EVENTS = 5_000
FILE_BYTES = 50_000_000
FILE_LINES = 500_000
ERRORS = 1_000
LOG_BYTES = 300_000_000
LOG_MESSAGES = 200_000
