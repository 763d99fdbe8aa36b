"""Each file holds one subject: its events, its verbs and their rules."""
