"""How each game's events read on a sheet, in the audit and in the story."""
