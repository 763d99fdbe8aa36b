"""Time: what each entry says once corrections are counted, and the state at any moment."""
