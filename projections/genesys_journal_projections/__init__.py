"""Views of a journal. Each reads a `Moment` or its steps, stores nothing, and returns plain values."""
