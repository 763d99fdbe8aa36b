"""What the game is made of, and its state."""
