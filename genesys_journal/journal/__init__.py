"""A campaign's journal: `recording/` writes it, `timeline/` reads it at any moment, `importing/` fills it."""
