"""What may be done now, and by whom: advice at the prompt, completion, and a player's taps."""
