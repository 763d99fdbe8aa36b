"""The line notation: from what a user types to a command. Nothing here changes or judges the game."""
